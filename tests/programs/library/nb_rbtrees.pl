% Trees that keep their changes on backtracking.
:- use_module(library(nb_rbtrees)).

count(Map, Key) :-
    (   nb_rb_get_node(Map, Key, Node)
    ->  nb_rb_node_value(Node, Old),
        New is Old + 1,
        nb_rb_set_node_value(Node, New)
    ;   nb_rb_insert(Map, Key, 1)
    ).

main :-
    rb_new(Words),
    forall(member(Word, [to, be, or, not, to, be]), count(Words, Word)),
    rb_visit(Words, Counts),
    print(Counts), nl,
    list_to_rbtree([500-first, 2000-last], Map),
    forall(( between(1, 1008, N), Key is N * N * N mod 1013 + N mod 2 * 3000, Key \== 500 ),
           nb_rb_insert(Map, Key, f(N))),
    garbage_collect,
    nb_rb_get_node(Map, 2000, Held),
    nb_rb_set_node_value(Held, changed),
    rb_lookup(2000, Value, Map),
    rb_size(Map, Size),
    ( is_rbtree(Map) -> print(Size-Value) ; print(unbalanced) ), nl,
    rb_new(Growing),
    nb_rb_insert(Growing, 1, a),
    nb_rb_insert(Growing, 2, b),
    nb_rb_get_node(Growing, 2, Early),
    forall(between(3, 50, Later), nb_rb_insert(Growing, Later, c)),
    nb_rb_set_node_value(Early, kept),
    rb_lookup(2, Kept, Growing),
    Growing = t(black('', _, _, ''), black(_, _, _, _)),
    print(Kept), nl,
    rb_new(Fresh),
    rb_size(Fresh, Zero),
    print(Zero), nl.
