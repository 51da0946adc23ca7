% Maps from keys to values, as red-black trees.
%
% A map is rb(Tree), and a tree is nil or node(Colour, Left, Key, Value, Right). The root is black,
% no red node has a red child, and every path from the root down has as many black nodes.
:- module(rbtrees,
          [ is_rbtree/1, list_to_rbtree/2, ord_list_to_rbtree/2, rb_apply/4,
            rb_clone/3, rb_del_max/4, rb_del_min/4, rb_delete/3, rb_delete/4,
            rb_empty/1, rb_fold/4, rb_in/3, rb_insert/4, rb_insert_new/4,
            rb_keys/2, rb_lookup/3, rb_map/2, rb_map/3, rb_max/3, rb_min/3,
            rb_new/1, rb_next/4, rb_partial_map/4, rb_previous/4, rb_size/2,
            rb_update/4, rb_update/5, rb_visit/2
          ]).

:- meta_predicate
    rb_apply(+, +, 2, -),
    rb_fold(3, +, +, -),
    rb_map(+, 1),
    rb_map(+, 2, -),
    rb_partial_map(+, +, 2, -).

%! rb_new(?Map)
%! rb_empty(?Map)
%  Map is the red-black tree without any keys.
rb_new(rb(nil)).
rb_empty(rb(nil)).

root_(Map, Tree) :-
    (   var(Map)
    ->  instantiation_error(Map)
    ;   Map = rb(Root)
    ->  Tree = Root
    ;   type_error(rbtree, Map)
    ).

%! rb_lookup(+Key, -Value, +Map)
%  Map has Value for Key.
rb_lookup(Key, Value, Map) :-
    root_(Map, Tree),
    lookup_(Tree, Key, Value).

lookup_(node(_, L, K, V, R), Key, Value) :-
    compare(Order, Key, K),
    (   Order == (=)
    ->  Value = V
    ;   Order == (<)
    ->  lookup_(L, Key, Value)
    ;   lookup_(R, Key, Value)
    ).

%! rb_in(?Key, ?Value, +Map)
%  Map has Value for Key. Backtracking gives the keys in order.
rb_in(Key, Value, Map) :-
    root_(Map, Tree),
    in_(Tree, Key, Value).

in_(node(_, L, K, V, R), Key, Value) :-
    (   in_(L, Key, Value)
    ;   Key = K, Value = V
    ;   in_(R, Key, Value)
    ).

%! rb_min(+Map, -Key, -Value)
%  Key is the least key of Map, and has Value.
rb_min(Map, Key, Value) :-
    root_(Map, Tree),
    least_(Tree, Key-Value).

least_(node(_, L, K, V, _), Pair) :- ( L == nil -> Pair = K-V ; least_(L, Pair) ).

%! rb_max(+Map, -Key, -Value)
%  Key is the greatest key of Map, and has Value.
rb_max(Map, Key, Value) :-
    root_(Map, Tree),
    greatest_(Tree, Key-Value).

greatest_(node(_, _, K, V, R), Pair) :- ( R == nil -> Pair = K-V ; greatest_(R, Pair) ).

%! rb_next(+Map, +Key, -Next, -Value)
%  Next is the key that follows Key in Map, and has Value.
rb_next(Map, Key, Next, Value) :-
    root_(Map, Tree),
    next_(Tree, Key, none, Next-Value).

next_(node(_, L, K, V, R), Key, Above, Pair) :-
    compare(Order, Key, K),
    (   Order == (=)
    ->  ( R == nil -> Pair = Above ; least_(R, Pair) )
    ;   Order == (<)
    ->  next_(L, Key, K-V, Pair)
    ;   next_(R, Key, Above, Pair)
    ).

%! rb_previous(+Map, +Key, -Previous, -Value)
%  Previous is the key that comes before Key in Map, and has Value.
rb_previous(Map, Key, Previous, Value) :-
    root_(Map, Tree),
    previous_(Tree, Key, none, Previous-Value).

