% Work for a debugger to run through on its way to arrived/0.

arrived.

naive_reverse :- numlist(1, 30, List), forall(between(1, 5000, _), reversed(List, _)).
reversed([], []).
reversed([X|Xs], R) :- reversed(Xs, S), joined(S, [X], R).
joined([], L, L).
joined([X|Xs], L, [X|Ys]) :- joined(Xs, L, Ys).

fibonacci :- forall(between(1, 40, _), fib(20, _)).
fib(N, N) :- N < 2, !.
fib(N, F) :- A is N - 1, B is N - 2, fib(A, FA), fib(B, FB), F is FA + FB.

queens :- numlist(1, 9, Rows), findall(Qs, place(Rows, [], Qs), _).
place([], Qs, Qs).
place(Rows, Placed, Qs) :- pick(Q, Rows, Rest), safe(Placed, Q, 1), place(Rest, [Q|Placed], Qs).
pick(X, [X|Xs], Xs).
pick(X, [Y|Ys], [Y|Zs]) :- pick(X, Ys, Zs).
safe([], _, _).
safe([P|Ps], Q, D) :- abs(P - Q) =\= D, E is D + 1, safe(Ps, Q, E).

sentences :- forall(( between(1, 30, _), length(Words, 11), sentence(Words, []) ), true).
sentence --> subject, [sees], subject.
subject --> [the], quality, noun.
quality --> [].
quality --> [big], quality.
quality --> [red], quality.
noun --> [cat].
noun --> [dog].

closure :- forall(( between(1, 20000, _), ancestor(a, X) ), X \== a).
ancestor(X, Y) :- parent(X, Y).
ancestor(X, Y) :- parent(X, Z), ancestor(Z, Y).
parent(a, b).  parent(a, c).  parent(b, d).  parent(b, e).  parent(c, f).
parent(d, g).  parent(e, h).  parent(f, i).  parent(f, j).  parent(j, k).

% This loop may lead to the spy point, so the debugger follows all of it.
countdown :- forall(between(1, 500, _), down(1000)).
down(N) :- N < 0, !, arrived.
down(0) :- !.
down(N) :- M is N - 1, down(M).
