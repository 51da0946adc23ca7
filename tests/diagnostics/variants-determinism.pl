:- det(colour/1). % expect: determinism leaves `colour(green)` to be tried
colour(red).
colour(green).
:- det(child/2). % expect: determinism
child(tom, bob).
child(tom, liz).
:- det(larger/3). % expect: determinism
larger(X, Y, X) :- X >= Y.
larger(X, Y, Y) :- X < Y.
:- det(sign/2). % expect: determinism
sign(N, minus) :- N < 0.
sign(N, plus) :- N >= 0.
:- det(fact/2). % expect: determinism
fact(0, 1).
fact(N, F) :- N > 0, M is N - 1, fact(M, G), F is N * G.
:- det(pick/1). % expect: determinism a goal of its body
pick(X) :- member(X, [1, 2]).
:- det(either/1). % expect: determinism
either(X) :- ( X = 1 ; X = 2 ).
:- det(never/0). % expect: determinism always fails
never :- write(no), fail.

% These hold.
:- det((len/2, next/2, first/1, smaller/3, show/2, list/0, one/1)).
len([], 0).
len([_|T], N) :- len(T, M), N is M + 1.
next(red, green).
next(green, red).
first(X) :- member(X, [1, 2]), !.
smaller(X, Y, Z) :- X < Y, !, Z = X.
smaller(_, Y, Y).
show(_, []).
show(S, [X|Xs]) :- write(S, X), show(S, Xs).
list :- member(X, [1, 2]), write(X), fail.
list.
one(X) :- once(member(X, [1, 2])).
