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
    ( '$watch_game'(Method) -> Tracing = traced ; Tracing = none ),
    ( Tracing == traced, Given \== none -> Estimate = traced_estimate(Given) ; Estimate = Given ),
    closure_option(turn, Options, Module, Turn),
    window(Method, Options, Alpha, Beta),
    Game = game(Move, Value, Estimate, Turn, Cache, horizon(unseen), Tracing),
    '$pause_trace'(Paused),
    player(Turn, State, First, Player),
    Root = root(Game, State, Player, Alpha, Beta),
    (   option(time_limit(Seconds), Options)
    ->  get_time(Start),
        End is Start + Seconds,
        with_transposition_table(Options, Cache, deepen(Root, Depth, End, Best, Visited))
    ;   option(table(true), Options)
    ->  with_transposition_table(Options, Cache, round(Root, Depth, Best, 0, Visited))
    ;   Cache = none,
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

% The native store numbers the positions, and Table holds what is known of each number. Without
% table(true), Table serves only for move ordering: the previous round's best move is tried first.
with_transposition_table(Options, cache(Store, Table, Reuse), Search) :-
    option(table(Reuse), Options, false),
    ht_new(Table),
    setup_call_cleanup('$open_store'(global, _, _, Store), once(Search), '$close_store'(Store)).

round(root(Game, State, Player, Alpha, Beta), Depth, Score-Line, Visited0, Visited) :-
    (   arg(7, Game, none)
    ->  visit(Game, State, Player, Depth, Alpha, Beta, Score, Line, Visited0, Visited)
    ;   visit_traced(_, Game, State, Player, Depth, Alpha, Beta, Score, Line, Visited0, Visited)
    ).

% Iterative deepening until the time End. The first round has no time limit, so that there is a move
% to give. Horizon is horizon(seen) if a round had to estimate a state, so that a deeper one may
% differ.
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
        call_before(End, round(Root, Deeper, Best1, Visited0, Visited1))
    ->  deepen(Root, Deeper, Limit, End, Best1, Best, Visited1, Visited)
    ;   Best = Best0, Visited = Visited0
    ).

% Runs Goal, and fails if the time End comes before it has finished.
call_before(End, Goal) :-
    get_time(Now),
    Now < End,
    catch(( '$limit_time'(End - Now, out_of_time(End), Outer), Goal, '$lift_limits'(Outer) ), out_of_time(End), fail).

visit(Game, State, Player, Depth, Alpha, Beta, Score, Line, Visited0, Visited) :-
    arg(2, Game, Value),
    Visited1 is Visited0 + 1,
    (   call(Value, State, Own)
    ->  Score is Own, Line = [], Visited = Visited1
    ;   Depth \== 0
    ->  expand(Game, State, Player, Depth, Alpha, Beta, Score-Line, Visited1, Visited)
    ;   Game = game(_, _, Estimate, _, _, Horizon, _),
        estimate(Estimate, State, Own)
    ->  setarg(1, Horizon, seen),
        Score is Own, Line = [], Visited = Visited1
    ;   expand(Game, State, Player, Depth, Alpha, Beta, Score-Line, Visited1, Visited)
    ).

expand(Game, State, Player, Depth, Alpha, Beta, Best, Visited0, Visited) :-
    arg(5, Game, Cache),
    (   Cache == none
    ->  children(Game, State, Children),
        choose_among(Children, Game, Player, Depth, Alpha, Beta, Best, Visited0, Visited)
    ;   visit_with_table(Game, State, Player, Depth, Alpha, Beta, Best, Visited0, Visited)
    ).

% The next two predicates report positions and estimates to the tracer.
visit_traced(Name, Game, State, Player, Depth, Alpha, Beta, Score, Line, Visited0, Visited) :-
    '$enter_position'(Name, State, Player, Alpha-Beta),
    visit(Game, State, Player, Depth, Alpha, Beta, Score, Line, Visited0, Visited),
    '$leave_position'(Score, Line).

traced_estimate(Estimate, State, Value) :- call(Estimate, State, Value), '$note_estimated'.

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
visit_with_table(Game, State, Player, Depth, Alpha, Beta, Best, Visited0, Visited) :-
    Game = game(_, _, _, _, cache(Store, Table, Reuse), Horizon, _),
    '$state_number'(Store, Player-State, Number),
    ( ht_get(Table, Number, Entry) -> true ; Entry = none ),
    (   Reuse == true,
        Entry = entry(Depth, OldAlpha, OldBeta, Score-Line, Seen),
        is_conclusive(Score, OldAlpha, OldBeta, Alpha, Beta)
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
is_conclusive(Score, OldAlpha, OldBeta, Alpha, Beta) :-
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
    choose(Children, Game, Player, Left, Alpha, Beta, none, [], Best, Visited0, Visited).

% Kept is the best score so far, or `none`. Of equal moves the first is kept. A better one narrows the
% window, or ends the choice because the opponent would avoid this position.
choose([], _, _, _, _, _, Kept, KeptLine, Kept-KeptLine, Visited, Visited).
choose([Name-State|Children], Game, Player, Depth, Alpha, Beta, Kept, KeptLine, Best, Visited0, Visited) :-
    Game = game(_, _, _, Turn, _, _, Tracing),
    ( Player == max -> InTurn = min ; InTurn = max ),
    (   Turn == none, Tracing == none
    ->  visit(Game, State, InTurn, Depth, Alpha, Beta, Score, Line, Visited0, Visited1)
    ;   visit_child(Name, Game, State, InTurn, Depth, Alpha, Beta, Score, Line, Visited0, Visited1)
    ),
    (   Kept \== none, \+ ( Player == max, Score > Kept ; Player == min, Score < Kept )
    ->  choose(Children, Game, Player, Depth, Alpha, Beta, Kept, KeptLine, Best, Visited1, Visited)
    ;   Player == max, \+ ( number(Beta), Score >= Beta )
    ->  ( ( Alpha == open ; number(Alpha), Score > Alpha ) -> Raised = Score ; Raised = Alpha ),
        choose(Children, Game, Player, Depth, Raised, Beta, Score, [Name|Line], Best, Visited1, Visited)
    ;   Player == min, \+ ( number(Alpha), Score =< Alpha )
    ->  ( ( Beta == open ; number(Beta), Score < Beta ) -> Lowered = Score ; Lowered = Beta ),
        choose(Children, Game, Player, Depth, Alpha, Lowered, Score, [Name|Line], Best, Visited1, Visited)
    ;   note_pruned(Game, Player, Children),
        Best = Score-[Name|Line], Visited = Visited1
    ).

visit_child(Name, Game, State, InTurn, Depth, Alpha, Beta, Score, Line, Visited0, Visited) :-
    Game = game(_, _, _, Turn, _, _, Tracing),
    player(Turn, State, InTurn, Player),
    (   Tracing == none
    ->  visit(Game, State, Player, Depth, Alpha, Beta, Score, Line, Visited0, Visited)
    ;   visit_traced(Name, Game, State, Player, Depth, Alpha, Beta, Score, Line, Visited0, Visited)
    ).

note_pruned(game(_, _, _, _, _, _, Tracing), Player, Children) :-
    (   Tracing == none
    ->  true
    ;   ( Player == max -> InTurn = min ; InTurn = max ),
        '$note_pruned'(Children, InTurn)
    ).
