tri(0, 0).
tri(N, T) :- M is N - 1, tri(M, U), T is U + N. % expect: endless-retry `N > 0`
fib(0, 0).
fib(1, 1).
fib(N, F) :- A is N - 1, B is N - 2, fib(A, X), fib(B, Y), F is X + Y. % expect: endless-retry `N > 1`
power(_, 0, 1).
power(B, E, P) :- D is E - 1, power(B, D, Q), P is B * Q. % expect: endless-retry `E > 0`
fact(0, F, F).
fact(N, A, F) :- B is A * N, M is N - 1, fact(M, B, F). % expect: endless-retry
stars(0) :- nl.
stars(N) :- write(*), M is N - 1, stars(M). % expect: endless-retry
line :- write(-), nl.
lines(N) :- N =< 0.
lines(N) :- line, M is N - 1, lines(M). % expect: endless-retry `N > 0`
down(0, []).
down(N, [N|T]) :- M is N - 1, down(M, T). % expect: endless-retry
copies(_, 0, []).
copies(X, N, [X|T]) :- M is N - 1, copies(X, M, T). % expect: endless-retry
range(N, N, [N]).
range(I, N, [I|T]) :- J is I + 1, range(J, N, T). % expect: endless-retry `I < N`
up(I, Max) :- I > Max.
up(I, Max) :- writeln(I), J is I + 1, up(J, Max). % expect: endless-retry `I =< Max`
digits(0, 0).
digits(N, D) :- M is N // 10, digits(M, E), D is E + 1. % expect: endless-retry
late(N) :- M is N - 1, late(M). % expect: endless-retry every call
late(0).
parity(0).
parity(N) :- % expect: endless-retry
    ( N mod 2 =:= 0 -> write(even) ; write(odd) ),
    M is N - 1,
    parity(M).

% These end, or are meant to go on.
cut(0) :- !.
cut(N) :- M is N - 1, cut(M).
guarded(0).
guarded(N) :- M is N - 1, M >= 0, guarded(M).
once_only(0).
once_only(N) :- M is N - 1, once_only(M), !.
at(0, [X|_], X).
at(N, [_|T], X) :- M is N - 1, at(M, T, X).
take(0, _, []).
take(N, [X|Xs], [X|Ys]) :- M is N - 1, take(M, Xs, Ys).
from(N, N).
from(N, X) :- M is N + 1, from(M, X).
as(0) --> [].
as(N) --> [a], { M is N - 1 }, as(M).
run(_, [], 1).
run(X, [Y|_], N) :- X \= Y, N > 0.
run(X, [X|Xs], K) :- L is K + 1, run(X, Xs, L).

squares(0, []).
squares(N, [S|T]) :- S is N * N, M is N - 1, squares(M, T). % expect: endless-retry
typed(0).
typed(N) :- integer(N), M is N - 1, typed(M). % expect: endless-retry
