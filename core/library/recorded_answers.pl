% Comparing an answer with the one that is recorded for it. Only the engine calls this.
:- module(recorded_answers, []).

% Each side is Variables-Answer, with variables of its own for those of the query.
same_answer(Variables1-Answer1, Variables2-Answer2) :-
    phrase(residual(Answer1), Goals1),
    phrase(residual(Answer2), Goals2),
    same_length(Goals1, Goals2),
    same_goals(Goals1, Goals2, Variables1, Variables2),
    !.

% The residual goals of Answer. Its equations are unified, so that neither their order nor the
% direction of an alias matters.
residual(Answer) -->
    (   { var(Answer) } -> [Answer]
    ;   { Answer = (First, Rest) } -> residual(First), residual(Rest)
    ;   { Answer = (Left = Right) } -> { Left = Right }
    ;   { Answer == true } -> []
    ;   { strip_module(Answer, _, Goal) }, [Goal]
    ).

same_goals(Goals1, Goals2, Seen1, Seen2) :-
    Seen1 =@= Seen2,
    (   Goals1 = [Goal1|Rest1]
    ->  select(Goal2, Goals2, Rest2),
        same_goals(Rest1, Rest2, [Goal1|Seen1], [Goal2|Seen2])
    ;   true
    ).
