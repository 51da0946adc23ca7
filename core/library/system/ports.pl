% The box around a call of a predicate that is being watched. See core/src/machine/ports.rs.

% A call that leaves no choice point closes its box, so that it stays deterministic.
'$box'(Predicate, Goal, Depth) :-
    '$call_port'(Predicate, Goal, Box),
    (   '$choice_level'(Level),
        '$enter_box'(Predicate, Goal, Depth),
        '$exit_port'(Box, Goal, Level, IsLast),
        ( IsLast == true -> !, '$close_box'(Box) ; true )
    ;   '$close_box'(Box),
        fail
    ).

% Each list has all solutions of one goal, or is `unknown` if the goal throws or takes too long.
'$quiet_solutions'(Goals, Lists) :-
    findall(List, ( member(Goal, Goals), '$quiet_solutions_of'(Goal, List) ), Lists).

'$quiet_solutions_of'(Module:Goal, List) :-
    All = with_output_to(string(_), findall(Goal, Module:Goal, Found)),
    (   catch(call_with_inference_limit(All, 100000, _), _, fail),
        nonvar(Found)
    ->  List = Found
    ;   List = unknown
    ).
