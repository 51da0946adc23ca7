% A timetable: fit one day's lessons into as few periods as possible.
%
% Each lesson has a variable for its first period. No teacher and no class can be in two
% lessons at once, and there are only so many rooms.

:- use_module(library(clpfd)).

% lesson(Subject, Class, Teacher, Periods)
lesson(algebra,   juniors, maths,    1).
lesson(geometry,  seniors, maths,    2).
lesson(chemistry, juniors, science,  2).
lesson(physics,   seniors, science,  2).
lesson(poetry,    juniors, language, 1).
lesson(drama,     seniors, language, 1).

before(geometry, physics).
before(algebra, chemistry).

% Starts is a list of Subject-Period. No lesson goes on beyond the period Last.
timetable(Rooms, Starts, Last) :-
    findall(Subject-_, lesson(Subject, _, _, _), Starts),
    pairs_values(Starts, Periods),
    Periods ins 1..9,
    Last in 1..9,
    maplist(task(Last), Starts, Tasks),
    cumulative(Tasks, [limit(Rooms)]),
    findall(A-B, clash(A, B), Clashes),
    maplist(apart(Tasks), Clashes),
    findall(A-B, before(A, B), Orders),
    maplist(in_order(Tasks), Orders),
    labeling([min(Last)], [Last|Periods]).

% A lesson is a task that takes one room.
task(Last, Subject-Start, task(Start, Length, End, 1, Subject)) :-
    lesson(Subject, _, _, Length),
    End #=< Last + 1.

clash(A, B) :-
    lesson(A, ClassA, TeacherA, _),
    lesson(B, ClassB, TeacherB, _),
    A @< B,
    once(( ClassA = ClassB ; TeacherA = TeacherB )).

apart(Tasks, A-B) :-
    times(Tasks, A, StartA, EndA),
    times(Tasks, B, StartB, EndB),
    EndA #=< StartB #\/ EndB #=< StartA.

in_order(Tasks, A-B) :-
    times(Tasks, A, _, End),
    times(Tasks, B, Start, _),
    End #=< Start.

times(Tasks, Subject, Start, End) :-
    memberchk(task(Start, _, End, _, Subject), Tasks).

% The shortest days come first.
?- once(timetable(2, Starts, Last)).
%@ Starts = [algebra-1,geometry-2,chemistry-2,physics-4,poetry-4,drama-1],
%@ Last = 5.

% With one room, the lessons must follow one another.
?- once(timetable(1, _, Last)).
%@ Last = 9.
