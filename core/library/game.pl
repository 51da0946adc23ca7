% Search in games for two players.
%
% call(Move, State, Name, Next) gives the legal moves on backtracking, and call(Value, State, V)
% succeeds just for finished states, with their value for the maximiser.
:- module(game, [minimax/5, minimax/6, alphabeta/5, alphabeta/6]).

:- meta_predicate
    minimax(3, 2, +, -, -), minimax(3, 2, +, -, -, :),
    alphabeta(3, 2, +, -, -), alphabeta(3, 2, +, -, -, :).

%! minimax(:Move, :Value, +State, -Score, -Moves)
%! minimax(:Move, :Value, +State, -Score, -Moves, :Options)
%  Score is the value of State if both sides play their best, and Moves names that line of play.
%  The options are player(max or min), depth(N) with estimate(Eval), and visited(Count).
minimax(Move, Value, State, Score, Moves) :- minimax(Move, Value, State, Score, Moves, []).
minimax(Move, Value, State, Score, Moves, Options) :-
    play(whole_tree, Move, Value, State, Score, Moves, Options).

%! alphabeta(:Move, :Value, +State, -Score, -Moves)
%! alphabeta(:Move, :Value, +State, -Score, -Moves, :Options)
%  Like minimax/5,6, but skips the moves that cannot change the result.
%  The option window(Worst, Best) gives the first alpha and beta.
alphabeta(Move, Value, State, Score, Moves) :- alphabeta(Move, Value, State, Score, Moves, []).
alphabeta(Move, Value, State, Score, Moves, Options) :-
    play(pruning, Move, Value, State, Score, Moves, Options).

play(Method, Move, Value, State, Score, Moves, Qualified) :-
    strip_module(Qualified, Module, Options),
    must_be(list, Options),
    maplist(check_option, Options),
    option(player(Player), Options, max),
    option(depth(Depth), Options, -1),
    option(estimate(Estimate), Options, none),
    window(Method, Options, Alpha, Beta),
    '$pause_record'(Room),
    visit(game(Move, Value, Module:Estimate), State, Player, Depth, Alpha, Beta, Found, Line, 0, Visited),
    '$resume_record'(Room),
    option(visited(Visited), Options, _),
    Score = Found,
    Moves = Line.

check_option(Option) :-
    must_be(nonvar, Option),
    ( is_option(Option) -> true ; domain_error(game_option, Option) ).

is_option(player(Player)) :- must_be(oneof([max, min]), Player).
is_option(estimate(_)).
is_option(visited(_)).
is_option(window(_, _)).
is_option(depth(Depth)) :- must_be(nonneg, Depth).

% A bound is a number, `open` while there is none yet, or `never` if nothing is to be pruned.
window(whole_tree, _, never, never).
window(pruning, Options, Alpha, Beta) :-
    (   memberchk(window(Worst, Best), Options)
    ->  Alpha is Worst, Beta is Best
    ;   Alpha = open, Beta = open
    ).

visit(Game, State, Player, Depth, Alpha, Beta, Score, Line, Visited0, Visited) :-
    Game = game(Move, Value, Estimate),
    Visited1 is Visited0 + 1,
    (   (   call(Value, State, Own)
        ;   Depth =:= 0,
            estimate(Estimate, State, Own)
        )
    ->  Score is Own, Line = [], Visited = Visited1
    ;   findall(Name-Next, call(Move, State, Name, Next), Children),
        ( Children == [] -> existence_error(move_or_value, State) ; true ),
        Left is Depth - 1,
        choose(Children, Game, Player, Left, Alpha, Beta, none, Score-Line, Visited1, Visited)
    ).

% A state that cannot be estimated is searched further.
estimate(Estimate, State, Value) :-
    (   Estimate = _:none
    ->  throw(error(existence_error(option, estimate(_)), context(_, 'a search with depth(N) needs one')))
    ;   call(Estimate, State, Value)
    ).

choose([], _, _, _, _, _, Best, Best, Visited, Visited).
choose([Name-State|Children], Game, Player, Depth, Alpha0, Beta0, Best0, Best, Visited0, Visited) :-
    ( Player == max -> Other = min ; Other = max ),
    visit(Game, State, Other, Depth, Alpha0, Beta0, Score, Line, Visited0, Visited1),
    better(Best0, Player, Score, [Name|Line], Best1),
    (   narrow(Player, Score, Alpha0, Beta0, Alpha, Beta)
    ->  choose(Children, Game, Player, Depth, Alpha, Beta, Best1, Best, Visited1, Visited)
    ;   Best = Best1, Visited = Visited1
    ).

% Of equal moves the first is kept.
better(none, _, Score, Line, Score-Line).
better(Kept-KeptLine, Player, Score, Line, Best) :-
    (   ( Player == max, Score > Kept ; Player == min, Score < Kept )
    ->  Best = Score-Line
    ;   Best = Kept-KeptLine
    ).

% Fails if the opponent would never let the game come here.
narrow(max, Score, Alpha0, Beta, Alpha, Beta) :-
    \+ ( number(Beta), Score >= Beta ),
    ( ( Alpha0 == open ; number(Alpha0), Score > Alpha0 ) -> Alpha = Score ; Alpha = Alpha0 ).
narrow(min, Score, Alpha, Beta0, Alpha, Beta) :-
    \+ ( number(Alpha), Score =< Alpha ),
    ( ( Beta0 == open ; number(Beta0), Score < Beta0 ) -> Beta = Score ; Beta = Beta0 ).
