% library(aggregate): witnesses, grouping, keys and foreach/2.
sale(north, pens, 3).
sale(south, pens, 5).
sale(north, ink, 5).
sale(north, pens, 3).

case(min, M, aggregate_all(min(N * 2), sale(_, _, N), M)).
case(first_witness, M, aggregate_all(max(N, P), sale(P, _, N), M)).
case(no_witness, M, aggregate_all(min(N, P), sale(P, tape, N), M)).
case(max_not_number, M, aggregate_all(max(P), sale(P, _, _), M)).
case(nested_counts, L, aggregate_all(bag(C), (member(P, [north, south]), aggregate_all(count, sale(P, _, _), C)), L)).
case(counts_afresh, C, (between(1, 2, _), aggregate_all(count, sale(_, _, _), C))).
case(several, R, aggregate_all(r(sum(N), min(N, I), set(I), bag(N)), sale(_, I, N), R)).
case(keyed, S, aggregate_all(sum(N), P-I, sale(P, I, N), S)).
case(grouped, P-S, aggregate(sum(N), I^sale(P, I, N), S)).
case(grouped_keyed, P-S, aggregate(sum(N), I, sale(P, I, N), S)).
case(grouped_witness, I-M, aggregate(max(N, P), sale(P, I, N), M)).
case(grouped_empty, C, aggregate(count, fail, C)).
case(unknown, R, aggregate_all(average, true, R)).
case(foreach_binds, V, foreach(member(K, [a, b]), memberchk(K-V, [a-1, b-1]))).
case(foreach_conflict, V, foreach(member(K, [a, b]), memberchk(K-V, [a-1, b-2]))).
case(foreach_shares_fixed_terms, N, (C = c(0), foreach(member(X, [1, 2]), setarg(1, C, X)), C = c(N))).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
