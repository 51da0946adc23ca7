% The list relations of library(dialect/hprolog).
:- use_module(library(dialect/hprolog)).

case(memberchk_eq, N, (member(N-L, [1-[_], 2-[_, X]]), memberchk_eq(X, L))).
case(common_and_rest, C-R, (L = [X, _, a, X], intersect_eq(L, [X], C), list_difference_eq(L, [X], R))).
case(substitute_eq, L, substitute_eq(X, [X, _, X], a, L)).
case(split_at, F-B, (member(N, [1, 4]), split_at(N, [a, b, c], F, B))).
case(take_and_drop, F-B, (take(2, [a, b, c], F), drop(2, [a, b, c], B))).
case(sublist, S, sublist(S, [a, b, c])).

main :-
    forall(case(Name, X, Goal),
           ( findall(X, Goal, R), numbervars(R, 0, _), format("~w: ~q~n", [Name, R]) )).