previous_(node(_, L, K, V, R), Key, Below, Pair) :-
    compare(Order, Key, K),
    (   Order == (=)
    ->  ( L == nil -> Pair = Below ; greatest_(L, Pair) )
    ;   Order == (<)
    ->  previous_(L, Key, Below, Pair)
    ;   previous_(R, Key, K-V, Pair)
    ).

%! rb_update(+Map0, +Key, ?New, -Map)
%! rb_update(+Map0, +Key, -Old, ?New, -Map)
%  Map is Map0 with New in place of the value Old of Key. Fails if Key is missing.
rb_update(Map0, Key, New, Map) :- rb_update(Map0, Key, _, New, Map).

rb_update(Map0, Key, Old, New, Map) :-
    root_(Map0, Tree0),
    update_(Tree0, Key, Old, New, Tree),
    Map = rb(Tree).

update_(node(C, L, K, V, R), Key, Old, New, Tree) :-
    compare(Order, Key, K),
    (   Order == (=)
    ->  Old = V,
        Tree = node(C, L, K, New, R)
    ;   Order == (<)
    ->  Tree = node(C, L1, K, V, R),
        update_(L, Key, Old, New, L1)
    ;   Tree = node(C, L, K, V, R1),
        update_(R, Key, Old, New, R1)
    ).

%! rb_apply(+Map0, +Key, :Change, -Map)
%  Map is Map0 with the value of Key changed by call(Change, Old, New).
rb_apply(Map0, Key, Change, Map) :-
    rb_update(Map0, Key, Old, New, Map1),
    call(Change, Old, New),
    Map = Map1.

%! rb_insert(+Map0, +Key, ?Value, -Map)
%  Map is Map0 with Value for Key, in place of any earlier value.
rb_insert(Map0, Key, Value, Map) :- insert_at_root_(Map0, Key, Value, _, Map).

%! rb_insert_new(+Map0, +Key, ?Value, -Map)
%  Like rb_insert/4, but fails if Map0 has Key already.
rb_insert_new(Map0, Key, Value, Map) :- insert_at_root_(Map0, Key, Value, new, Map).

insert_at_root_(Map0, Key, Value, Status, Map) :-
    root_(Map0, Tree0),
    insert_(Tree0, Key, Value, Status, Tree),
    Tree = node(_, L, K, V, R),
    Map = rb(node(black, L, K, V, R)).

insert_(nil, Key, Value, new, node(red, nil, Key, Value, nil)).
insert_(node(C, L, K, V, R), Key, Value, Status, Tree) :-
    compare(Order, Key, K),
    (   Order == (=)
    ->  Status = old,
        Tree = node(C, L, K, Value, R)
    ;   Order == (<)
    ->  insert_(L, Key, Value, Status, L1),
        grown_left_(C, L1, K, V, R, Tree)
    ;   insert_(R, Key, Value, Status, R1),
        grown_right_(C, L, K, V, R1, Tree)
    ).

% A red child with a red child of its own is rotated up between two black nodes.
grown_left_(C, L, K, V, R, Tree) :-
    (   L = node(red, node(red, A, K1, V1, B), K2, V2, D)
    ->  Tree = node(red, node(black, A, K1, V1, B), K2, V2, node(black, D, K, V, R))
    ;   L = node(red, A, K1, V1, node(red, B, K2, V2, D))
    ->  Tree = node(red, node(black, A, K1, V1, B), K2, V2, node(black, D, K, V, R))
    ;   Tree = node(C, L, K, V, R)
    ).

grown_right_(C, L, K, V, R, Tree) :-
    (   R = node(red, A, K1, V1, node(red, B, K2, V2, D))
    ->  Tree = node(red, node(black, L, K, V, A), K1, V1, node(black, B, K2, V2, D))
    ;   R = node(red, node(red, A, K1, V1, B), K2, V2, D)
    ->  Tree = node(red, node(black, L, K, V, A), K1, V1, node(black, B, K2, V2, D))
    ;   Tree = node(C, L, K, V, R)
    ).

