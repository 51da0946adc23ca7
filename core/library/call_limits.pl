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
    Depths = depths(Limit, 0),
    (   interpret_opaque(Goal, Module, 1, Depths),
        arg(2, Depths, Result),
        nb_setarg(2, Depths, 1)
    ;   arg(2, Depths, Deepest),
        Deepest > Limit,
        Result = depth_limit_exceeded
    ).

% The machine does not count depth, so the goal is interpreted. A built-in is one level.
% Depths is depths(Limit, Deepest), which keeps the deepest level across backtracking.
interpret_opaque(Goal, Module, Depth, Depths) :-
    '$choice_level'(Cut),
    interpret(Goal, Module, Cut, Depth, Depths).

interpret(Goal, _, _, _, _) :- var(Goal), !, instantiation_error(Goal).
interpret(true, _, _, 1, Depths) :- !, enter_level(1, Depths).
interpret(true, _, _, _, _) :- !.
interpret(!, _, Cut, _, _) :- !, '$cut'(Cut).
interpret(Module:Goal, _, Cut, Depth, Depths) :- !, interpret(Goal, Module, Cut, Depth, Depths).
interpret(call(Goal), Module, _, Depth, Depths) :- !, interpret_opaque(Goal, Module, Depth, Depths).
interpret(\+ Goal, Module, _, Depth, Depths) :- !, \+ interpret_opaque(Goal, Module, Depth, Depths).
interpret((First, Second), Module, Cut, Depth, Depths) :- !,
    interpret(First, Module, Cut, Depth, Depths),
    interpret(Second, Module, Cut, Depth, Depths).
interpret((If -> Then), Module, Cut, Depth, Depths) :- !,
    interpret((If -> Then ; fail), Module, Cut, Depth, Depths).
interpret((Either ; Or), Module, Cut, Depth, Depths) :- !,
    (   subsumes_term((_ -> _), Either)
    ->  Either = (If -> Then),
        ( interpret_opaque(If, Module, Depth, Depths) -> Branch = Then ; Branch = Or )
    ;   subsumes_term((_ *-> _), Either)
    ->  Either = (If *-> Then),
        ( interpret_opaque(If, Module, Depth, Depths) *-> Branch = Then ; Branch = Or )
    ;   ( Branch = Either ; Branch = Or )
    ),
    interpret(Branch, Module, Cut, Depth, Depths).
interpret(Goal, Module, _, Depth, Depths) :-
    enter_level(Depth, Depths),
    (   predicate_property(Module:Goal, number_of_clauses(_)),
        \+ predicate_property(Module:Goal, imported_from(_))
    ->  Deeper is Depth + 1,
        '$choice_level'(Cut),
        clause(Module:Goal, Body),
        interpret(Body, Module, Cut, Deeper, Depths)
    ;   call(Module:Goal)
    ).

enter_level(Depth, Depths) :-
    Depths = depths(Limit, Deepest),
    ( Depth > Deepest -> nb_setarg(2, Depths, Depth) ; true ),
    Depth =< Limit.
