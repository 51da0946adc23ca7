% The less common ways to look at terms and to name their variables.
:- module(inspection,
          [ blob/2, copy_term/4, copy_term_nat/4, del_attrs/1, functor/4,
            is_most_general_term/1, nonground/2, numbervars/4, put_attrs/2,
            var_number/2
          ]).

%! functor(?Term, ?Name, ?Arity, ?Type)
%  Like functor/3. Type is compound, atom or atomic, which tells f() from f.
functor(Term, Name, Arity, Type) :-
    (   ( compound(Term) ; var(Term), Type == compound )
    ->  compound_name_arity(Term, Name, Arity)
    ;   functor(Term, Name, Arity)
    ),
    (   Type == callable -> callable(Term)
    ;   Type == atomic -> atomic(Term)
    ;   compound(Term) -> Type = compound
    ;   atom(Term) -> Type = atom
    ;   Type = atomic
    ).

%! blob(@Term, ?Type)
%  Term is an atom, and Type is text.
blob(Term, text) :- atom(Term).

%! nonground(@Term, -Variable)
%  Variable is the first unbound variable of Term.
nonground(Term, Variable) :- term_variables(Term, [Variable|_]).

%! is_most_general_term(@Term)
%  Term is an atom, or its arguments (of a list: its elements) are distinct variables without constraints.
is_most_general_term(Term) :-
    (   atom(Term)
    ->  true
    ;   compound(Term),
        ( Term = [_|_] -> Parts = Term ; compound_name_arguments(Term, _, Parts) ),
        term_variables(Parts, Variables),
        Variables == Parts,
        term_attvars(Parts, [])
    ).

%! copy_term(+Variables, +Term, -NewVariables, -Copy)
%  Like copy_term/2, but only Variables are replaced. Copy shares the others with Term.
copy_term(Variables, Term, NewVariables, Copy) :-
    term_variables(Variables, Replaced),
    term_variables(Replaced-Term, All),
    append(Replaced, Kept, All),
    copy_term(Kept-Variables-Term, Kept-NewVariables-Copy).

%! numbervars(+Term, +Start, -End, +Options)
%  Like numbervars/3, with the options singletons(true), functor_name(Name) and attvar(skip or bind).
numbervars(Term, Start, End, Given) :-
    must_be(integer, Start),
    '$check_options'(Given, numbervar_option,
                     [singletons(bool), functor_name(atom), attvar([bind, skip, error])], Options),
    option(functor_name(Name), Options, '$VAR'),
    option(attvar(Action), Options, error),
    term_variables(Term, All),
    partition(attvar, All, Attributed, Plain),
    (   ( Attributed == [] ; Action == skip )
    ->  Variables = Plain
    ;   Action == bind
    ->  maplist(del_attrs, Attributed),
        Variables = All
    ;   type_error(free_of_attvar, Term)
    ),
    (   option(singletons(true), Options)
    ->  term_singletons(Term, Singletons),
        exclude(attvar, Singletons, Unnamed),
        Blank =.. [Name, '_'],
        maplist(=(Blank), Unnamed)
    ;   true
    ),
    foldl(number_(Name), Variables, Start, End).

number_(Name, Variable, Number, Next) :-
    (   var(Variable)
    ->  Variable =.. [Name, Number],
        Next is Number + 1
    ;   Next = Number
    ).

%! var_number(@Term, -Number)
%  Term is what numbervars/3 made of the variable with this number.
var_number(Term, Number) :- nonvar(Term), Term = '$VAR'(Number).

%! del_attrs(@Term)
%  Takes all attributes from Term, if it is a variable that has some.
del_attrs(Term) :-
    (   get_attrs(Term, att(Module, _, _))
    ->  del_attr(Term, Module),
        del_attrs(Term)
    ;   true
    ).

%! put_attrs(+Variable, +Attributes)
%  Variable now has just the attributes of a chain att(Module, Value, More).
put_attrs(Variable, Attributes) :- del_attrs(Variable), put_each_(Attributes, Variable).

put_each_([], _).
put_each_(att(Module, Value, More), Variable) :- put_attr(Variable, Module, Value), put_each_(More, Variable).

%! copy_term_nat(+Variables, +Term, -NewVariables, -Copy)
%  Like copy_term/4, but the new variables have no attributes.
copy_term_nat(Variables, Term, NewVariables, Copy) :-
    term_variables(Variables, Replaced),
    term_variables(Replaced-Term, All),
    append(Replaced, Kept, All),
    copy_term_nat(Kept-Variables-Term, Kept-NewVariables-Copy).
