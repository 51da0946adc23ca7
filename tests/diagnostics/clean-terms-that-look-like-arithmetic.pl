d(X, X, 1) :- !.
d(C, _, 0) :- atomic(C).
d(U + V, X, D) :- d(U, X, A), d(V, X, B), D = A + B.
d(U * V, X, A * V + U * B) :- d(U, X, A), d(V, X, B).
d(U ^ N, X, D) :- number(N), M is N - 1, d(U, X, A), times(N * U ^ M, A, D).

times(0, _, 0) :- !.
times(1, X, X) :- !.
times(X, Y, X * Y).

simplify(0, 0) :- !.
simplify(E, R) :- rule(E, R).
rule(X + 0, X).
tidy(X, R) :- simplify(X + 0, R).

runs([], []).
runs([X|Xs], [P|Ps]) :- P = X - 1, runs(Xs, Ps).
square(X/Y, X1/Y) :- X < 8, X1 is X + 1, on_board(X1/Y).
on_board(X/Y) :- between(1, 8, X), between(1, 8, Y).
position(X, Y, P) :- X > 0, Y > 0, P = X - Y.

later(X, V) :- E = X + 1, V is E * 2.
split(E, A, B) :- E = A + B.
indent(D) :- D > 3.
indent(D) :- D =< 3, tab(D), indent(D + 1).

terms([], 0).
terms([X|Xs], E) :- terms(Xs, R), E = R + X.
value(Xs, V) :- terms(Xs, E), V is E.

add(0, Y, Y).
add(X + 1, Y, Z + 1) :- add(X, Y, Z).
reverse_(A - A, []).
reverse_([X|A] - B, [X|Xs]) :- reverse_(A - B, Xs).
lesson :- \+ 1 + 2 = 3.
