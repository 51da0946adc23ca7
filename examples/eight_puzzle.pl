% The 8-puzzle, solved by A* search.
%
% Eight tiles slide in a 3 by 3 frame. A board lists its squares row by row,
% with 0 for the gap:
%
%     1 2 3
%     4 5 6     is  [1,2,3, 4,5,6, 7,8,0]
%     7 8 .
%
% A* always goes on from the board with the least sum of moves made and moves
% estimated. If the estimate is never too high, its first solution is a shortest.

:- use_module(library(search)).

puzzle(easy,   [1,2,3, 5,0,6, 4,7,8]).
puzzle(medium, [4,1,3, 7,0,5, 8,2,6]).
puzzle(hard,   [7,2,4, 5,0,6, 8,3,1]).

solved([1,2,3, 4,5,6, 7,8,0]).

% Tiles lists the tiles to slide, in order, and Moves says how many they are.
solve(Name, Estimate, Tiles, Moves) :-
    puzzle(Name, Start),
    once(astar(slide, Estimate, Start, solved, Boards, Moves)),
    tiles_moved(Boards, Tiles).

% A tile next to the gap changes places with it, at a cost of 1.
slide(Board, Next, 1) :-
    once(nth0(Gap, Board, 0)),
    neighbour(Gap, Square),
    nth0(Square, Board, Tile),
    maplist(exchange(Tile), Board, Next).

% Squares are numbered from 0 to 8: up, down, left and right.
neighbour(Square, Other) :-
    Square > 2,
    Other is Square - 3.
neighbour(Square, Other) :-
    Square < 6,
    Other is Square + 3.
neighbour(Square, Other) :-
    Square mod 3 > 0,
    Other is Square - 1.
neighbour(Square, Other) :-
    Square mod 3 < 2,
    Other is Square + 1.

exchange(Tile, Before, After) :-
    (   Before =:= 0
    ->  After = Tile
    ;   Before =:= Tile
    ->  After = 0
    ;   After = Before
    ).

% A rough estimate: each tile that is not at home must move at least once.
misplaced(Board, Estimate) :-
    aggregate_all(count,
                  ( tile(Board, Square, Home), Square =\= Home ),
                  Estimate).

% A better one: each tile must cross the rows and columns between it and home.
manhattan(Board, Estimate) :-
    aggregate_all(sum(abs(Square // 3 - Home // 3) +
                      abs(Square mod 3 - Home mod 3)),
                  tile(Board, Square, Home),
                  Estimate).

% Some tile is on Square, and belongs on Home.
tile(Board, Square, Home) :-
    nth0(Square, Board, Tile),
    Tile > 0,
    Home is Tile - 1.

% The tile that moved is now where the gap was.
tiles_moved([_], []).
tiles_moved([Board, Next|Boards], [Tile|Tiles]) :-
    nth0(Gap, Board, 0),
    nth0(Gap, Next, Tile),
    tiles_moved([Next|Boards], Tiles).

% `resolvent trace` draws boards with this.
portray(Board) :-
    select(0, Board, ' ', Squares),
    length(Squares, 9),
    format('~w ~w ~w~n~w ~w ~w~n~w ~w ~w', Squares).

/** <examples>

?- solve(easy, manhattan, Tiles, Moves).

?- solve(medium, misplaced, Tiles, Moves).

?- solve(hard, manhattan, Tiles, Moves).

?- puzzle(Name, _Board), misplaced(_Board, Rough), manhattan(_Board, Better).

*/
