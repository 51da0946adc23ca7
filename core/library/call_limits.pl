% Running a goal under a limit.
:- module(call_limits, [call_with_depth_limit/3, call_with_inference_limit/3, call_with_time_limit/2]).

:- meta_predicate
    call_with_depth_limit(0, +, -), call_with_inference_limit(0, +, -), call_with_time_limit(+, 0).

%! call_with_time_limit(+Seconds, :Goal)
%  Runs Goal once, and throws time_limit_exceeded if that takes longer than Seconds.
call_with_time_limit(Seconds, Goal) :-
    ( Seconds > 0 -> true ; throw(time_limit_exceeded) ),
    '$limit_time'(Seconds, time_limit_exceeded, Outer),
    once(Goal),
    '$lift_limits'(Outer).

%! call_with_inference_limit(:Goal, +Limit, -Result)
%  Runs Goal for at most Limit inferences. Result is inference_limit_exceeded, or for a solution
%  true if there may be more and ! if not.
call_with_inference_limit(Goal, Limit, Result) :-
    must_be(nonneg, Limit),
    statistics(inferences, Start),
    Ball = inference_limit_exceeded(Start),
    catch(within_inferences(Goal, Limit, Ball, Outcome), Ball, Outcome = inference_limit_exceeded),
    Result = Outcome.

% Each solution has the whole limit to itself.
within_inferences(Goal, Limit, Ball, Outcome) :-
    '$limit_inferences'(Limit, Ball, Outer),
    '$innermost_limit'(Own),
    '$choice_level'(Before),
    call(Goal),
    '$choice_level'(After),
    '$lift_limits'(Outer),
    (   Before == After
    ->  Outcome = !
    ;   ( Outcome = true ; '$renew_limit'(Limit, Own), fail )
    ).

%! call_with_depth_limit(:Goal, +Limit, -Result)
%  Runs Goal, failing where calls nest deeper than Limit. Result is the deepest level so far, or
%  depth_limit_exceeded if the limit cut off the search and no solution is left.
call_with_depth_limit(Qualified, Limit, Result) :-
    must_be(nonneg, Limit),
    strip_module(Qualified, Module, Goal),
    Gauge = gauge(Limit, 0),
    (   opaque(Goal, Module, 1, Gauge),
        arg(2, Gauge, Result),
        nb_setarg(2, Gauge, 1)
    ;   arg(2, Gauge, Deepest),
        Deepest > Limit,
        Result = depth_limit_exceeded
    ).

% The machine does not count depth, so the goal is interpreted. A built-in is one level.
opaque(Goal, Module, Depth, Gauge) :-
    '$choice_level'(Cut),
    measure(Goal, Module, Cut, Depth, Gauge).

measure(Goal, _, _, _, _) :- var(Goal), !, instantiation_error(Goal).
measure(true, _, _, 1, Gauge) :- !, descend(1, Gauge).
measure(true, _, _, _, _) :- !.
measure(!, _, Cut, _, _) :- !, '$cut'(Cut).
measure(Module:Goal, _, Cut, Depth, Gauge) :- !, measure(Goal, Module, Cut, Depth, Gauge).
measure(call(Goal), Module, _, Depth, Gauge) :- !, opaque(Goal, Module, Depth, Gauge).
measure(\+ Goal, Module, _, Depth, Gauge) :- !, \+ opaque(Goal, Module, Depth, Gauge).
measure((First, Second), Module, Cut, Depth, Gauge) :- !,
    measure(First, Module, Cut, Depth, Gauge),
    measure(Second, Module, Cut, Depth, Gauge).
measure((If -> Then), Module, Cut, Depth, Gauge) :- !,
    measure((If -> Then ; fail), Module, Cut, Depth, Gauge).
measure((Either ; Or), Module, Cut, Depth, Gauge) :- !,
    (   subsumes_term((_ -> _), Either)
    ->  Either = (If -> Then),
        ( opaque(If, Module, Depth, Gauge) -> Branch = Then ; Branch = Or )
    ;   subsumes_term((_ *-> _), Either)
    ->  Either = (If *-> Then),
        ( opaque(If, Module, Depth, Gauge) *-> Branch = Then ; Branch = Or )
    ;   ( Branch = Either ; Branch = Or )
    ),
    measure(Branch, Module, Cut, Depth, Gauge).
measure(Goal, Module, _, Depth, Gauge) :-
    descend(Depth, Gauge),
    (   predicate_property(Module:Goal, number_of_clauses(_)),
        \+ predicate_property(Module:Goal, imported_from(_))
    ->  Deeper is Depth + 1,
        '$choice_level'(Cut),
        clause(Module:Goal, Body),
        measure(Body, Module, Cut, Deeper, Gauge)
    ;   call(Module:Goal)
    ).

descend(Depth, Gauge) :-
    Gauge = gauge(Limit, Deepest),
    ( Depth > Deepest -> nb_setarg(2, Gauge, Depth) ; true ),
    Depth =< Limit.
