% Changing a tree of library(rbtrees) in place, so that backtracking does not undo it.
%
% A node that changes its colour is replaced by a copy, and points to that with moved(Copy) in place of
% its left subtree. So a node that the caller holds still leads into the tree.
:- module(nb_rbtrees, [nb_rb_get_node/3, nb_rb_insert/3, nb_rb_node_value/2, nb_rb_set_node_value/2]).

%! nb_rb_get_node(+Map, +Key, -Node)
%  Node is the place of Key in Map.
nb_rb_get_node(Map, Key, Node) :- root_(Map, Tree), node_(Tree, Key, Node).

root_(Map, Tree) :- must_be(nonvar, Map), ( Map = t(_, Tree) -> true ; type_error(rbtree, Map) ).

node_(Tree, Key, Node) :-
    parts_(Tree, Left, Own, Right),
    compare(Order, Key, Own),
    (   Order == (=) -> Node = Tree
    ;   Order == (<) -> node_(Left, Key, Node)
    ;   node_(Right, Key, Node)
    ).

parts_(red(Left, Key, _, Right), Left, Key, Right).
parts_(black(Left, Key, _, Right), Left, Key, Right) :- Left \== ''.

current_(Node, Current) :- ( arg(1, Node, moved(Copy)) -> current_(Copy, Current) ; Current = Node ).

%! nb_rb_node_value(+Node, -Value)
%  The key of Node has Value.
nb_rb_node_value(Node, Value) :- current_(Node, Current), arg(3, Current, Value).

%! nb_rb_set_node_value(+Node, +Value)
%  Gives the key of Node a copy of Value.
nb_rb_set_node_value(Node, Value) :- current_(Node, Current), nb_setarg(3, Current, Value).

%! nb_rb_insert(+Map, +Key, +Value)
%  Puts a copy of Key and Value into Map, in place of any earlier value.
nb_rb_insert(Map, Key, Value) :-
    root_(Map, _),
    insert_(2, Map, Key, Value),
    blacken_(2, Map).

% Inserts into the tree that is the argument At of Owner.
insert_(At, Owner, Key, Value) :-
    arg(At, Owner, Tree),
    (   parts_(Tree, _, Own, _)
    ->  compare(Order, Key, Own),
        (   sides_(Order, Near, Far)
        ->  insert_(Near, Tree, Key, Value),
            balance_(At, Owner, Near, Far)
        ;   nb_setarg(3, Tree, Value)
        )
    ;   nb_setarg(At, Owner, red(Tree, Key, Value, Tree))
    ).

sides_(<, 1, 4).
sides_(>, 4, 1).

% A red child with a red child of its own is rotated up between two black nodes.
balance_(At, Owner, Near, Far) :-
    arg(At, Owner, Tree),
    (   red_(Near, Tree, Child),
        (   red_(Near, Child, _)
        ->  true
        ;   red_(Far, Child, _),
            rotate_(Near, Tree, Far, Near)
        )
    ->  arg(Near, Tree, Middle),
        blacken_(Near, Middle),
        rotate_(At, Owner, Near, Far)
    ;   true
    ).

red_(At, Tree, Child) :- arg(At, Tree, Child), Child = red(_, _, _, _).

blacken_(At, Owner) :-
    arg(At, Owner, Node),
    (   Node = red(Left, Key, Value, Right)
    ->  Copy = black(Left, Key, Value, Right),
        nb_linkarg(At, Owner, Copy),
        nb_linkarg(1, Node, moved(Copy))
    ;   true
    ).

% The child on the side Up takes the place of its parent.
rotate_(At, Owner, Up, Down) :-
    arg(At, Owner, Parent),
    arg(Up, Parent, Child),
    arg(Down, Child, Between),
    nb_linkarg(Up, Parent, Between),
    nb_linkarg(Down, Child, Parent),
    nb_linkarg(At, Owner, Child).
