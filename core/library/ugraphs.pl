% Directed graphs without weights.
%
% A graph is a list of Vertex-Neighbours in the order of the vertices, where Neighbours is an ordered
% set. An edge is written From-To.
:- module(ugraphs,
          [ add_edges/3, add_vertices/3, complement/2, compose/3, connect_ugraph/3,
            del_edges/3, del_vertices/3, edges/2, neighbors/3, neighbours/3,
            reachable/3, top_sort/2, transitive_closure/2, transpose_ugraph/2,
            ugraph_layers/2, ugraph_union/3, vertices/2, vertices_edges_to_ugraph/3
          ]).

%! vertices_edges_to_ugraph(+Vertices, +Edges, -Graph)
%  Graph has these vertices, these edges From-To, and the vertices at their ends.
vertices_edges_to_ugraph(Vertices, Edges, Graph) :-
    sort(Edges, EdgeSet),
    pairs_keys_values(EdgeSet, Sources, Targets),
    append([Vertices, Sources, Targets], All),
    sort(All, VertexSet),
    gather_(VertexSet, EdgeSet, Graph).

gather_([], _, []).
gather_([Vertex|Vertices], Edges0, [Vertex-Targets|Graph]) :-
    leaving_(Edges0, Vertex, Targets, Edges),
    gather_(Vertices, Edges, Graph).

leaving_(Edges0, Vertex, Targets, Edges) :-
    (   Edges0 = [From-To|Edges1], From == Vertex
    ->  Targets = [To|More],
        leaving_(Edges1, Vertex, More, Edges)
    ;   Targets = [],
        Edges = Edges0
    ).

%! vertices(+Graph, -Vertices)
%  Vertices are those of Graph, in order.
vertices(Graph, Vertices) :- pairs_keys(Graph, Vertices).

%! edges(+Graph, -Edges)
%  Edges has From-To for each edge of Graph, in order.
edges(Graph, Edges) :- edges_(Graph, Edges, []).

edges_([]) --> [].
edges_([From-Targets|Graph]) --> edges_from_(Targets, From), edges_(Graph).

edges_from_([], _) --> [].
edges_from_([To|Targets], From) --> [From-To], edges_from_(Targets, From).

%! neighbours(+Vertex, +Graph, -Neighbours)
%! neighbors(+Vertex, +Graph, -Neighbours)
%  Neighbours are the vertices that the edges from Vertex lead to.
neighbours(Vertex, [Other-Targets|Graph], Neighbours) :-
    (   Other == Vertex
    ->  Neighbours = Targets
    ;   neighbours(Vertex, Graph, Neighbours)
    ).

neighbors(Vertex, Graph, Neighbours) :- neighbours(Vertex, Graph, Neighbours).

%! add_vertices(+Graph0, +Vertices, -Graph)
%  Graph is Graph0 with Vertices too.
add_vertices(Graph0, Vertices, Graph) :-
    vertices_edges_to_ugraph(Vertices, [], Added),
    ugraph_union(Graph0, Added, Graph).

%! add_edges(+Graph0, +Edges, -Graph)
%  Graph is Graph0 with Edges too, and with the vertices at their ends.
add_edges(Graph0, Edges, Graph) :-
    vertices_edges_to_ugraph([], Edges, Added),
    ugraph_union(Graph0, Added, Graph).

%! del_vertices(+Graph0, +Vertices, -Graph)
%  Graph is Graph0 without Vertices and the edges that touch them.
del_vertices(Graph0, Vertices, Graph) :-
    sort(Vertices, Removed),
    convlist(without_(Removed), Graph0, Graph).

without_(Removed, Vertex-Targets0, Vertex-Targets) :-
    \+ ord_memberchk(Vertex, Removed),
    ord_subtract(Targets0, Removed, Targets).

%! del_edges(+Graph0, +Edges, -Graph)
%  Graph is Graph0 without Edges. All its vertices stay.
del_edges(Graph0, Edges, Graph) :-
    sort(Edges, Removed),
    edges(Graph0, All),
    ord_subtract(All, Removed, Kept),
    vertices(Graph0, Vertices),
    gather_(Vertices, Kept, Graph).

%! ugraph_union(+Graph1, +Graph2, -Graph)
%  Graph has the vertices and edges of both graphs.
ugraph_union(Graph1, Graph2, Graph) :-
    (   Graph1 = [V1-Targets1|Rest1], Graph2 = [V2-Targets2|Rest2]
    ->  compare(Order, V1, V2),
        (   Order == (<)
        ->  Graph = [V1-Targets1|Rest],
            ugraph_union(Rest1, Graph2, Rest)
        ;   Order == (>)
        ->  Graph = [V2-Targets2|Rest],
            ugraph_union(Graph1, Rest2, Rest)
        ;   ord_union(Targets1, Targets2, Targets),
            Graph = [V1-Targets|Rest],
            ugraph_union(Rest1, Rest2, Rest)
        )
    ;   append(Graph1, Graph2, Graph)
    ).

