% Eight queens: put N queens on an N by N board so that none attacks another.
%
% Each row must have exactly one queen, so a state is just a list of columns,
% one for each row filled so far, with the latest first. A move fills one more row.

:- include(state_space).

queens(N, Columns) :-
    depth_first(add_queen(N), [], all_placed(N), Path),
    last(Path, Columns).

all_placed(N, Columns) :- length(Columns, N).

add_queen(N, Columns, [Column|Columns]) :-
    between(1, N, Column),
    unattacked(Columns, Column, 1).

% Two queens share a diagonal if they are as many columns apart as rows.
unattacked([], _, _).
unattacked([Other|Others], Column, RowsApart) :-
    Other =\= Column,
    abs(Other - Column) =\= RowsApart,
    Further is RowsApart + 1,
    unattacked(Others, Column, Further).

draw(Columns) :-
    length(Columns, N),
    forall(member(Column, Columns), draw_row(N, Column)).

draw_row(N, Column) :-
    forall(between(1, N, Square),
           (   Square =:= Column
           ->  write(' Q')
           ;   write(' .')
           )),
    nl.

% A board of four has two solutions, each the mirror image of the other.
?- queens(4, Columns).
%@ Columns = [3,1,4,2] ;
%@ Columns = [2,4,1,3].

% A board of three has none.
?- queens(3, Columns).
%@ false.

?- once(queens(8, Columns)), draw(Columns).

?- aggregate_all(count, queens(8, _), Solutions).
%@ Solutions = 92.
