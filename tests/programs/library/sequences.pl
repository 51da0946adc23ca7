% library(solution_sequences) and the sets behind distinct/2.
row(b, 1). row(a, 2). row(b, 0). row(a, 2).

case(limit_zero, K, limit(0, row(K, _))).
case(limit_infinite, K, limit(infinite, row(K, _))).
case(offset_negative, K, offset(-1, row(K, _))).
case(numbered, N-K, call_nth(row(K, _), N)).
case(nth_beyond, K, call_nth(row(K, _), 5)).
case(nth_zero, K, call_nth(row(K, _), 0)).
case(distinct_goal, K-V, distinct(row(K, V))).
case(distinct_is_lazy, R, limit(3, distinct(R, (between(1, inf, N), R is N // 2)))).
case(distinct_variants, N, distinct(T, member(N-T, [1-f(_, _), 2-f(X, X), 3-f(_, _)]))).
case(distinct_many, C, aggregate_all(count, distinct(R, (between(1, 3000, N), R is N mod 1000)), C)).
case(reduced, K, reduced(K, row(K, _), [])).
case(order_is_stable, K-V, order_by([desc(K)], row(K, V))).
case(order_unknown, K, order_by([up], row(K, _))).
case(group_by, K-Vs, group_by(K, V, row(K, V), Vs)).
case(nb_set, N-L, (empty_nb_set(S), forall(row(K, _), add_nb_set(K, S)), size_nb_set(S, N), nb_set_to_list(S, L))).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
