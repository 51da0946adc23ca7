factorial(N, F) :- !, N > 0, M is N - 1, factorial(M, G), F is N * G.
factorial(0, 1). % expect: unreachable-clause never tried

reply(_) :- write('Pardon?'), nl, !.
reply(hello) :- write(hi). % expect: unreachable-clause

kind([_|_], list) :- !.
kind([a, b], list). % expect: unreachable-clause
kind([], list).

same(X, X) :- !.
same(f(A), f(A)). % expect: unreachable-clause
same(_, _).

token(_) --> !, [_].
token(end) --> []. % expect: unreachable-clause

sign(_, S) => S = any.
sign(0, S) => S = zero. % expect: unreachable-clause

% Each of these can be reached by some call.
grade(_, fail) :- !.
grade(_, pass).
larger(X, Y, X) :- X >= Y, !.
larger(_, Y, Y).
colour(_, C) :- C = red, !.
colour(sky, blue).
anything(_).
anything(more).
pair([X|X]) :- !.
pair([a, a]).
maybe(X) :- ( X = 1, ! ; true ).
maybe(2).
:- dynamic fallback/1.
fallback(_) :- !.
fallback(other).
