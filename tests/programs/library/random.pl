% library(random): what holds whichever numbers are drawn.
outcomes(X, Goal, Set) :-
    set_random(seed(1)),
    findall(X, (between(1, 500, _), Goal), All),
    sort(All, Set).

case(between, S, outcomes(X, random_between(-1, 2, X), S)).
case(below, S, outcomes(X, random(1, 4, X), S)).
case(float, S, outcomes(N, (random(X), N is floor(X * 2)), S)).
case(member, S, outcomes(X, random_member(X, [a, b, c]), S)).
case(select, S, outcomes(X-R, random_select(X, [a, b], R), S)).
case(insert, S, outcomes(L, random_select(x, L, [a, b]), S)).
case(permutation, S, outcomes(L, random_permutation([a, b, c], L), S)).
case(subseq, S, outcomes(L-R, random_subseq([a, b], L, R), S)).
case(randset, S, outcomes(L, randset(2, 4, L), S)).
case(randseq, S, outcomes(L, randseq(2, 3, L), S)).
case(certain, S, outcomes(P, (member(P, [0.0, 1.0]), maybe(P)), S)).
case(empty_range, X, random_between(2, 1, X)).
case(empty_list, X, random_member(X, [])).
case(too_many, L, randset(3, 2, L)).
case(not_integer, X, random_between(1.0, 2, X)).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
