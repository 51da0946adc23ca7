% Priority queues. The least priority in the standard order of terms comes first.
%
% A heap is heap(Tree, Size), a pairing heap: Tree is nil or t(Item, Priority,
% Subtrees). Adding takes constant time, and removing amortised logarithmic time.
:- module(heaps,
          [ add_to_heap/4, delete_from_heap/4, empty_heap/1, get_from_heap/4,
            heap_size/2, heap_to_list/2, is_heap/1, list_to_heap/2,
            merge_heaps/3, min_of_heap/3, min_of_heap/5, singleton_heap/3
          ]).

%! empty_heap(?Heap)
%  Heap has no items.
empty_heap(heap(nil, 0)).

%! singleton_heap(?Heap, ?Priority, ?Item)
%  Heap holds just Item, with Priority.
singleton_heap(heap(t(Item, Priority, []), 1), Priority, Item).

%! heap_size(+Heap, -Size)
%  Heap holds Size items.
heap_size(heap(_, Size), Size).

%! add_to_heap(+Heap0, +Priority, ?Item, -Heap)
%  Heap is Heap0 with Item added at Priority.
add_to_heap(heap(Tree0, Size0), Priority, Item, heap(Tree, Size)) :-
    Size is Size0 + 1,
    meld_(Tree0, t(Item, Priority, []), Tree).

%! get_from_heap(+Heap0, ?Priority, ?Item, -Heap)
%  Item has the least Priority in Heap0, and Heap holds the other items. Fails
%  if Heap0 is empty.
get_from_heap(heap(t(Item, Priority, Subtrees), Size0), Priority, Item, heap(Tree, Size)) :-
    Size is Size0 - 1,
    meld_all_(Subtrees, Tree).

%! min_of_heap(+Heap, ?Priority, ?Item)
%  Item has the least Priority in Heap.
min_of_heap(heap(t(Item, Priority, _), _), Priority, Item).

%! min_of_heap(+Heap, ?Priority1, ?Item1, ?Priority2, ?Item2)
%  Item1 and Item2 are the two items that would leave Heap first.
min_of_heap(Heap, Priority1, Item1, Priority2, Item2) :-
    get_from_heap(Heap, Priority1, Item1, Rest),
    min_of_heap(Rest, Priority2, Item2).

%! delete_from_heap(+Heap0, ?Priority, +Item, -Heap)
%  Heap is Heap0 without Item, which had Priority. It may have to look at
%  every item.
delete_from_heap(Heap0, Priority, Item, Heap) :-
    get_from_heap(Heap0, Least, First, Rest0),
    (   Least = Priority, First = Item
    ->  Heap = Rest0
    ;   delete_from_heap(Rest0, Priority, Item, Rest),
        add_to_heap(Rest, Least, First, Heap)
    ).

%! merge_heaps(+Heap1, +Heap2, -Heap)
%  Heap holds the items of both heaps.
merge_heaps(heap(Tree1, Size1), heap(Tree2, Size2), heap(Tree, Size)) :-
    Size is Size1 + Size2,
    (   Tree2 == nil
    ->  Tree = Tree1
    ;   meld_(Tree1, Tree2, Tree)
    ).

%! list_to_heap(+Pairs, -Heap)
%  Heap holds the items of Pairs, a list of Priority-Item.
list_to_heap(Pairs, Heap) :-
    must_be(list, Pairs),
    add_all_(Pairs, heap(nil, 0), Heap).

add_all_([], Heap, Heap).
add_all_([Priority-Item|Pairs], Heap0, Heap) :-
    add_to_heap(Heap0, Priority, Item, Heap1),
    add_all_(Pairs, Heap1, Heap).

%! heap_to_list(+Heap, -Pairs)
%  Pairs lists the Priority-Item pairs of Heap by ascending priority.
heap_to_list(heap(Tree, _), Pairs) :- drain_(Tree, Pairs).

drain_(nil, []).
drain_(t(Item, Priority, Subtrees), [Priority-Item|Pairs]) :-
    meld_all_(Subtrees, Tree),
    drain_(Tree, Pairs).

%! is_heap(@Term)
%  Term is a well-formed heap.
is_heap(Term) :-
    nonvar(Term),
    Term = heap(Tree, Size),
    (   Tree == nil
    ->  Size == 0
    ;   nonvar(Tree),
        Tree = t(_, Least, _),
        ordered_(Least, Tree, 0, Count),
        Size == Count
    ).

ordered_(Above, Tree, Count0, Count) :-
    nonvar(Tree),
    Tree = t(_, Priority, Subtrees),
    Above @=< Priority,
    is_list(Subtrees),
    Count1 is Count0 + 1,
    foldl(ordered_(Priority), Subtrees, Count1, Count).

% The second tree is never nil.
meld_(nil, Tree, Tree).
meld_(t(Item1, Priority1, Subtrees1), Tree2, Tree) :-
    Tree2 = t(Item2, Priority2, Subtrees2),
    (   Priority1 @< Priority2
    ->  Tree = t(Item1, Priority1, [Tree2|Subtrees1])
    ;   Tree = t(Item2, Priority2, [t(Item1, Priority1, Subtrees1)|Subtrees2])
    ).

% Melding neighbours first is what keeps later removals cheap.
meld_all_([], nil).
meld_all_([First|Trees], Tree) :- meld_all_(Trees, First, Tree).

meld_all_([], Tree, Tree).
meld_all_([Second|Trees], First, Tree) :-
    meld_(First, Second, Pair),
    (   Trees = [Third|More]
    ->  meld_all_(More, Third, Rest),
        meld_(Pair, Rest, Tree)
    ;   Tree = Pair
    ).
