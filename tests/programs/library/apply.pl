% library(apply) over several lists, and the corners of library(yall).
sum(A, B, C, Sum) :- Sum is A + B + C.
sum(A, B, C, D, Sum) :- Sum is A + B + C + D.
sum(A, B, C, D, E, Sum) :- Sum is A + B + C + D + E.

case(maplist_four, L, maplist(sum, [1, 2], [10, 20], [100, 200], L)).
case(foldl_three, S, foldl(sum, [1, 2], [3, 4], [5, 6], 0, S)).
case(foldl_four, S, foldl(sum, [1], [2], [3], [4], 5, S)).
case(scanl, L, scanl(plus, [1, 2, 3], 0, L)).
case(scanl_two, L, scanl(sum, [1, 2], [10, 20], 0, L)).
case(scanl_four, L, scanl(sum, [1], [2], [3], [4], 5, L)).
case(three_ways, L/E/G, partition([X, O]>>compare(O, X, 2), [3, 1, 2, 0], L, E, G)).
case(no_order, L, partition([_, other]>>true, [1], L, _, _)).
case(convlist_first, L, convlist([Xs, X]>>member(X, Xs), [[a, b], [], [c]], L)).
case(lambda_backtracks, X, call([Y]>>member(Y, [a, b]), X)).
case(lambda_is_copied, free, (call([X]>>(X = Y), 1), var(Y))).
case(lambda_patterns, L, maplist([K-V, V-K]>>true, [a-1, b-2], L)).
case(seven_arguments, L, call([A, B, C, D, E, F, [A, B, C, D, E, F]]>>true, 1, 2, 3, 4, 5, 6, L)).
case(no_parameters, X, call([]>>succ(1), X)).
case(shared_only, X, (call({X}/(X-Y = 1-2)), var(Y))).
case(too_few_arguments, D, catch(call([_, _]>>true, 1), error(domain_error(D, _), _), true)).
case(bad_parameters, x, call(foo>>true, 1)).
case(bad_shared, x, call(a/[_]>>true, 1)).
case(is_lambda, N, (nth1(N, [[X]>>f(X), {X}/f(X), a>>b, f], T), is_lambda(T))).
case(lambda_calls, G, lambda_calls([X]>>f(X), [a, b], G)).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
