% Maps from keys to values, as red-black trees.
%
% A map is t(Nil, Tree), and a tree is red(Left, Key, Value, Right) or the same with black. The empty tree
% Nil is a black node with '' for its subtrees. These are SWI-Prolog's terms, since programs take them apart.
% The root is black, no red node has a red child, and every path from the root down has as many black nodes.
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
rb_new(t(Nil, Nil)) :- nil_(Nil).
rb_empty(t(Nil, Nil)) :- nil_(Nil).

nil_(black('', '', '', '')).

is_nil_(Tree) :- Tree = black(Left, _, _, _), Left == ''.

% The parts of a tree that is not empty.
parts_(red(L, K, V, R), red, L, K, V, R).
parts_(black(L, K, V, R), black, L, K, V, R) :- L \== ''.

node_(red, L, K, V, R, red(L, K, V, R)).
node_(black, L, K, V, R, black(L, K, V, R)).

root_(Map, Tree) :- root_(Map, _, Tree).

root_(Map, Nil, Tree) :-
    (   var(Map)
    ->  instantiation_error(Map)
    ;   Map = t(Nil, Root)
    ->  Tree = Root
    ;   type_error(rbtree, Map)
    ).

%! rb_lookup(+Key, -Value, +Map)
%  Map has Value for Key.
rb_lookup(Key, Value, Map) :-
    root_(Map, Tree),
    lookup_(Tree, Key, Value).

lookup_(red(L, K, V, R), Key, Value) :-
    compare(Order, Key, K),
    ( Order == (=) -> Value = V ; Order == (<) -> lookup_(L, Key, Value) ; lookup_(R, Key, Value) ).
lookup_(black(L, K, V, R), Key, Value) :-
    L \== '',
    compare(Order, Key, K),
    ( Order == (=) -> Value = V ; Order == (<) -> lookup_(L, Key, Value) ; lookup_(R, Key, Value) ).

%! rb_in(?Key, ?Value, +Map)
%  Map has Value for Key. Backtracking gives the keys in order.
rb_in(Key, Value, Map) :-
    root_(Map, Tree),
    in_(Tree, Key, Value).

in_(Tree, Key, Value) :-
    parts_(Tree, _, L, K, V, R),
    (   in_(L, Key, Value)
    ;   Key = K, Value = V
    ;   in_(R, Key, Value)
    ).

%! rb_min(+Map, -Key, -Value)
%  Key is the least key of Map, and has Value.
rb_min(Map, Key, Value) :-
    root_(Map, Tree),
    least_(Tree, Key-Value).

least_(Tree, Pair) :- parts_(Tree, _, L, K, V, _), ( is_nil_(L) -> Pair = K-V ; least_(L, Pair) ).

%! rb_max(+Map, -Key, -Value)
%  Key is the greatest key of Map, and has Value.
rb_max(Map, Key, Value) :-
    root_(Map, Tree),
    greatest_(Tree, Key-Value).

greatest_(Tree, Pair) :- parts_(Tree, _, _, K, V, R), ( is_nil_(R) -> Pair = K-V ; greatest_(R, Pair) ).

%! rb_next(+Map, +Key, -Next, -Value)
%  Next is the key that follows Key in Map, and has Value.
rb_next(Map, Key, Next, Value) :-
    root_(Map, Tree),
    next_(Tree, Key, none, Next-Value).

next_(Tree, Key, Above, Pair) :-
    parts_(Tree, _, L, K, V, R),
    compare(Order, Key, K),
    (   Order == (=)
    ->  ( is_nil_(R) -> Pair = Above ; least_(R, Pair) )
    ;   Order == (<)
    ->  next_(L, Key, K-V, Pair)
    ;   next_(R, Key, Above, Pair)
    ).

%! rb_previous(+Map, +Key, -Previous, -Value)
%  Previous is the key that comes before Key in Map, and has Value.
rb_previous(Map, Key, Previous, Value) :-
    root_(Map, Tree),
    previous_(Tree, Key, none, Previous-Value).

previous_(Tree, Key, Below, Pair) :-
    parts_(Tree, _, L, K, V, R),
    compare(Order, Key, K),
    (   Order == (=)
    ->  ( is_nil_(L) -> Pair = Below ; greatest_(L, Pair) )
    ;   Order == (<)
    ->  previous_(L, Key, Below, Pair)
    ;   previous_(R, Key, K-V, Pair)
    ).

%! rb_update(+Map0, +Key, ?New, -Map)
%! rb_update(+Map0, +Key, -Old, ?New, -Map)
%  Map is Map0 with New in place of the value Old of Key. Fails if Key is missing.
rb_update(Map0, Key, New, Map) :- rb_update(Map0, Key, _, New, Map).

