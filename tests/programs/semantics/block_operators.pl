% The postfix operators [] and {}, and SWI-Prolog's name for the cell of a list.
:- op(100, yf, []).
:- op(100, xf, {}).

shape(Term, Shape) :-
    (   compound(Term), \+ is_list(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        maplist(shape, Arguments, Shapes),
        Shape = [Name|Shapes]
    ;   Shape = Term
    ).

term(a[1]).
term(a [1]).
term(a[1][2, 3]).
term(a[]).
term(f(x)[1] + 2).
term(- a[1]).
term(- [1]).
term([1][2]).
term("s"[1]).
term((a + b)[1]).
term(a - [1]).
term(a {x}).
term([](x, a)).
term([] - []).

case(written, L, ( L = '[|]'(a, []), is_list(L) )).
case(matched, H-T, [a, b] = '[|]'(H, T)).
case(functor, N, functor([a], '[|]', N)).
case(made_by_functor, yes, ( functor(L, '[|]', 2), L = [_|_] )).
case(univ, Parts, [a, b] =.. ['[|]'|Parts]).
case(made_by_univ, L, L =.. ['[|]', a, []]).
case(name_arguments, L-Parts,
     ( compound_name_arguments(L, '[|]', [a, []]), compound_name_arguments([b], '[|]', Parts) )).
case(asked, N-M, ( functor([a], N, _), [a] =.. [M|_] )).
case(other_arity, T, T =.. ['[|]', a]).
case(atom, N, atom_length('[|]', N)).

main :-
    forall(term(Term), ( shape(Term, Shape), format("~q is ~q~n", [Term, Shape]) )),
    forall(case(Name, X, Goal), ( findall(X, Goal, R), format("~w: ~q~n", [Name, R]) )).
