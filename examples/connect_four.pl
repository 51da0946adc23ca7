% Connect Four, by alpha-beta with a limit on depth.
%
% The whole game is far too large to search. So the search stops after a few
% moves, and estimates how good each position there looks.
%
% A position is game(Player, Last, Columns): who is to move, the column of the
% last move, and seven columns, each a list of discs from the bottom up. x plays
% for a high score and o for a low one.

:- use_module(library(game)).

position(empty,  game(x, none, [[], [], [], [], [], [], []])).
% o has three in a column.
position(threat, game(x, 6, [[], [x], [], [x], [], [o,o,o], [x]])).
% x can make three in a row with both ends open.
position(trap,   game(x, 4, [[], [], [x,o], [x,o], [], [], []])).

best_move(Name, Depth, Column, Score) :-
    position(Name, Position),
    alphabeta(move, result, Position, Score, [Column|_],
              [depth(Depth), estimate(outlook)]).

% Alpha-beta prunes most when good moves come first, and the middle is often good.
move(game(Player, _, Columns), Column, game(Opponent, Column, Next)) :-
    opponent(Player, Opponent),
    member(Column, [4, 3, 5, 2, 6, 1, 7]),
    nth1(Column, Columns, Discs, Others),
    length(Discs, Height),
    Height < 6,
    append(Discs, [Player], Higher),
    nth1(Column, Next, Higher, Others).

opponent(x, o).
opponent(o, x).

% Only the last disc can have ended the game.
result(game(_, Column, Columns), Score) :-
    Column \== none,
    nth1(Column, Columns, Discs),
    length(Discs, Row),
    last(Discs, Player),
    (   member(Right/Up, [1/0, 0/1, 1/1, 1/(-1)]),
        run(Columns, Player, Column/Row, Right/Up, Ahead),
        run(Columns, Player, Column/Row, (-Right)/(-Up), Behind),
        Ahead + 1 + Behind >= 4
    ->  worth(Player, 1000, Score)
    ;   forall(member(Each, Columns), length(Each, 6)),
        Score = 0
    ).

% So many of Player's discs follow a square in one direction.
run(Columns, Player, Column/Row, Right/Up, Count) :-
    NextColumn is Column + Right,
    NextRow is Row + Up,
    (   disc(Columns, NextColumn, NextRow, Player)
    ->  run(Columns, Player, NextColumn/NextRow, Right/Up, Further),
        Count is Further + 1
    ;   Count = 0
    ).

disc(Columns, Column, Row, Player) :-
    nth1(Column, Columns, Discs),
    nth1(Row, Discs, Player).

worth(x, Points, Points).
worth(o, Points, Score) :- Score is -Points.

% A disc is worth more the nearer it is to the middle, where most lines pass.
outlook(game(_, _, Columns), Score) :-
    aggregate_all(sum(Each),
                  ( disc(Columns, Column, Row, Player),
                    Points is 4 - abs(Column - 4) + min(Row, 7 - Row),
                    worth(Player, Points, Each)
                  ),
                  Score).

% `resolvent trace` draws positions with this.
portray(game(_, _, Columns)) :-
    forall(member(Row, [6, 5, 4, 3, 2, 1]),
           ( findall(Mark, mark(Columns, Row, Mark), Marks),
             atomic_list_concat(Marks, ' ', Line),
             writeln(Line)
           )).

mark(Columns, Row, Mark) :-
    member(Discs, Columns),
    (   nth1(Row, Discs, Disc)
    ->  Mark = Disc
    ;   Mark = '.'
    ).

% Looking one move ahead, x misses the threat. With two, it blocks.
?- member(Depth, [1, 2]), best_move(threat, Depth, Column, Score).
%@ Depth = 1, Column = 4, Score = 4 ;
%@ Depth = 2, Column = 6, Score = -3.

% Three moves ahead, x sees that it has a win.
?- best_move(trap, 3, Column, Score).
%@ Column = 5, Score = 1000.

?- best_move(empty, 6, Column, Score).
%@ Column = 4, Score = 0.
