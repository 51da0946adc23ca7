len([], 0).
len([_,T], N) :- len(T, M), N is M + 1. % expect: list-pattern a bar before `T`
has(X, [X|_]).
has(X, [_, T]) :- has(X, T). % expect: list-pattern
double([], []).
double([X|Xs], [Y, Ys]) :- Y is 2 * X, double(Xs, Ys). % expect: list-pattern
pairs([]).
pairs([A, B, Rest]) :- A < B, pairs(Rest). % expect: list-pattern
copy([], []).
copy([X|Xs], L) :- copy(Xs, Ys), L = [X, Ys]. % expect: list-pattern
rev([], A, A).
rev([X|Xs], A, R) :- rev(Xs, [X, A], R). % expect: list-pattern nests it deeper
sum([], 0).
sum([X|Xs], S) :- sum([Xs], R), S is R + X. % expect: list-pattern is the rest of the list already
all([]).
all([_|[T]]) :- all(T). % expect: list-pattern
back([], []).
back([H|T], [R|H]) :- back(T, R). % expect: list-pattern `append(R, [H], List)`
two(X) :- member(X, [1|2]). % expect: list-pattern a comma adds

% These lists have just so many items.
edge([From, To], From, To).
leaves([], 0).
leaves([L, R], N) :- leaves(L, A), leaves(R, B), N is A + B.
holds(true).
holds([not, F]) :- \+ holds(F).
depth(X, 0) :- atomic(X).
depth([_, Inner], N) :- depth(Inner, M), N is M + 1.
flat([], []).
flat([H|T], R) :- flat(H, A), flat(T, B), append(A, B, R).

joined([], L, L).
joined([H|T], L, [H,R]) :- joined(T, L, R). % expect: list-pattern write a bar before `R`
