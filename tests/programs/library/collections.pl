% Ordered sets, pairs, heaps and predsort/3.
sample(H) :- list_to_heap([3-c, 1-a, 2-b, 1-z, 5-e], H).

by_length(Order, A, B) :- atom_length(A, M), atom_length(B, N), compare(Order, M, N).

case(symdiff, L, ord_symdiff([a, b, d], [b, c, e], L)).
case(union_new, U-N, ord_union([a, b], [b, c], U, N)).
case(common_and_rest, C-R, ord_intersection([a, b], [b, c], C, R)).
case(common_to_all, L, ord_intersection([[a, b, c], [b, c], [a, c]], L)).
case(disjoint, S, (member(S, [[], [a, c], [c, d]]), ord_disjoint(S, [b, d]))).
case(select_inserts, S, ord_selectchk(b, S, [a, c])).
case(is_ordset, S, (member(S, [[], [1, a], [a, a], [b, a]]), is_ordset(S))).
case(sort_by_key, L, (map_list_to_pairs(atom_length, [ccc, a, bb], P), keysort(P, S), pairs_values(S, L))).
case(heap_order, L, (sample(H), heap_to_list(H, L))).
case(heap_get, P-X-N, (sample(H), get_from_heap(H, P, X, R), heap_size(R, N))).
case(heap_two_least, X-Y, (sample(H), min_of_heap(H, _, X, _, Y))).
case(heap_delete, P-L, (sample(H), delete_from_heap(H, P, b, R), heap_to_list(R, L))).
case(heap_merge, L, (sample(H), singleton_heap(S, 4, d), merge_heaps(H, S, M), is_heap(M), heap_to_list(M, L))).
case(heap_empty, X, (empty_heap(H), get_from_heap(H, _, X, _))).
case(predsort_drops_equals, L, predsort(by_length, [ccc, a, bb, x, dddd, yy], L)).
case(predsort_empty, L, predsort(by_length, [], L)).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
