% Sudoku: fill the grid so that no row, column or box of nine has a digit twice.
%
% The grid is a list of rows, and an empty square is a variable.

:- use_module(library(clpfd)).

sudoku(Rows) :-
    append(Rows, Squares),
    Squares ins 1..9,
    maplist(all_distinct, Rows),
    transpose(Rows, Columns),
    maplist(all_distinct, Columns),
    bands(Rows).

% Three rows make a band, and a band has three boxes.
bands([]).
bands([Top, Middle, Bottom|Rows]) :-
    boxes(Top, Middle, Bottom),
    bands(Rows).

boxes([], [], []).
boxes([A, B, C|Top], [D, E, F|Middle], [G, H, I|Bottom]) :-
    all_distinct([A, B, C, D, E, F, G, H, I]),
    boxes(Top, Middle, Bottom).

% The option ff, for "first fail", takes the square with the fewest digits left.
solve(Rows) :-
    sudoku(Rows),
    append(Rows, Squares),
    labeling([ff], Squares).

grid([[_,_,_, 2,_,_, _,6,3],
      [3,_,_, _,_,5, 4,_,1],
      [_,_,1, _,_,3, 9,8,_],

      [_,_,_, _,_,_, _,9,_],
      [_,_,_, 5,3,8, _,_,_],
      [_,3,_, _,_,_, _,_,_],

      [_,2,6, 3,_,_, 5,_,_],
      [5,_,3, 7,_,_, _,_,8],
      [4,7,_, _,_,1, _,_,_]]).

draw(Rows) :-
    forall(member(Row, Rows),
           format("~w ~w ~w  ~w ~w ~w  ~w ~w ~w~n", Row)).

?- grid(_Rows), solve(_Rows), draw(_Rows).
%@ true.

% A proper puzzle has one solution.
?- aggregate_all(count, ( grid(_Rows), solve(_Rows) ), Solutions).
%@ Solutions = 1.