rb_update(Map0, Key, Old, New, Map) :-
    root_(Map0, Nil, Tree0),
    update_(Tree0, Key, Old, New, Tree),
    Map = t(Nil, Tree).

update_(red(L0, K, V0, R0), Key, Old, New, red(L, K, V, R)) :-
    compare(Order, Key, K),
    (   Order == (=)
    ->  L = L0, R = R0, Old = V0, V = New
    ;   Order == (<)
    ->  V = V0, R = R0, update_(L0, Key, Old, New, L)
    ;   V = V0, L = L0, update_(R0, Key, Old, New, R)
    ).
update_(black(L0, K, V0, R0), Key, Old, New, black(L, K, V, R)) :-
    L0 \== '',
    compare(Order, Key, K),
    (   Order == (=)
    ->  L = L0, R = R0, Old = V0, V = New
    ;   Order == (<)
    ->  V = V0, R = R0, update_(L0, Key, Old, New, L)
    ;   V = V0, L = L0, update_(R0, Key, Old, New, R)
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
    root_(Map0, Nil, Tree0),
    insert_(Tree0, Key, Value, Status, Tree),
    blackened_(Tree, Root),
    Map = t(Nil, Root).

blackened_(Tree, Black) :- ( Tree = red(L, K, V, R) -> Black = black(L, K, V, R) ; Black = Tree ).

insert_(Tree0, Key, Value, Status, Tree) :-
    (   Tree0 = black(L, K, V, R)
    ->  (   L == ''
        ->  Status = new,
            Tree = red(Tree0, Key, Value, Tree0)
        ;   compare(Order, Key, K),
            (   Order == (=)
            ->  Status = old,
                Tree = black(L, K, Value, R)
            ;   Order == (<)
            ->  insert_(L, Key, Value, Status, L1),
                grown_left_(L1, K, V, R, Tree)
            ;   insert_(R, Key, Value, Status, R1),
                grown_right_(L, K, V, R1, Tree)
            )
        )
    ;   Tree0 = red(L, K, V, R),
        compare(Order, Key, K),
        (   Order == (=)
        ->  Status = old,
            Tree = red(L, K, Value, R)
        ;   Order == (<)
        ->  Tree = red(L1, K, V, R),
            insert_(L, Key, Value, Status, L1)
        ;   Tree = red(L, K, V, R1),
            insert_(R, Key, Value, Status, R1)
        )
    ).

% A red child with a red child of its own is rotated up between two black nodes.
grown_left_(L, K, V, R, Tree) :-
    (   L = red(red(A, K1, V1, B), K2, V2, D)
    ->  Tree = red(black(A, K1, V1, B), K2, V2, black(D, K, V, R))
    ;   L = red(A, K1, V1, red(B, K2, V2, D))
    ->  Tree = red(black(A, K1, V1, B), K2, V2, black(D, K, V, R))
    ;   Tree = black(L, K, V, R)
    ).

grown_right_(L, K, V, R, Tree) :-
    (   R = red(A, K1, V1, red(B, K2, V2, D))
    ->  Tree = red(black(L, K, V, A), K1, V1, black(B, K2, V2, D))
    ;   R = red(red(A, K1, V1, B), K2, V2, D)
    ->  Tree = red(black(L, K, V, A), K1, V1, black(B, K2, V2, D))
    ;   Tree = black(L, K, V, R)
    ).

%! rb_delete(+Map0, +Key, -Map)
%! rb_delete(+Map0, +Key, -Value, -Map)
%  Map is Map0 without Key, which had Value. Fails if Key is missing.
rb_delete(Map0, Key, Map) :- rb_delete(Map0, Key, _, Map).

rb_delete(Map0, Key, Value, Map) :-
    root_(Map0, Nil, Tree0),
    delete_(Tree0, Key, Value, Tree, _),
    Map = t(Nil, Tree).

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
delete_(red(L, K, V, R), Key, Value, Tree, Height) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  delete_(L, Key, Value, L1, Below),
        ( Below == same -> Tree = red(L1, K, V, R), Height = same ; shrunk_left_(red, L1, K, V, R, Tree, Height) )
    ;   Order == (>)
    ->  delete_(R, Key, Value, R1, Below),
        ( Below == same -> Tree = red(L, K, V, R1), Height = same ; shrunk_right_(red, L, K, V, R1, Tree, Height) )
    ;   Value = V,
        without_root_(red, L, R, Tree, Height)
    ).
delete_(black(L, K, V, R), Key, Value, Tree, Height) :-
    L \== '',
    compare(Order, Key, K),
    (   Order == (<)
    ->  delete_(L, Key, Value, L1, Below),
        ( Below == same -> Tree = black(L1, K, V, R), Height = same ; shrunk_left_(black, L1, K, V, R, Tree, Height) )
    ;   Order == (>)
    ->  delete_(R, Key, Value, R1, Below),
        ( Below == same -> Tree = black(L, K, V, R1), Height = same ; shrunk_right_(black, L, K, V, R1, Tree, Height) )
    ;   Value = V,
        without_root_(black, L, R, Tree, Height)
    ).

