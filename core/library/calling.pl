% The less common ways to call a goal.
:- module(calling,
          [call_cleanup/3, call_dcg/3, call_time/2, call_time/3, setup_call_catcher_cleanup/4]).

:- meta_predicate
    call_cleanup(0, ?, 0), call_dcg(//, ?, ?), call_time(0, -), call_time(0, -, -),
    setup_call_catcher_cleanup(0, 0, ?, 0).

%! call_dcg(:Body, ?State0, ?State)
%  Like phrase/3, but the two states may be any terms.
call_dcg(Qualified, State0, State) :-
    strip_module(Qualified, Module, Body),
    must_be(nonvar, Body),
    '$grammar_body'(Body, Before, After, Goal),
    Before = State0,
    After = State,
    call(Module:Goal).

%! setup_call_catcher_cleanup(:Setup, :Goal, ?Catcher, :Cleanup)
%  Like setup_call_cleanup/3, but Cleanup runs only if Catcher unifies with how Goal ended:
%  exit, fail, exception(Ball), or ! if its other solutions were given up.
setup_call_catcher_cleanup(Setup, Goal, Catcher, Cleanup) :-
    Ending = ending(fail),
    setup_call_cleanup(Setup, watched_(Goal, Ending), ( arg(1, Ending, Catcher), Cleanup )).

%! call_cleanup(:Goal, ?Catcher, :Cleanup)
%  Like setup_call_catcher_cleanup/4 with nothing to set up.
call_cleanup(Goal, Catcher, Cleanup) :- setup_call_catcher_cleanup(true, Goal, Catcher, Cleanup).

watched_(Goal, Ending) :-
    '$choice_level'(Before),
    catch(Goal, Ball, ( nb_setarg(1, Ending, exception(Ball)), throw(Ball) )),
    '$choice_level'(After),
    (   Before == After
    ->  nb_setarg(1, Ending, exit)
    ;   ( nb_setarg(1, Ending, !) ; nb_setarg(1, Ending, fail), fail )
    ).

%! call_time(:Goal, -Time)
%  Calls Goal. Time is the dict time{cpu:Seconds, inferences:Count, wall:Seconds} for each solution.
call_time(Goal, Time) :-
    call_time(Goal, Time, Result),
    call(Result).

%! call_time(:Goal, -Time, -Result)
%  Like call_time/2, but also succeeds if Goal does not. Result is true, false or throw(Ball).
call_time(Goal, Time, Result) :-
    clocks_(Now),
    Start = start(Now),
    (   call_cleanup(catch(Goal, Ball, true), IsLast = true),
        ( var(Ball) -> Outcome = true ; Outcome = throw(Ball) ),
        time_since_(Start, Used),
        ( IsLast == true -> ! ; restart_on_redo_(Start) )
    ;   Outcome = false,
        time_since_(Start, Used)
    ),
    Time = Used,
    Result = Outcome.

clocks_(clocks(Cpu, Inferences, Wall)) :-
    statistics(cputime, Cpu),
    get_time(Wall),
    statistics(inferences, Inferences).

time_since_(start(clocks(Cpu0, Inferences0, Wall0)), time{cpu:Cpu, inferences:Inferences, wall:Wall}) :-
    clocks_(clocks(Cpu1, Inferences1, Wall1)),
    Cpu is Cpu1 - Cpu0,
    Inferences is Inferences1 - Inferences0,
    Wall is Wall1 - Wall0.

restart_on_redo_(_).
restart_on_redo_(Start) :-
    clocks_(Now),
    nb_setarg(1, Start, Now),
    fail.
