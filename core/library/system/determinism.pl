% Checking that a goal succeeds once, and leaves no choice point.

:- meta_predicate $(0).

%! $(:Goal)
%  Calls Goal. It is an error if that fails or leaves a choice point.
$(Goal) :- '$call_det'(Goal).

'$check_det'(Goal, Culprit, Promise) :-
    (   '$choice_level'(Level),
        call(Goal)
    *-> (   '$has_choices_since'(Level)
        ->  '$not_det'(Culprit, nondet, Promise)
        ;   !
        )
    ;   '$not_det'(Culprit, fail, Promise),
        fail
    ).

'$not_det'(Culprit, Outcome, Promise) :-
    ( Promise == property -> Raiser = Culprit ; Raiser = system:($)/1 ),
    Ball = error(determinism_error(Culprit, det, Outcome, Promise), context(Raiser, _)),
    current_prolog_flag(determinism_error, Action),
    (   Action == error -> throw(Ball)
    ;   Action == warning -> print_message(warning, Ball)
    ;   true
    ).
