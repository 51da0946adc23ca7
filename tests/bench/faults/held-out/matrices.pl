dot([], [], 0).
dot([X|Xs], [Y|Ys], Sum) :-
    dot(Xs, Ys, Rest),
    Sum is Rest + X * Y.

columns([[]|_], []).
columns(Rows, [Column|Columns]) :-
    heads(Rows, Column, Tails),
    columns(Tails, Columns).

heads([], [], []).
heads([[H|T]|Rows], [H|Hs], [T|Ts]) :- heads(Rows, Hs, Ts).

row_times(Columns, Row, Result) :- maplist(dot(Row), Columns, Result).

product(A, B, C) :-
    columns(B, Columns),
    maplist(row_times(Columns), A, C).

% holds: product([[1, 2], [3, 4]], [[5, 6], [7, 8]], [[19, 22], [43, 50]])
% fails: product([[1]], [[2]], [[3]])
