% Directed graphs.
dag(G) :- vertices_edges_to_ugraph([e], [a-b, a-c, b-d, c-d, f-c], G).
ring([1-[2], 2-[3], 3-[1], 4-[1]]).

case(build, G, dag(G)).
case(parts, V-E, (dag(G), vertices(G, V), edges(G, E))).
case(neighbours, N, (dag(G), member(V, [a, z]), neighbours(V, G, N))).
case(add, H, (ring(G), add_edges(G, [4-5, 1-2], G1), add_vertices(G1, [0, 2], H))).
case(del_vertices, H, (ring(G), del_vertices(G, [1], H))).
case(del_edges, H, (ring(G), del_edges(G, [1-2, 7-8], H))).
case(transpose, H, (ring(G), transpose_ugraph(G, H))).
case(complement, H, (ring(G), complement(G, H))).
case(compose, H, compose([1-[2], 2-[3]], [2-[4], 3-[1, 2, 4]], H)).
case(closure, H, ((dag(G) ; ring(G)), transitive_closure(G, H))).
case(reachable, L, (dag(G), member(V, [f, z]), reachable(V, G, L))).
case(top_sort, L, ((dag(G) ; ring(G)), top_sort(G, L))).
case(layers, L, ugraph_layers([1-[5], 2-[4], 3-[4, 6], 4-[], 5-[], 6-[]], L)).
case(connect, S-H, (ring(G), connect_ugraph(G, S, H))).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true),
             numbervars(R, 0, _),
             format("~w: ~q~n", [Name, R]) )).
