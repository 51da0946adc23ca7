% Any Prolog term as a value for json_write_dict/2.
:- module(term_to_json, [term_to_json/2, term_to_json/3]).

%! term_to_json(@Term, -JSON)
%! term_to_json(@Term, +Bindings, -JSON)
%  JSON has json{functor:Name, args:List} for each compound term other than a list or a dict, and a
%  string for each variable. Bindings has Name=Variable for those that have names.
term_to_json(Term, JSON) :- term_to_json(Term, [], JSON).

term_to_json(Term, Bindings, JSON) :-
    must_be(acyclic, Term),
    copy_term_nat(Term-Bindings, Named-Names),
    maplist(name_variable_, Names),
    numbervars(Named, 0, _, [singletons(true)]),
    value_(Named, Value),
    JSON = Value.

name_variable_(Name = Variable) :- ignore(Variable = '$VAR'(Name)).

value_(Term, Value) :-
    (   integer(Term), \+ between(-0x80000000, 0x7FFFFFFF, Term)     % A reader might not hold the number exactly.
    ->  format(atom(Value), "~d", [Term])
    ;   atomic(Term)
    ->  Value = Term
    ;   Term = '$VAR'(Name)
    ->  ( atom(Name) -> atom_string(Name, Value) ; format(string(Value), "~p", [Term]) )
    ;   Term = @(Constant), memberchk(Constant, [true, false, null])
    ->  Value = Constant
    ;   is_list(Term)
    ->  maplist(value_, Term, Value)
    ;   is_dict(Term)
    ->  dict_pairs(Term, Given, Pairs0),
        ( atom(Given) -> Tag = Given ; Tag = '_' ),
        maplist(pair_value_, Pairs0, Pairs),
        dict_pairs(Value, Tag, Pairs)
    ;   compound_name_arguments(Term, Name, Arguments),
        maplist(value_, Arguments, Values),
        dict_pairs(Value, json, [functor-Name, args-Values])
    ).

pair_value_(Key-Term, Key-Value) :- value_(Term, Value).
