% Propagation that is long or endless, and terms that are deep or cyclic.
:- use_module(library(clpfd)).

endless :- Top is 10 ^ 17, [X, Y] ins 0..Top, X #> Y, Y #> X.

size([], 0).
size([_|Xs], N) :- N #> 0, N #= M + 1, size(Xs, M).

% Each step leaves a constraint behind, which the collector must take once it is solved.
count_down(N) :- ( N == 0 -> true ; N #= M + Step, Step = 1, count_down(M) ).

case(time_limit, R, catch(call_with_time_limit(0.05, endless), R, true)).
case(inference_limit, R, call_with_inference_limit(endless, 50000, R)).
case(many_slices, R, ( [X, Y] ins 0..30000, X #> Y, Y #> X -> R = solved ; R = refuted )).
case(woken_between_slices, Last-Seen,
     ( length(Xs, 10000), chain(Xs, #=<), Xs ins 0..1, Xs = [First, Second|_], last(Xs, Last),
       freeze(Second, Seen = yes), First = 1 )).
case(unbounded_cycle, x, ( X #> Y, Y #> X, X #> 0 )).
case(growing_squares, x, ( X #> 1, Y #= X * X, Y #< X )).
case(growing_powers, x, ( X #> 1, Y #= 2 ^ X, Y #< X )).
case(long_recursion, N, ( length(Xs, 20000), size(Xs, N) )).
case(garbage, x, count_down(50000)).
case(deep_sum, N, ( numlist(1, 50000, Ns), foldl([X, S, S + X]>>true, Ns, 0, Sum), N #= Sum )).
case(many_holes, Size, ( X in 1..4000, numlist(1, 1999, Ns), maplist(not_double(X), Ns), fd_size(X, Size) )).
case(cyclic_expression, Kind, ( E = 1 + E, catch(_ #= E, error(type_error(Kind, _), _), true) )).
case(cyclic_domain, Kind, ( D = 1 \/ D, catch(_ in D, error(domain_error(Kind, _), _), true) )).
case(absurd_power, R, catch(_ #= 7 ^ (10 ^ 15), error(R, _), true)).

not_double(X, N) :- X #\= 2 * N.

main :- forall(case(Name, X, Goal), ( findall(X, Goal, R), format("~w: ~q~n", [Name, R]) )).
