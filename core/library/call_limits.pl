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
    (   called(Goal, Module, 1, Depths),
        arg(2, Depths, Result),
        nb_setarg(2, Depths, 1)
    ;   arg(2, Depths, Deepest),
        Deepest > Limit,
        Result = depth_limit_exceeded
    ).

% The machine does not count depth, so the goal is interpreted. Depths is depths(Limit, Deepest),
% which keeps the deepest level across backtracking.
%
% A goal that is built at run time takes a level even if it is a control construct or a test.
called(Goal, Module, Depth, Depths) :-
    (   var(Goal)
    ->  instantiation_error(Goal)
    ;   Goal = Inner:Plain, atom(Inner)
    ->  called(Plain, Inner, Depth, Depths)
    ;   enter_level(Depth, Depths),
        Deeper is Depth + 1,
        (   is_control(Goal)
        ->  interpret_opaque(Goal, Module, Deeper, Depths)
        ;   resolve(Goal, Module, Deeper, Depths)
        )
    ).

is_control((_, _)).
is_control((_ ; _)).
is_control((_ -> _)).
is_control((_ *-> _)).
is_control(\+ _).

interpret_opaque(Goal, Module, Depth, Depths) :-
    '$choice_level'(Cut),
    interpret(Goal, Module, Cut, Depth, Depths).

interpret(Goal, Module, _, Depth, Depths) :- var(Goal), !, called(Goal, Module, Depth, Depths).
interpret(true, _, _, _, _) :- !.
interpret(!, _, Cut, _, _) :- !, '$cut'(Cut).
interpret((First, Second), Module, Cut, Depth, Depths) :- !,
    interpret(First, Module, Cut, Depth, Depths),
    interpret(Second, Module, Cut, Depth, Depths).
interpret(Module:Goal, _, Cut, Depth, Depths) :- !,
    must_be(atom, Module),
    interpret(Goal, Module, Cut, Depth, Depths).
interpret(call(Goal), Module, _, Depth, Depths) :- !, called(Goal, Module, Depth, Depths).
interpret(\+ Goal, Module, _, Depth, Depths) :- !, \+ interpret_opaque(Goal, Module, Depth, Depths).
interpret((If -> Then), Module, Cut, Depth, Depths) :- !,
    interpret((If -> Then ; fail), Module, Cut, Depth, Depths).
interpret((If *-> Then), Module, Cut, Depth, Depths) :- !,
    interpret((If *-> Then ; fail), Module, Cut, Depth, Depths).
interpret((Either ; Or), Module, Cut, Depth, Depths) :- !,
    (   nonvar(Either), Either = (If -> Then)
    ->  ( interpret_opaque(If, Module, Depth, Depths) -> Branch = Then ; Branch = Or )
    ;   nonvar(Either), Either = (If *-> Then)
    ->  ( interpret_opaque(If, Module, Depth, Depths) *-> Branch = Then ; Branch = Or )
    ;   ( Branch = Either ; Branch = Or )
    ),
    interpret(Branch, Module, Cut, Depth, Depths).
% SWI-Prolog compiles these tests in place, so they take no level.
interpret(fail, _, _, _, _) :- !, fail.
interpret(Left = Right, _, _, _, _) :- !, Left = Right.
interpret(Left == Right, _, _, _, _) :- !, Left == Right.
interpret(Left \== Right, _, _, _, _) :- !, Left \== Right.
interpret(var(Term), _, _, _, _) :- !, var(Term).
interpret(nonvar(Term), _, _, _, _) :- !, nonvar(Term).
interpret(Goal, Module, _, Depth, Depths) :-
    enter_level(Depth, Depths),
    Deeper is Depth + 1,
    resolve(Goal, Module, Deeper, Depths).

% Runs a call whose level has been entered. The goals that it calls in turn are at Depth.
resolve(Goal, Module, Depth, Depths) :-
    (   '$has_plain_clauses'(Module:Goal)
    ->  '$choice_level'(Cut),
        '$rule'(Module:Goal, Home, Body),
        interpret(Body, Home, Cut, Depth, Depths)
    ;   compound(Goal), compound_name_arguments(Goal, call, [Closure|Extra]), callable(Closure)
    ->  extend_goal(Closure, Extra, Whole),
        ( Extra == [] -> Level = Depth ; Level is Depth - 1 ),
        called(Whole, Module, Level, Depths)
    ;   with_limited_goals(Goal, limited(Module, Depth, Depths), Limited),
        predicate_property(Module:Goal, built_in)
    ->  call(Limited)
    ;   call(Module:Goal)
    ).

limited(Module, Depth, Depths, Goal) :- called(Goal, Module, Depth, Depths).

% The limit reaches into the goals of these built-ins. Any other built-in is one level.
with_limited_goals(once(Goal), Run, once(call(Run, Goal))).
with_limited_goals(ignore(Goal), Run, ignore(call(Run, Goal))).
with_limited_goals(not(Goal), Run, \+ call(Run, Goal)).
with_limited_goals(forall(Condition, Action), Run, forall(call(Run, Condition), call(Run, Action))).
with_limited_goals(findall(Template, Goal, List), Run, findall(Template, call(Run, Goal), List)).
with_limited_goals(catch(Goal, Ball, Recovery), Run, catch(call(Run, Goal), Ball, call(Run, Recovery))).

enter_level(Depth, Depths) :-
    Depths = depths(Limit, Deepest),
    ( Depth > Deepest -> nb_setarg(2, Depths, Depth) ; true ),
    Depth =< Limit.