without_root_(C, L, R, Tree, Height) :-
    (   is_nil_(L)
    ->  lift_(R, C, Tree, Height)
    ;   is_nil_(R)
    ->  lift_(L, C, Tree, Height)
    ;   least_(R, K-_),
        delete_(R, K, V, R1, Below),
        ( Below == same -> node_(C, L, K, V, R1, Tree), Height = same ; shrunk_right_(C, L, K, V, R1, Tree, Height) )
    ).

% An only child takes the place of its parent.
lift_(Child, C, Tree, Height) :-
    blackened_(Child, Tree),
    ( is_nil_(Child) -> height_without_(C, Height) ; Height = same ).

height_without_(red, same).
height_without_(black, lower).

% These restore the balance of a node whose subtree on that side has become lower.
shrunk_left_(C, L, K, V, R, Tree, Height) :-
    parts_(R, Sibling, A, K1, V1, B),
    (   Sibling == red
    ->  shrunk_left_(red, L, K, V, A, L1, Height),
        Tree = black(L1, K1, V1, B)
    ;   B = red(B1, K2, V2, B2)
    ->  node_(C, black(L, K, V, A), K1, V1, black(B1, K2, V2, B2), Tree),
        Height = same
    ;   A = red(A1, K2, V2, A2)
    ->  node_(C, black(L, K, V, A1), K2, V2, black(A2, K1, V1, B), Tree),
        Height = same
    ;   Tree = black(L, K, V, red(A, K1, V1, B)),
        height_without_(C, Height)
    ).

shrunk_right_(C, L, K, V, R, Tree, Height) :-
    parts_(L, Sibling, A, K1, V1, B),
    (   Sibling == red
    ->  shrunk_right_(red, B, K, V, R, R1, Height),
        Tree = black(A, K1, V1, R1)
    ;   A = red(A1, K2, V2, A2)
    ->  node_(C, black(A1, K2, V2, A2), K1, V1, black(B, K, V, R), Tree),
        Height = same
    ;   B = red(B1, K2, V2, B2)
    ->  node_(C, black(A, K1, V1, B1), K2, V2, black(B2, K, V, R), Tree),
        Height = same
    ;   Tree = black(red(A, K1, V1, B), K, V, R),
        height_without_(C, Height)
    ).

%! rb_visit(+Map, -Pairs)
%  Pairs has each Key-Value of Map, in the order of the keys.
rb_visit(Map, Pairs) :-
    root_(Map, Tree),
    pairs_(Tree, Pairs, []).

pairs_(red(L, K, V, R)) --> pairs_(L), [K-V], pairs_(R).
pairs_(black(L, K, V, R)) --> ( { L == '' } -> [] ; pairs_(L), [K-V], pairs_(R) ).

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
    root_(Map0, Nil, Tree0),
    map_(Tree0, Change, Tree),
    Map = t(Nil, Tree).

map_(Tree0, Change, Tree) :-
    (   parts_(Tree0, C, L0, K, V0, R0)
    ->  node_(C, L, K, V, R, Tree),
        map_(L0, Change, L),
        call(Change, V0, V),
        map_(R0, Change, R)
    ;   Tree = Tree0
    ).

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
    nil_(Nil),
    build_(Count, FullLevels, Nil, Tree, Pairs, []),
    Map = t(Nil, Tree).

% The full levels are black, and what hangs below them is red.
build_(Count, FullLevels, Nil, Tree) -->
    (   { Count =:= 0 }
    ->  { Tree = Nil }
    ;   { OnLeft is (Count - 1) // 2,
          OnRight is Count - 1 - OnLeft,
          Below is FullLevels - 1,
          ( FullLevels > 0 -> Tree = black(L, K, V, R) ; Tree = red(L, K, V, R) )
        },
        build_(OnLeft, Below, Nil, L),
        [K-V],
        build_(OnRight, Below, Nil, R)
    ).

%! is_rbtree(@Term)
%  Term is a red-black tree that is balanced and has its keys in order.
is_rbtree(Term) :-
    nonvar(Term),
    Term = t(_, Tree),
    black_height_(Tree, red, _),
    rb_keys(Term, Keys),
    is_ordset(Keys).

black_height_(Tree, Parent, Height) :-
    nonvar(Tree),
    (   is_nil_(Tree)
    ->  Height = 0
    ;   parts_(Tree, C, L, _, _, R),
        ( C == black -> Own = 1 ; C == red, Parent == black, Own = 0 ),
        black_height_(L, C, Below),
        black_height_(R, C, Below),
        Height is Below + Own
    ).