%! rb_delete(+Map0, +Key, -Map)
%! rb_delete(+Map0, +Key, -Value, -Map)
%  Map is Map0 without Key, which had Value. Fails if Key is missing.
rb_delete(Map0, Key, Map) :- rb_delete(Map0, Key, _, Map).

rb_delete(Map0, Key, Value, Map) :-
    root_(Map0, Tree0),
    delete_(Tree0, Key, Value, Tree, _),
    Map = rb(Tree).

%! rb_del_min(+Map0, -Key, -Value, -Map)
%  Map is Map0 without its least key, which had Value.
rb_del_min(Map0, Key, Value, Map) :-
    rb_min(Map0, Key, Value),
    rb_delete(Map0, Key, Map).

%! rb_del_max(+Map0, -Key, -Value, -Map)
%  Map is Map0 without its greatest key, which had Value.
rb_del_max(Map0, Key, Value, Map) :-
    rb_max(Map0, Key, Value),
    rb_delete(Map0, Key, Map).

% Height is `lower` if the paths down have lost a black node, and otherwise `same`.
delete_(node(C, L, K, V, R), Key, Value, Tree, Height) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  delete_(L, Key, Value, L1, Below),
        shrunk_left_(Below, C, L1, K, V, R, Tree, Height)
    ;   Order == (>)
    ->  delete_(R, Key, Value, R1, Below),
        shrunk_right_(Below, C, L, K, V, R1, Tree, Height)
    ;   Value = V,
        (   L == nil
        ->  lift_(R, C, Tree, Height)
        ;   R == nil
        ->  lift_(L, C, Tree, Height)
        ;   least_(R, K1-_),
            delete_(R, K1, V1, R1, Below),
            shrunk_right_(Below, C, L, K1, V1, R1, Tree, Height)
        )
    ).

% An only child takes the place of its parent.
lift_(nil, C, nil, Height) :- height_without_(C, Height).
lift_(node(_, L, K, V, R), _, node(black, L, K, V, R), same).

height_without_(red, same).
height_without_(black, lower).

shrunk_left_(same, C, L, K, V, R, node(C, L, K, V, R), same).
shrunk_left_(lower, C, L, K, V, node(Sibling, A, K1, V1, B), Tree, Height) :-
    (   Sibling == red
    ->  shrunk_left_(lower, red, L, K, V, A, L1, Height),
        Tree = node(black, L1, K1, V1, B)
    ;   B = node(red, B1, K2, V2, B2)
    ->  Tree = node(C, node(black, L, K, V, A), K1, V1, node(black, B1, K2, V2, B2)),
        Height = same
    ;   A = node(red, A1, K2, V2, A2)
    ->  Tree = node(C, node(black, L, K, V, A1), K2, V2, node(black, A2, K1, V1, B)),
        Height = same
    ;   Tree = node(black, L, K, V, node(red, A, K1, V1, B)),
        height_without_(C, Height)
    ).

shrunk_right_(same, C, L, K, V, R, node(C, L, K, V, R), same).
shrunk_right_(lower, C, node(Sibling, A, K1, V1, B), K, V, R, Tree, Height) :-
    (   Sibling == red
    ->  shrunk_right_(lower, red, B, K, V, R, R1, Height),
        Tree = node(black, A, K1, V1, R1)
    ;   A = node(red, A1, K2, V2, A2)
    ->  Tree = node(C, node(black, A1, K2, V2, A2), K1, V1, node(black, B, K, V, R)),
        Height = same
    ;   B = node(red, B1, K2, V2, B2)
    ->  Tree = node(C, node(black, A, K1, V1, B1), K2, V2, node(black, B2, K, V, R)),
        Height = same
    ;   Tree = node(black, node(red, A, K1, V1, B), K, V, R),
        height_without_(C, Height)
    ).

%! rb_visit(+Map, -Pairs)
%  Pairs has each Key-Value of Map, in the order of the keys.
rb_visit(Map, Pairs) :-
    root_(Map, Tree),
    pairs_(Tree, Pairs, []).

pairs_(nil) --> [].
pairs_(node(_, L, K, V, R)) --> pairs_(L), [K-V], pairs_(R).

