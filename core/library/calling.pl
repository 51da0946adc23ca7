% The less common ways to call a goal.
:- module(calling, [call_cleanup/3, call_dcg/3, setup_call_catcher_cleanup/4]).

:- meta_predicate call_cleanup(0, ?, 0), call_dcg(//, ?, ?), setup_call_catcher_cleanup(0, 0, ?, 0).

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
