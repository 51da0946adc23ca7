% library(lists): modes, order of answers and errors.
case(append_lists, A+B, append([A, [x], B], [a, x, b, x])).
case(append_unbound, L, append(_, L)).
case(prefix, P, prefix(P, [a, b])).
case(select, X-R, select(X, [a, b, c], R)).
case(selectchk, R, selectchk(a, [b, a, c, a], R)).
case(replace, L, select(a, [a, b, a], z, L)).
case(replace_first, L, selectchk(a, [a, b, a], z, L)).
case(nextto, X-Y, nextto(X, Y, [1, 2, 3])).
case(delete_by_pattern, L, delete([f(1), g(2), f(3)], f(_), L)).
case(nth0, I-X, (between(-1, 10, I), nth0(I, [a, b, c, d, e, f, g, h, i, j], X))).
case(nth1_bounds, X, (member(I, [0, 1, 2, 3]), nth1(I, [a, b], X))).
case(nth_not_integer, X, nth1(a, [a], X)).
case(nth_removes, I-X-R, nth1(I, [a, b], X, R)).
case(nth_negative, X, nth0(-1, [a], X, _)).
case(reverse_backwards, L, reverse(L, [1, 2, 3])).
case(permutation_backwards, L, permutation(L, [a, b, c])).
case(permutation_not_list, L, permutation(foo, L)).
case(flatten_atom, L, flatten(a, L)).
case(subseq, S-R, subseq([a, b], S, R)).
case(interleave, L, subseq(L, [a, b], [c])).
case(min_member, X, min_member(X, [f(a), z, 3])).
case(by_order, X-Y, (max_member(@>=, X, [2, 1, 3]), min_member(@>=, Y, [2, 1, 3]))).
case(min_list, X, min_list([3, 1.5, 2], X)).
case(sum_not_number, X, sum_list([1, a], X)).
case(numlist_empty, L, numlist(2, 1, L)).
case(numlist_not_integer, L, numlist(1, a, L)).
case(is_set, L, (member(L, [[], [a, b], [a, b, a], [1, 1.0], foo]), is_set(L))).
case(proper_length, N, (member(L, [[a, b], [a|_], [a|b]]), proper_length(L, N))).
case(intersection, L, intersection([a, b, a, c], [c, a], L)).
case(subset, S, (member(S, [[], [b, a], [a, z]]), subset(S, [a, b]))).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
