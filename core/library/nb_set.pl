% Sets that keep their elements on backtracking.
%
% A set is nb_set(Buckets, Size): a hash table changed with nb_setarg/3. Elements
% are copied in, and two are the same if they are variants.
:- module(nb_set,
          [ add_nb_set/2, add_nb_set/3, empty_nb_set/1, gen_nb_set/2,
            nb_set_to_list/2, size_nb_set/2
          ]).

%! empty_nb_set(?Set)
%  Set is a new set with no elements, or an existing one that is empty.
empty_nb_set(Set) :-
    (   var(Set)
    ->  buckets_(8, Buckets),
        Set = nb_set(Buckets, 0)
    ;   size_nb_set(Set, 0)
    ).

buckets_(Count, Buckets) :-
    empty_lists_(Count, Lists),
    Buckets =.. [buckets|Lists].

empty_lists_(Count, Lists) :-
    (   Count =:= 0
    ->  Lists = []
    ;   Lists = [[]|More],
        Left is Count - 1,
        empty_lists_(Left, More)
    ).

%! add_nb_set(+Element, +Set)
%  Puts a copy of Element into Set. Backtracking does not take it out again.
add_nb_set(Element, Set) :- add_nb_set(Element, Set, _).

%! add_nb_set(+Element, +Set, ?New)
%  As add_nb_set/2, and New is true if Element was absent, else false. Called
%  with false, it only tests.
add_nb_set(Element, Set, New) :-
    arg(1, Set, Buckets),
    bucket_(Element, Buckets, Index, Bucket),
    (   has_variant_(Bucket, Element)
    ->  New = false
    ;   New = true,
        nb_setarg(Index, Buckets, [Element|Bucket]),
        arg(2, Set, Size0),
        Size is Size0 + 1,
        nb_setarg(2, Set, Size),
        functor(Buckets, _, Count),
        (   Size > Count
        ->  grow_(Set, Count)
        ;   true
        )
    ).

bucket_(Element, Buckets, Index, Bucket) :-
    variant_hash(Element, Hash),
    functor(Buckets, _, Count),
    Index is Hash mod Count + 1,
    arg(Index, Buckets, Bucket).

has_variant_([X|Xs], Element) :-
    (   X =@= Element
    ->  true
    ;   has_variant_(Xs, Element)
    ).

grow_(Set, Count) :-
    elements_(Set, Elements),
    Larger is Count * 4,
    buckets_(Larger, Empty),
    nb_setarg(1, Set, Empty),
    arg(1, Set, Buckets),
    refill_(Elements, Buckets).

refill_([], _).
refill_([Element|Elements], Buckets) :-
    bucket_(Element, Buckets, Index, Bucket),
    nb_setarg(Index, Buckets, [Element|Bucket]),
    refill_(Elements, Buckets).

elements_(nb_set(Buckets, _), Elements) :-
    Buckets =.. [_|Lists],
    append(Lists, Elements).

%! size_nb_set(+Set, -Size)
%  Set has Size elements.
size_nb_set(Set, Size) :- arg(2, Set, Size).

%! nb_set_to_list(+Set, -List)
%  List has the elements of Set in the standard order of terms.
nb_set_to_list(Set, List) :-
    must_be(compound, Set),
    elements_(Set, Elements),
    sort(Elements, List).

%! gen_nb_set(+Set, ?Element)
%  Element is in Set. Backtracking gives the elements in the standard order.
gen_nb_set(Set, Element) :-
    nb_set_to_list(Set, Elements),
    member(Element, Elements).
