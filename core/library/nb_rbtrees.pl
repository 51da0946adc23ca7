% Changing a tree of library(rbtrees) in place, so that backtracking does not undo it.
%
% Rotations relink the nodes and never copy one, so a node that the caller holds stays in the tree.
:- module(nb_rbtrees, [nb_rb_get_node/3, nb_rb_insert/3, nb_rb_node_value/2, nb_rb_set_node_value/2]).

%! nb_rb_get_node(+Map, +Key, -Node)
%  Node is the place of Key in Map.
nb_rb_get_node(Map, Key, Node) :- root_(Map, Tree), node_(Tree, Key, Node).

root_(Map, Tree) :- must_be(nonvar, Map), ( Map = rb(Tree) -> true ; type_error(rbtree, Map) ).

node_(Tree, Key, Node) :-
    Tree = node(_, Left, Own, _, Right),
    compare(Order, Key, Own),
    (   Order == (=) -> Node = Tree
    ;   Order == (<) -> node_(Left, Key, Node)
    ;   node_(Right, Key, Node)
    ).

%! nb_rb_node_value(+Node, -Value)
%  The key of Node has Value.
nb_rb_node_value(Node, Value) :- arg(4, Node, Value).

%! nb_rb_set_node_value(+Node, +Value)
%  Gives the key of Node a copy of Value.
nb_rb_set_node_value(Node, Value) :- nb_setarg(4, Node, Value).

%! nb_rb_insert(+Map, +Key, +Value)
%  Puts a copy of Key and Value into Map, in place of any earlier value.
nb_rb_insert(Map, Key, Value) :-
    root_(Map, _),
    insert_(1, Map, Key, Value),
    arg(1, Map, Root),
    nb_setarg(1, Root, black).

% Inserts into the tree that is the argument At of Owner.
insert_(At, Owner, Key, Value) :-
    arg(At, Owner, Tree),
    (   Tree = node(_, _, Own, _, _)
    ->  compare(Order, Key, Own),
        (   sides_(Order, Near, Far)
        ->  insert_(Near, Tree, Key, Value),
            balance_(At, Owner, Near, Far)
        ;   nb_setarg(4, Tree, Value)
        )
    ;   nb_setarg(At, Owner, node(red, nil, Key, Value, nil))
    ).

sides_(<, 2, 5).
sides_(>, 5, 2).

% A red child with a red child of its own is rotated up between two black nodes.
balance_(At, Owner, Near, Far) :-
    arg(At, Owner, Tree),
    (   red_(Near, Tree, Child),
        (   red_(Near, Child, Below)
        ->  true
        ;   red_(Far, Child, _),
            rotate_(Near, Tree, Far, Near),
            Below = Child
        )
    ->  nb_setarg(1, Below, black),
        rotate_(At, Owner, Near, Far)
    ;   true
    ).

red_(At, Tree, Child) :- arg(At, Tree, Child), Child = node(red, _, _, _, _).

% The child on the side Up takes the place of its parent.
rotate_(At, Owner, Up, Down) :-
    arg(At, Owner, Parent),
    arg(Up, Parent, Child),
    arg(Down, Child, Between),
    nb_linkarg(Up, Parent, Between),
    nb_linkarg(Down, Child, Parent),
    nb_linkarg(At, Owner, Child).