%! transpose_ugraph(+Graph, -Transposed)
%  Transposed is Graph with each edge turned round.
transpose_ugraph(Graph, Transposed) :-
    vertices(Graph, Vertices),
    edges(Graph, Edges),
    transpose_pairs(Edges, Turned),
    vertices_edges_to_ugraph(Vertices, Turned, Transposed).

%! complement(+Graph, -Complement)
%  Complement has just the edges between different vertices that Graph lacks.
complement(Graph, Complement) :-
    vertices(Graph, Vertices),
    maplist(non_neighbours_(Vertices), Graph, Complement).

non_neighbours_(Vertices, Vertex-Targets, Vertex-NonNeighbours) :-
    ord_add_element(Targets, Vertex, Known),
    ord_subtract(Vertices, Known, NonNeighbours).

%! compose(+First, +Second, -Graph)
%  Graph has an edge for each edge of First that is followed by one of Second.
compose(First, Second, Graph) :-
    vertices(Second, Vertices),
    add_vertices(First, Vertices, Padded),
    list_to_assoc(Second, Index),
    maplist(composed_targets_(Index), Padded, Graph).

composed_targets_(Index, Vertex-Middles, Vertex-Targets) :-
    convlist(targets_(Index), Middles, Sets),
    ord_union(Sets, Targets).

targets_(Index, Vertex, Targets) :- get_assoc(Vertex, Index, Targets).

%! reachable(+Vertex, +Graph, -Vertices)
%  Vertices are those at the end of some path from Vertex, and Vertex itself.
reachable(Vertex, Graph, Vertices) :-
    list_to_assoc(Graph, Index),
    get_assoc(Vertex, Index, _),
    closure_(Index, [Vertex], Vertices).

%! transitive_closure(+Graph, -Closure)
%  Closure has an edge wherever Graph has a path of one edge or more.
transitive_closure(Graph, Closure) :-
    list_to_assoc(Graph, Index),
    pairs_keys_values(Graph, Vertices, Sets),
    maplist(closure_(Index), Sets, Closed),
    pairs_keys_values(Closure, Vertices, Closed).

closure_(Index, Starts, Vertices) :-
    empty_assoc(None),
    foldl(visit_(Index), Starts, None, Seen),
    assoc_to_keys(Seen, Vertices).

visit_(Index, Vertex, Seen0, Seen) :-
    (   get_assoc(Vertex, Seen0, _)
    ->  Seen = Seen0
    ;   put_assoc(Vertex, Seen0, seen, Seen1),
        ( get_assoc(Vertex, Index, Targets) -> true ; Targets = [] ),
        foldl(visit_(Index), Targets, Seen1, Seen)
    ).

%! top_sort(+Graph, -Vertices)
%  Vertices are those of Graph, with each before all that it has an edge to.
%  Fails if Graph has a cycle.
top_sort(Graph, Vertices) :-
    ugraph_layers(Graph, Layers),
    append(Layers, Vertices).

%! ugraph_layers(+Graph, -Layers)
%  Layers are lists of vertices such that every edge leads to a later one, and
%  each vertex is as early as it can be. Fails if Graph has a cycle.
ugraph_layers(Graph, Layers) :-
    list_to_assoc(Graph, Index),
    transpose_ugraph(Graph, Incoming),
    convlist(source_, Incoming, Sources),
    list_to_assoc(Incoming, Origins),
    map_assoc(length, Origins, Counts),
    layers_(Sources, Index, Counts, Layers).

source_(Vertex-[], Vertex).

% Counts has, for each vertex, the number of edges to it from vertices that are not yet placed.
layers_([], _, Counts, []) :- map_assoc(==(0), Counts).
layers_([Vertex|Vertices], Index, Counts0, [[Vertex|Vertices]|Layers]) :-
    convlist(targets_(Index), [Vertex|Vertices], Sets),
    append(Sets, Targets),
    count_down_(Targets, Counts0, Counts, Freed),
    layers_(Freed, Index, Counts, Layers).

count_down_([], Counts, Counts, []).
count_down_([Vertex|Vertices], Counts0, Counts, Freed0) :-
    get_assoc(Vertex, Counts0, Before, Counts1, After),
    After is Before - 1,
    (   After =:= 0
    ->  Freed0 = [Vertex|Freed]
    ;   Freed0 = Freed
    ),
    count_down_(Vertices, Counts1, Counts, Freed).

%! connect_ugraph(+Graph, -Start, -Connected)
%  Connected is Graph with a new first vertex Start that has an edge to every other.
connect_ugraph([], 0, []).
connect_ugraph([First-Targets|Graph], Start, [Start-Vertices, First-Targets|Graph]) :-
    vertices([First-Targets|Graph], Vertices),
    (   number(First)
    ->  Start is First - 1
    ;   Start = 0
    ).