%! rb_keys(+Map, -Keys)
%  Keys are the keys of Map, in order.
rb_keys(Map, Keys) :-
    rb_visit(Map, Pairs),
    pairs_keys(Pairs, Keys).

%! rb_size(+Map, -Size)
%  Map has Size keys.
rb_size(Map, Size) :-
    rb_visit(Map, Pairs),
    length(Pairs, Size).

%! rb_map(+Map, :Test)
%  call(Test, Value) holds for each value of Map.
rb_map(Map, Test) :-
    rb_visit(Map, Pairs),
    pairs_values(Pairs, Values),
    maplist(Test, Values).

%! rb_map(+Map0, :Change, -Map)
%  Map is Map0 with each value changed by call(Change, Old, New).
rb_map(Map0, Change, Map) :-
    root_(Map0, Tree0),
    map_(Tree0, Change, Tree),
    Map = rb(Tree).

map_(nil, _, nil).
map_(node(C, L0, K, V0, R0), Change, node(C, L, K, V, R)) :-
    map_(L0, Change, L),
    call(Change, V0, V),
    map_(R0, Change, R).

%! rb_partial_map(+Map0, +Keys, :Change, -Map)
%  Like rb_map/3, but changes only the values of Keys, which must be in order.
rb_partial_map(Map0, Keys, Change, Map) :-
    root_(Map0, _),
    is_ordset(Keys),
    foldl(apply_to_(Change), Keys, Map0, Map).

apply_to_(Change, Key, Map0, Map) :- rb_apply(Map0, Key, Change, Map).

%! rb_fold(:Step, +Map, +State0, -State)
%  Runs call(Step, Key-Value, Before, After) for each key in order.
rb_fold(Step, Map, State0, State) :-
    rb_visit(Map, Pairs),
    foldl(Step, Pairs, State0, State).

%! rb_clone(+Map, -Clone, -Pairs)
%  Clone has the keys of Map with fresh variables for values, and Pairs lists them.
rb_clone(Map, Clone, Pairs) :-
    rb_map(Map, fresh_, Clone),
    rb_visit(Clone, Pairs).

fresh_(_, _).

%! list_to_rbtree(+Pairs, -Map)
%  Map has each Key-Value of Pairs. Of two values for a key, the first is kept.
list_to_rbtree(Pairs, Map) :-
    must_be(list(pair), Pairs),
    sort(1, @<, Pairs, Sorted),
    ord_list_to_rbtree(Sorted, Map).

%! ord_list_to_rbtree(+Pairs, -Map)
%  Like list_to_rbtree/2, for pairs that are already in the order of their keys.
ord_list_to_rbtree(Pairs, Map) :-
    must_be(list, Pairs),
    length(Pairs, Count),
    FullLevels is msb(Count + 1),
    build_(Count, FullLevels, Tree, Pairs, []),
    Map = rb(Tree).

% The full levels are black, and what hangs below them is red.
build_(Count, FullLevels, Tree) -->
    (   { Count =:= 0 }
    ->  { Tree = nil }
    ;   { OnLeft is (Count - 1) // 2,
          OnRight is Count - 1 - OnLeft,
          Below is FullLevels - 1,
          ( FullLevels > 0 -> C = black ; C = red ),
          Tree = node(C, L, K, V, R)
        },
        build_(OnLeft, Below, L),
        [K-V],
        build_(OnRight, Below, R)
    ).

%! is_rbtree(@Term)
%  Term is a red-black tree that is balanced and has its keys in order.
is_rbtree(Term) :-
    nonvar(Term),
    Term = rb(Tree),
    black_height_(Tree, red, _),
    rb_keys(Term, Keys),
    is_ordset(Keys).

black_height_(Tree, Parent, Height) :-
    (   Tree == nil
    ->  Height = 0
    ;   nonvar(Tree),
        Tree = node(C, L, _, _, R),
        ( C == black -> Own = 1 ; C == red, Parent == black, Own = 0 ),
        black_height_(L, C, Below),
        black_height_(R, C, Below),
        Height is Below + Own
    ).
