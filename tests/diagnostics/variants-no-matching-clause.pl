adult(nora).
owns(nora, van).
fruit(apple, red).
fruit(lime, green).
len([], 0).
len([_|T], N) :- len(T, M), N is M + 1.
area(circle(R), A) :- A is pi * R * R.
area(square(S), A) :- A is S * S.
noun(singular) --> [cat].

driver(p, v) :- adult(p), owns(p, v). % expect: no-matching-clause as `P` does
owner(person) :- owns(person, _). % expect: no-matching-clause as `Person` does
linked(V) :- adult(x), owns(x, V). % expect: no-matching-clause
child(p) :- \+ adult(p). % expect: no-matching-clause
other(F) :- fruit(F, \+ red). % expect: no-matching-clause negates a goal
unripe(F) :- fruit(F, gren). % expect: no-matching-clause did you mean `green`?
quoted(C) :- fruit("apple", C). % expect: no-matching-clause did you mean `apple`?
turned(F) :- fruit(red, F). % expect: no-matching-clause swapped
absent(F) :- fruit(F, blue). % expect: no-matching-clause none has `blue`
bound(F) :- C = blue, fruit(F, C). % expect: no-matching-clause
text(N) :- len("abc", N). % expect: no-matching-clause `string_chars/2`
number(N, M) :- len(12, N), M = N. % expect: no-matching-clause needs a list
nested(L, N) :- len(reverse(L), N). % expect: no-matching-clause is a predicate
shape(A) :- area(square(2, 3), A). % expect: no-matching-clause
phrase_of --> noun(singluar). % expect: no-matching-clause did you mean `singular`?
walk([_|T]) :- walk(T), nl.
short([X, Y]) :- X < Y.
long :- short([1, 2, 3]). % expect: no-matching-clause

% These ask questions whose answer may well be no.
:- dynamic seen/1.
seen(a).
happy(vincent).
listens(butch).
plays(vincent) :- listens(vincent), happy(vincent).
symptom(ann, fever).
diagnosis(P, measles) :- symptom(P, fever), symptom(P, rash).
safe :- \+ fruit(_, blue), seen(b).
blues(Fs) :- findall(F, fruit(F, blue), Fs).
region(south_east).
state(texas) :- region(south_west).

% The heads of rules take any atom, but the facts behind them do not.
mother(nora, ann).
parent(P, C) :- mother(P, C).
grandparent(x, z) :- parent(x, y), parent(y, z). % expect: no-matching-clause no fact that `parent/2` rests on
main :- adult(nemo), nl. % expect: no-matching-clause
