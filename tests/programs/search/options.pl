% Counts, limits, weights and the verdicts on heuristics, on a map small enough to work out by hand.
:- use_module(library(search)).

road(s, a, 1). road(s, b, 2). road(a, c, 1). road(b, c, 2). road(c, g, 4). road(b, g, 9).
next(From, To) :- road(From, To, _).

guess(Table, State, Estimate) :- memberchk(State-Estimate, Table).
exact([s-6, a-5, b-6, c-4, g-0]).
uneven([s-0, a-5, b-0, c-0, g-0]).
boastful([s-0, a-7, b-1, c-4, g-0]).

show(Name, Result, Goal) :- catch(( Goal -> Shown = Result ; Shown = no ), error(Shown, _), true), format("~w: ~q~n", [Name, Shown]).

main :-
    exact(Exact), uneven(Uneven), boastful(Boastful),
    show(dijkstra, E1/G1, dijkstra(road, s, ==(g), _, _, [expanded(E1), generated(G1)])),
    show(astar, E2/G2, astar(road, guess(Exact), s, ==(g), _, _, [expanded(E2), generated(G2)])),
    show(dfs, E3/G3, dfs(next, s, ==(g), _, [expanded(E3), generated(G3)])),
    show(enough, P1, bfs(next, s, ==(g), P1, [max_expanded(4)])),
    show(too_many, P2, bfs(next, s, ==(g), P2, [max_expanded(3)])),
    show(shallow, P3-C3, dijkstra(road, s, ==(g), P3, C3, [max_depth(2)])),
    show(every_way, P4, findall(P, bfs(next, s, ==(g), P, [loop_check(none)]), P4)),
    show(greedy, P5-C5, greedy(road, guess(Boastful), s, ==(g), P5, C5)),
    show(weighted, P6-C6, astar(road, guess(Uneven), s, ==(g), P6, C6, [weight(3)])),
    forall(member(Table, [Exact, Uneven, Boastful]), show(verdict, V, check_heuristic(road, guess(Table), s, ==(g), V))).
