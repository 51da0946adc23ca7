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
%  The options are player(max or min), turn(Who), depth(N) or time_limit(Seconds) with estimate(Eval),
%  table(true) and visited(Count).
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
    maplist(check_option(Method), Options),
    option(player(First), Options, max),
    option(depth(Depth), Options, unlimited),
    closure_option(estimate, Options, Module, Given),
    ( '$watch_game'(Method) -> Watch = watched ; Watch = none ),
    ( Watch == watched, Given \== none -> Estimate = noted(Given) ; Estimate = Given ),
    closure_option(turn, Options, Module, Turn),
    window(Method, Options, Alpha, Beta),
    Game = game(Move, Value, Estimate, Turn, Memory, horizon(unseen), Watch),
    '$pause_trace'(Paused),
    player(Turn, State, First, Player),
    Root = root(Game, State, Player, Alpha, Beta),
    (   option(time_limit(Seconds), Options)
    ->  get_time(Start),
        End is Start + Seconds,
        with_memory(Options, Memory, deepen(Root, Depth, End, Best, Visited))
    ;   option(table(true), Options)
    ->  with_memory(Options, Memory, round(Root, Depth, Best, 0, Visited))
    ;   Memory = none,
        round(Root, Depth, Best, 0, Visited)
    ),
    '$resume_trace'(Paused),
    option(visited(Visited), Options, _),
    Best = Score-Moves.

check_option(Method, Option) :-
    must_be(nonvar, Option),
    ( is_option(Option), Method-Option \= whole_tree-window(_, _) -> true ; domain_error(game_option, Option) ).

is_option(player(Player)) :- must_be(oneof([max, min]), Player).
is_option(turn(_)).
is_option(depth(Depth)) :- must_be(nonneg, Depth).
is_option(estimate(_)).
is_option(window(_, _)).
is_option(table(Wanted)) :- must_be(boolean, Wanted).
is_option(time_limit(Seconds)) :- must_be(number, Seconds).
is_option(visited(_)).

closure_option(Name, Options, Module, Closure) :-
    Option =.. [Name, Own],
    ( memberchk(Option, Options) -> Closure = Module:Own ; Closure = none ).

% A bound is a number, `open` while there is none yet, or `never` if nothing is to be pruned.
window(whole_tree, _, never, never).
window(pruning, Options, Alpha, Beta) :-
    (   memberchk(window(Worst, Best), Options)
    ->  Alpha is Worst, Beta is Best
    ;   Alpha = open, Beta = open
    ).

player(Turn, State, InTurn, Player) :-
    (   Turn == none
    ->  Player = InTurn
    ;   call(Turn, State, Player)
    ->  must_be(oneof([max, min]), Player)
    ;   Player = InTurn
    ).

% The store numbers the positions, and the table holds what is known of each number. Without
% table(true), that serves only to try the best move of the round before first.
with_memory(Options, memory(Store, Table, Reuse), Search) :-
    option(table(Reuse), Options, false),
    ht_new(Table),
    setup_call_cleanup('$open_store'(global, _, _, Store), once(Search), '$close_store'(Store)).

round(root(Game, State, Player, Alpha, Beta), Depth, Score-Line, Visited0, Visited) :-
    (   arg(7, Game, none)
    ->  visit(Game, State, Player, Depth, Alpha, Beta, Score, Line, Visited0, Visited)
    ;   visit_watched(_, Game, State, Player, Depth, Alpha, Beta, Score, Line, Visited0, Visited)
    ).

% The first round always ends, so that there is a move to give.
deepen(Root, Limit, End, Best, Visited) :-
    ( Limit == 0 -> Depth = 0 ; Depth = 1 ),
    round(Root, Depth, Best0, 0, Visited0),
    deepen(Root, Depth, Limit, End, Best0, Best, Visited0, Visited).

deepen(Root, Depth, Limit, End, Best0, Best, Visited0, Visited) :-
    Root = root(game(_, _, _, _, _, Horizon, _), _, _, _, _),
    Deeper is Depth + 1,
    (   Depth \== Limit,
        arg(1, Horizon, seen),
        setarg(1, Horizon, unseen),
        before(End, round(Root, Deeper, Best1, Visited0, Visited1))
    ->  deepen(Root, Deeper, Limit, End, Best1, Best, Visited1, Visited)
    ;   Best = Best0, Visited = Visited0
    ).

% Fails if the time is up first.
before(End, Goal) :-
    get_time(Now),
    Now < End,
    catch(( '$limit_time'(End - Now, out_of_time(End), Outer), Goal, '$lift_limits'(Outer) ), out_of_time(End), fail).

