% Delimited continuations. core/src/machine/shift.rs captures and resumes them.
:- module(continuations, [call_continuation/1, reset/3, shift_for_copy/1]).

:- meta_predicate reset(0, ?, -).

%! reset(:Goal, ?Ball, -Continuation)
%  Runs Goal until it calls shift(Ball). Continuation is then a goal that runs the rest of it, and
%  it is 0 if Goal has ended without a shift.
reset(Goal, Ball, Continuation) :-
    reset_(Goal, '$prompt'(Ball, Continuation)).

% shift/1 knows the frame of this clause by the prompt, which must be its only live variable.
reset_(Goal, Prompt) :-
    call(Goal),
    ended(Prompt).

ended('$prompt'(_, 0)).

%! shift_for_copy(+Ball)
%  The same as shift/1, whose continuations may always be copied and asserted.
shift_for_copy(Ball) :- shift(Ball).

%! call_continuation(+Frames)
%  Runs what shift/1 has captured. A continuation is a goal of this predicate.
call_continuation(Frames) :-
    (   nonvar(Frames), Frames = [Frame|Outer]
    ->  (   Outer == []
        ->  '$resume_frame'(Frame)
        ;   '$resume_frame'(Frame),
            call_continuation(Outer)
        )
    ;   must_be(list, Frames)
    ).
