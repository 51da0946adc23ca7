% Converting between a program's own terms and the terms of library(http/json).
:- module(json_convert,
          [op(1150, fx, json_object), (json_object)/1, json_to_prolog/2, prolog_to_json/2]).

:- use_module(library(http/json)).

:- meta_predicate json_object(:), json_to_prolog(+, :), prolog_to_json(:, -).

% A field is field(Name, Type, Defaults), with one default or none.
:- dynamic declared_/4.

%! json_object(:Declarations)
%  As a directive, json_object point(x:integer, y:integer=0) + [type=point] says that point(X, Y) stands
%  for an object with the members x and y. The members after + are optional, and added in writing.
json_object(Qualified) :-
    strip_module(Qualified, Module, Declaration),
    must_be(compound, Declaration),
    (   Declaration = (First, Rest)
    ->  json_object(Module:First),
        json_object(Module:Rest)
    ;   ( Declaration = Template+Extra -> must_be(list, Extra) ; Template = Declaration, Extra = [] ),
        Template =.. [Name|Arguments],
        maplist(field_, Arguments, Fields),
        (   declared_(Module, Name, Fields, Extra)
        ->  true
        ;   assertz(declared_(Module, Name, Fields, Extra))
        )
    ).

field_(Argument, field(Name, Type, Defaults)) :-
    must_be(nonvar, Argument),
    ( Argument = (Typed = Default) -> Defaults = [Default] ; Typed = Argument, Defaults = [] ),
    ( Typed = Name:Type -> must_be(nonvar, Type) ; Typed = Name, Type = any ),
    must_be(atom, Name).

visible_(Module, Name, Fields, Extra) :-
    (   declared_(Module, Name, Fields, Extra)
    ;   Module \== user, declared_(user, Name, Fields, Extra)
    ).

%! prolog_to_json(:Term, -JSON)
%  JSON is Term with an object for each term that json_object/1 has declared.
prolog_to_json(Qualified, JSON) :-
    strip_module(Qualified, Module, Term),
    to_json_(Module, Term, Converted),
    JSON = Converted.

to_json_(Module, Term, JSON) :-
    (   var(Term)
    ->  instantiation_error(Term)
    ;   ( atomic(Term) ; Term = @(_) )
    ->  JSON = Term
    ;   is_list(Term)
    ->  maplist(to_json_(Module), Term, JSON)
    ;   to_object_(Module, Term, Object)
    ->  JSON = Object
    ;   is_json_term(Term)
    ->  JSON = Term
    ;   type_error(json_term, Term)
    ).

to_object_(Module, Term, json(Members)) :-
    Term =.. [Name|Values],
    visible_(Module, Name, Fields, Extra),
    foldl(to_member_(Module), Fields, Values, Members, Extra).

to_member_(Module, field(Name, Type, Defaults), Value) -->
    (   { Defaults = [Default], Default == Value, ( Value == null ; Value == @(null) ) }
    ->  []
    ;   { typed_(Type, to_json, Module, Value, JSON) },
        [Name = JSON]
    ).

%! json_to_prolog(+JSON, :Term)
%  Term is JSON with a declared term for each object that has the members of one.
json_to_prolog(JSON, Qualified) :-
    strip_module(Qualified, Module, Term),
    to_prolog_(Module, JSON, Converted),
    Term = Converted.

to_prolog_(Module, JSON, Term) :-
    (   var(JSON)
    ->  instantiation_error(JSON)
    ;   is_list(JSON)
    ->  maplist(to_prolog_(Module), JSON, Term)
    ;   JSON = json(Members)
    ->  (   from_object_(Module, Members, Declared)
        ->  Term = Declared
        ;   maplist(member_to_prolog_(Module), Members, Converted),
            Term = json(Converted)
        )
    ;   Term = JSON
    ).

member_to_prolog_(Module, Name = JSON, Name = Term) :- to_prolog_(Module, JSON, Term).

% Of the declarations that fit, the one that uses the most members comes first.
from_object_(Module, Members, Term) :-
    findall(Unused-(Name-Fields),
            ( visible_(Module, Name, Fields, Extra),
              \+ ( member(Key = Fixed, Extra), memberchk(Key = Other, Members), Other \== Fixed ),
              aggregate_all(count,
                            ( member(Key = _, Members),
                              \+ memberchk(field(Key, _, _), Fields), \+ memberchk(Key = _, Extra) ),
                            Unused)
            ),
            Candidates),
    keysort(Candidates, Ranked),
    member(_-(Name-Fields), Ranked),
    maplist(from_member_(Module, Members), Fields, Values),
    Term =.. [Name|Values].

from_member_(Module, Members, field(Name, Type, Defaults), Value) :-
    (   memberchk(Name = JSON, Members)
    ->  typed_(Type, to_prolog, Module, JSON, Value)
    ;   Defaults = [Value]
    ).

% Converts From in the direction Way, and fails if it is not of Type.
typed_(Type, Way, Module, From, To) :-
    (   Type == any
    ->  ( Way == to_json -> to_json_(Module, From, To) ; to_prolog_(Module, From, To) )
    ;   var(From)
    ->  instantiation_error(From)
    ;   ( Type = '|'(Either, Or) ; Type = (Either ; Or) )
    ->  ( typed_(Either, Way, Module, From, To) -> true ; typed_(Or, Way, Module, From, To) )
    ;   Type == boolean
    ->  truth_(From, Truth),
        ( Way == to_json -> To = @(Truth) ; To = Truth )
    ;   Type == null
    ->  ( From == null ; From == @(null) ),
        ( Way == to_json -> To = @(null) ; To = null )
    ;   ( Type == list -> Item = any ; Type = list(Item) )
    ->  is_list(From),
        maplist(typed_(Item, Way, Module), From, To)
    ;   ( Type = Name/Arity ; atom(Type), Name = Type, visible_(Module, Name, _, _) )
    ->  (   Way == to_json
        ->  functor(From, Name, Arity),
            to_object_(Module, From, To)
        ;   From = json(Members),
            from_object_(Module, Members, To),
            functor(To, Name, Arity)
        )
    ;   is_of_type(Type, From),
        To = From
    ).

truth_(Value, Truth) :-
    (   memberchk(Value, [true, @(true), on, yes, 1])
    ->  Truth = true
    ;   memberchk(Value, [false, @(false), fail, off, no, 0])
    ->  Truth = false
    ).