visit(Game, State, Player, Depth, Alpha, Beta, Score, Line, Visited0, Visited) :-
    Game = game(_, Value, Estimate, _, Memory, Horizon, _),
    Visited1 is Visited0 + 1,
    (   call(Value, State, Own)
    ->  Score is Own, Line = [], Visited = Visited1
    ;   Depth == 0,
        estimate(Estimate, State, Own)
    ->  setarg(1, Horizon, seen),
        Score is Own, Line = [], Visited = Visited1
    ;   Memory == none
    ->  children(Game, State, Children),
        choose_among(Children, Game, Player, Depth, Alpha, Beta, Score-Line, Visited1, Visited)
    ;   visit_remembering(Game, State, Player, Depth, Alpha, Beta, Score-Line, Visited1, Visited)
    ).

% These two tell the tracer what the search does.
visit_watched(Name, Game, State, Player, Depth, Alpha, Beta, Score, Line, Visited0, Visited) :-
    '$enter_position'(Name, State, Player, Alpha-Beta),
    visit(Game, State, Player, Depth, Alpha, Beta, Score, Line, Visited0, Visited),
    '$leave_position'(Score, Line).

noted(Estimate, State, Value) :- call(Estimate, State, Value), '$note_estimated'.

% A state that cannot be estimated is searched further.
estimate(Estimate, State, Value) :-
    (   Estimate == none
    ->  throw(error(existence_error(option, estimate(_)), context(_, 'a search that stops early needs one')))
    ;   call(Estimate, State, Value)
    ).

children(game(Move, _, _, _, _, _, _), State, Children) :-
    findall(Name-Next, call(Move, State, Name, Next), Children),
    ( Children == [] -> existence_error(move_or_value, State) ; true ).

% A result is used again only at the depth that it was found for, so the table changes no score.
visit_remembering(Game, State, Player, Depth, Alpha, Beta, Best, Visited0, Visited) :-
    Game = game(_, _, _, _, memory(Store, Table, Reuse), Horizon, _),
    '$state_number'(Store, Player-State, Number),
    ( ht_get(Table, Number, Entry) -> true ; Entry = none ),
    (   Reuse == true,
        Entry = entry(Depth, OldAlpha, OldBeta, Score-Line, Seen),
        settles(Score, OldAlpha, OldBeta, Alpha, Beta)
    ->  Best = Score-Line, Visited = Visited0
    ;   children(Game, State, Children),
        ( Entry = entry(Earlier, _, _, _-[Name|_], _), Earlier @< Depth -> move_first(Name, Children, Ordered) ; Ordered = Children ),
        arg(1, Horizon, Before),
        setarg(1, Horizon, unseen),
        choose_among(Ordered, Game, Player, Depth, Alpha, Beta, Best, Visited0, Visited),
        arg(1, Horizon, Seen),
        setarg(1, Horizon, Before),
        ht_put(Table, Number, entry(Depth, Alpha, Beta, Best, Seen))
    ),
    ( Seen == seen -> setarg(1, Horizon, seen) ; true ).

% A score outside the window that it was found in is only a bound.
settles(Score, OldAlpha, OldBeta, Alpha, Beta) :-
    (   number(OldAlpha), Score =< OldAlpha
    ->  number(Alpha), Score =< Alpha
    ;   number(OldBeta), Score >= OldBeta
    ->  number(Beta), Score >= Beta
    ;   true
    ).

move_first(Name, Children, Ordered) :-
    ( select(Own-State, Children, Others), Own == Name -> Ordered = [Own-State|Others] ; Ordered = Children ).

choose_among(Children, Game, Player, Depth, Alpha, Beta, Best, Visited0, Visited) :-
    ( integer(Depth), Depth > 0 -> Left is Depth - 1 ; Left = Depth ),
    choose(Children, Game, Player, Left, Alpha, Beta, none, Best, Visited0, Visited).

choose([], _, _, _, _, _, Best, Best, Visited, Visited).
choose([Name-State|Children], Game, Player, Depth, Alpha0, Beta0, Best0, Best, Visited0, Visited) :-
    Game = game(_, _, _, Turn, _, _, Watch),
    ( Player == max -> InTurn = min ; InTurn = max ),
    player(Turn, State, InTurn, Next),
    (   Watch == none
    ->  visit(Game, State, Next, Depth, Alpha0, Beta0, Score, Line, Visited0, Visited1)
    ;   visit_watched(Name, Game, State, Next, Depth, Alpha0, Beta0, Score, Line, Visited0, Visited1)
    ),
    better(Best0, Player, Score, [Name|Line], Best1),
    (   narrow(Player, Score, Alpha0, Beta0, Alpha, Beta)
    ->  choose(Children, Game, Player, Depth, Alpha, Beta, Best1, Best, Visited1, Visited)
    ;   ( Watch == none -> true ; '$note_pruned'(Children, InTurn) ),
        Best = Best1, Visited = Visited1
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
