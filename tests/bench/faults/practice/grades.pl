mark(ann, 72).
mark(bob, 50).
mark(cid, 49).

grade(Mark, distinction) :- Mark >= 70, !.
grade(Mark, pass) :- Mark >= 50, !.
grade(_, fail).

report([], []).
report([Name|Names], [Name-Grade|Rest]) :-
    mark(Name, Mark),
    grade(Mark, Own),
    Grade = Own,
    report(Names, Rest).

% holds: report([ann, bob, cid], [ann-distinction, bob-pass, cid-fail])
% fails: report([ann], [ann-fail])
