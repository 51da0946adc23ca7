% Tic-tac-toe, played perfectly by minimax and by alpha-beta.
%
% A position is Player-Board: who is to move, and the nine squares, each x, o
% or e for empty. A move is named by the number of its square:
%
%     1 2 3
%     4 5 6
%     7 8 9
%
% x plays for a high score and o for a low one. Minimax looks at every way that
% the game can go on. Alpha-beta finds the same score and the same moves, but
% skips the lines of play that cannot change them.

:- use_module(library(game)).

position(empty,     x-[e,e,e, e,e,e, e,e,e]).
position(corner,    o-[x,e,e, e,e,e, e,e,e]).
position(bad_reply, x-[x,o,e, e,e,e, e,e,e]).
position(ending,    x-[x,o,x, e,o,e, e,x,o]).

% Search is minimax or alphabeta. Moves is the best play for both sides, and
% Visited counts the positions that the search looked at.
best_play(Search, Name, Score, Moves, Visited) :-
    position(Name, Player-Board),
    aim(Player, Aim),
    call(Search, move, score, Player-Board, Score, Moves,
         [player(Aim), visited(Visited)]).

aim(x, max).
aim(o, min).

opponent(x, o).
opponent(o, x).

move(Player-Board, Square, Opponent-Next) :-
    opponent(Player, Opponent),
    mark(Board, Player, 1, Square, Next).

mark([e|Rest], Player, Square, Square, [Player|Rest]).
mark([Mark|Rest], Player, Here, Square, [Mark|Marked]) :-
    Further is Here + 1,
    mark(Rest, Player, Further, Square, Marked).

% Only a finished game has a score.
score(_-Board, Score) :-
    (   line(x, Board)
    ->  Score = 1
    ;   line(o, Board)
    ->  Score = -1
    ;   \+ memberchk(e, Board),
        Score = 0
    ).

line(P, [P,P,P, _,_,_, _,_,_]).
line(P, [_,_,_, P,P,P, _,_,_]).
line(P, [_,_,_, _,_,_, P,P,P]).
line(P, [P,_,_, P,_,_, P,_,_]).
line(P, [_,P,_, _,P,_, _,P,_]).
line(P, [_,_,P, _,_,P, _,_,P]).
line(P, [P,_,_, _,P,_, _,_,P]).
line(P, [_,_,P, _,P,_, P,_,_]).

% `resolvent trace` draws positions with this.
portray(_-Board) :-
    length(Board, 9),
    maplist(symbol, Board, Symbols),
    format('~w ~w ~w~n~w ~w ~w~n~w ~w ~w', Symbols).

symbol(x, x).
symbol(o, o).
symbol(e, '.').

% With best play the game is a draw. Minimax would visit 549,946 positions here.
?- best_play(alphabeta, empty, Score, Moves, Visited).
%@ Score = 0, Moves = [1,5,2,3,7,4,6,8,9], Visited = 18297.

% The same answer twice, for very different amounts of work.
?- member(Search, [minimax, alphabeta]),
   best_play(Search, corner, Score, Moves, Visited).
%@ Search = minimax, Score = 0, Moves = [5,2,3,7,4,6,8,9], Visited = 59705 ;
%@ Search = alphabeta, Score = 0, Moves = [5,2,3,7,4,6,8,9], Visited = 2338.

% After this reply to a corner opening, x can force a win.
?- best_play(alphabeta, bad_reply, Score, Moves, _).
%@ Score = 1, Moves = [4,3,5,6,7].
