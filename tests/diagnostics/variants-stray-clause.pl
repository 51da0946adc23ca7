szie([], 0). % expect: stray-clause meant for `size/2`
size([_|T], N) :- size(T, M), N is M + 1.

total([]). % expect: stray-clause number of arguments
total([X|Xs], S) :- total(Xs, R), S is R + X.

double([], []).
doubel([X|Xs], [X, X|Ys]) :- double(Xs, Ys). % expect: stray-clause

count(0) :- !.
count(N, _) :- M is N - 1, count(M). % expect: stray-clause

paint(wall).
paint(door).
piant(roof). % expect: stray-clause

% Wrappers and near names that are meant.
rev(L, R) :- rev(L, [], R).
rev([], R, R).
rev([H|T], A, R) :- rev(T, [H|A], R).

ticks :- ticks(0).
ticks(N) :- writeln(N), M is N + 1, ticks(M).

server(S) :- read(T), writeln(S), server(T).
serve(S) :- writeln(S).

parent(tom, bob).
parent(X) :- parent(X, _).

walk(L) :- walk_(L).
walk_([]).
walk_([_|T]) :- walk_(T).
