% Limits on depth, inferences and time end a goal and leave the program running.
loop :- loop.
down(0).
down(N) :- N > 0, M is N - 1, down(M).

show(Name, Result, Goal) :- catch(findall(Result, Goal, Results), Results, true), format("~w: ~q~n", [Name, Results]).

main :-
    show(deep_enough, R, once(call_with_depth_limit(down(3), 10, R))),
    show(too_deep, R, call_with_depth_limit(loop, 10, R)),
    show(fails, R, call_with_depth_limit(fail, 10, R)),
    show(endless, R, call_with_inference_limit(loop, 1000, R)),
    show(choices, X-R, call_with_inference_limit(( X = a ; X = b ), 1000, R)),
    show(lifted, R, ( call_with_inference_limit(true, 100, R), down(10000) )),
    show(in_time, X, call_with_time_limit(100, member(X, [a, b]))),
    show(out_of_time, _, call_with_time_limit(0.05, loop)).
