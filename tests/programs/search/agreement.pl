% On seeded random problems the algorithms agree, and a search survives what its callbacks do.
:- use_module(library(search)).
:- use_module(library(game)).

random_graph(Edges) :-
    findall(edge(From, To, Cost), ( between(1, 7, From), between(1, 7, To), maybe(0.3), random_between(0, 5, Cost) ), Edges).

move(Edges, From, To, Cost) :- member(edge(From, To, Cost), Edges).
next(Edges, From, To) :- move(Edges, From, To, _).

% The reference: every path without a loop.
path_cost(_, 7, _, 0, 0) :- !.
path_cost(Edges, From, Seen, Cost, Steps) :-
    move(Edges, From, To, Step), \+ memberchk(To, Seen),
    path_cost(Edges, To, [To|Seen], Rest, More), Cost is Step + Rest, Steps is More + 1.

least(Template, Goal, Least) :- ( aggregate_all(min(Template), Goal, Own) -> Least = Own ; Least = none ).
first(Template, Goal, First) :- ( call(Goal) -> First = Template ; First = none ).

% Admissible, and mostly inconsistent.
estimates(Edges, Estimates) :-
    findall(Estimate, ( between(1, 7, Node), least(C, path_cost(Edges, Node, [Node], C, _), True),
                        ( True == none -> Estimate = 9 ; random_between(0, True, Estimate) ) ), Estimates).
guess(Estimates, Node, Estimate) :- nth1(Node, Estimates, Estimate).

steps(Search, Edges, Steps) :- call(Search, next(Edges), 1, ==(7), [_|Rest]), length(Rest, Steps).

graph_agrees :-
    random_graph(Edges), estimates(Edges, Estimates),
    least(C, path_cost(Edges, 1, [1], C, _), Cheapest),
    first(D, dijkstra(move(Edges), 1, ==(7), _, D), Cheapest),
    first(A, astar(move(Edges), guess(Estimates), 1, ==(7), _, A), Cheapest),
    first(I, idastar(move(Edges), guess(Estimates), 1, ==(7), _, I), Cheapest),
    findall(S, path_cost(Edges, 1, [1], _, S), Lengths),
    findall(S, steps(dfs, Edges, S), Lengths),
    msort(Lengths, Sorted), findall(S, steps(iddfs, Edges, S), Sorted),
    least(S, member(S, Lengths), Shortest), first(B, steps(bfs, Edges, B), Shortest),
    forall(member(Check, [path, global]), options_agree(Edges, Estimates, [loop_check(Check)], 7)),
    forall(member(Check, [path, global, none]), options_agree(Edges, Estimates, [loop_check(Check), max_depth(3)], 3)),
    check_heuristic(move(Edges), guess(Estimates), 1, ==(7), Verdict),
    Verdict \= inadmissible(_, _, _).

% Whatever the loop check, each search finds the best of the paths that are short enough.
options_agree(Edges, Estimates, Options, MaxSteps) :-
    findall(C-S, ( path_cost(Edges, 1, [1], C, S), S =< MaxSteps ), Paths),
    least(C, member(C-_, Paths), Cheapest),
    least(S, member(_-S, Paths), Shortest),
    forall(member(Search, [astar, idastar]),
           first(Cost, call(Search, move(Edges), guess(Estimates), 1, ==(7), _, Cost, Options), Cheapest)),
    forall(member(Search, [bfs, iddfs]),
           first(N, ( call(Search, next(Edges), 1, ==(7), [_|Rest], Options), length(Rest, N) ), Shortest)),
    ( dfs(next(Edges), 1, ==(7), _, Options) -> Paths \== [] ; Paths == [] ),
    ( greedy(move(Edges), guess(Estimates), 1, ==(7), _, _, Options) -> Paths \== [] ; Paths == [] ).

random_tree(Depth, Tree) :-
    (   ( Depth =:= 0 ; maybe(0.15) )
    ->  random_between(-4, 4, Tree)
    ;   random_between(1, 3, Width), length(Tree, Width), Lower is Depth - 1, maplist(random_tree(Lower), Tree)
    ).

branch(Tree, Number, Child) :- nth1(Number, Tree, Child).
leaf(Value, Value) :- integer(Value).
by_width(Tree, Player) :- ( Tree = [_, _] -> Player = min ; Player = max ).

% Taking one to three of N matches. Whoever takes the last one wins.
take(Player-N, Taken, Other-Left) :- select(Player, [max, min], [Other]), between(1, 3, Taken), Left is N - Taken, Left >= 0.
won(max-0, -1).
won(min-0, 1).

tree_agrees :-
    random_tree(5, Tree), random_member(Player, [max, min]),
    minimax(branch, leaf, Tree, Score, Moves, [player(Player), visited(All)]),
    alphabeta(branch, leaf, Tree, Score, Moves, [player(Player), visited(Some)]),
    Some =< All,
    forall(member(Search, [minimax, alphabeta]), call(Search, branch, leaf, Tree, Score, Moves, [player(Player), table(true)])),
    alphabeta(branch, leaf, Tree, Score, _, [player(Player), time_limit(600), estimate(length), table(true)]),
    Shallow = [depth(2), estimate(length), turn(by_width)],
    minimax(branch, leaf, Tree, Rough, Line, Shallow),
    alphabeta(branch, leaf, Tree, Rough, Line, [table(true)|Shallow]),
    alphabeta(branch, leaf, Tree, Rough, _, [time_limit(600)|Shallow]),
    foldl([Number, Node, Child]>>branch(Node, Number, Child), Moves, Tree, Score).

up(N, M) :- N < 20, garbage_collect, member(Step, [1, 3]), M is N + Step.
by_inner_search(N, M) :- M is N + 5, once(bfs(up, N, ==(M), _)).

show(Name, Result, Goal) :- catch(( Goal -> Shown = Result ; Shown = no ), error(Shown, _), true), format("~w: ~q~n", [Name, Shown]).

main :-
    set_random(seed(1)),
    show(graphs, agree, forall(between(1, 300, _), graph_agrees)),
    show(trees, agree, forall(between(1, 300, _), tree_agrees)),
    show(transpositions, Score-First, alphabeta(take, won, max-102, Score, [First|_], [table(true)])),
    show(out_of_time, Guess, alphabeta(take, won, max-1000, Guess, [_|_], [time_limit(0.05), estimate([_, 0]>>true)])),
    show(nested, P1, dfs(by_inner_search, 0, ==(15), P1)),
    show(variants, P2, bfs([f(_), f(_)]>>true, f(_), ==(g), P2)),
    show(boxed_states, P3, bfs([S-N, "b"-M]>>(string(S), M is N * 1.0e10), "a"-1, [_-X]>>(X > 1.0e15), P3)),
    show(negative_step, P4, dijkstra([_, b, -1]>>true, a, ==(b), P4, _)),
    show(failing_heuristic, P5, astar([_, b, 1]>>true, [_, _]>>fail, a, ==(b), P5, _)),
    show(misspelt_option, P6, bfs(up, 0, ==(1), P6, [save(integer)])).
