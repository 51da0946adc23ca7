% Sets as lists in the standard order of terms without repeats, as sort/2 gives.
%
% Operations on two sets walk both once. Their helpers index on one list, and
% carry the head and the tail of the other.
:- module(ordsets,
          [ is_ordset/1, list_to_ord_set/2, ord_add_element/3, ord_del_element/3,
            ord_disjoint/2, ord_empty/1, ord_intersect/2, ord_intersect/3,
            ord_intersection/2, ord_intersection/3, ord_intersection/4,
            ord_memberchk/2, ord_selectchk/3, ord_seteq/2, ord_subset/2,
            ord_subtract/3, ord_symdiff/3, ord_union/2, ord_union/3, ord_union/4
          ]).

%! is_ordset(@Term)
%  Term is a list in strictly ascending standard order.
is_ordset(Term) :-
    is_list(Term),
    (   Term = [X|Xs]
    ->  ascending_(Xs, X)
    ;   true
    ).

ascending_([], _).
ascending_([X|Xs], Before) :-
    Before @< X,
    ascending_(Xs, X).

%! list_to_ord_set(+List, -Set)
%  Set is the ordered set of the elements of List.
list_to_ord_set(List, Set) :- sort(List, Set).

%! ord_empty(?Set)
%  Set is the empty ordered set.
ord_empty([]).

%! ord_seteq(+Set1, +Set2)
%  The two ordered sets have identical elements.
ord_seteq(Set1, Set2) :- Set1 == Set2.

%! ord_memberchk(@Element, +Set)
%  Element is identical to an element of the ordered set.
ord_memberchk(X, Set) :-
    must_be_set_(Set),
    holds_(Set, X).

holds_([Y|Ys], X) :-
    (   X @> Y
    ->  holds_(Ys, X)
    ;   X == Y
    ).

%! ord_add_element(+Set0, +Element, -Set)
%  Set is the ordered set Set0 with Element in it.
ord_add_element([], X, [X]).
ord_add_element([Y|Ys], X, Set) :-
    compare(Order, X, Y),
    (   Order == (>)
    ->  Set = [Y|Rest],
        ord_add_element(Ys, X, Rest)
    ;   Order == (<)
    ->  Set = [X,Y|Ys]
    ;   Set = [Y|Ys]
    ).

%! ord_del_element(+Set0, +Element, -Set)
%  Set is the ordered set Set0 without Element, which need not be in it.
ord_del_element([], _, []).
ord_del_element([Y|Ys], X, Set) :-
    compare(Order, X, Y),
    (   Order == (>)
    ->  Set = [Y|Rest],
        ord_del_element(Ys, X, Rest)
    ;   Order == (<)
    ->  Set = [Y|Ys]
    ;   Set = Ys
    ).

%! ord_selectchk(?Element, ?Set, ?Rest)
%  Element is in the ordered set Set, and Rest holds the others. Give either
%  Set or Rest.
ord_selectchk(X, Set, Rest) :-
    (   is_list(Set)
    ->  selectchk(X, Set, Rest)
    ;   \+ ord_memberchk(X, Rest),
        ord_add_element(Rest, X, Set)
    ).

%! ord_subset(+Part, +Whole)
%  Every element of the ordered set Part is in the ordered set Whole.
ord_subset([], _).
ord_subset([X|Xs], Ys) :- subset_(Ys, X, Xs).

subset_([Y|Ys], X, Xs) :-
    compare(Order, X, Y),
    (   Order == (>)
    ->  subset_(Ys, X, Xs)
    ;   Order == (=),
        ord_subset(Xs, Ys)
    ).

%! ord_intersect(+Set1, +Set2)
%  The two ordered sets have an element in common.
ord_intersect([X|Xs], Ys) :- overlap_(Ys, X, Xs).

overlap_([Y|Ys], X, Xs) :-
    compare(Order, X, Y),
    (   Order == (<)
    ->  overlap_(Xs, Y, Ys)
    ;   Order == (>)
    ->  overlap_(Ys, X, Xs)
    ;   true
    ).

%! ord_disjoint(+Set1, +Set2)
%  The two ordered sets have no element in common.
ord_disjoint(Xs, Ys) :- \+ ord_intersect(Xs, Ys).

%! ord_intersect(+Set1, +Set2, -Common)
%  An older name for ord_intersection/3.
ord_intersect(Xs, Ys, Common) :- ord_intersection(Xs, Ys, Common).

%! ord_intersection(+Set1, +Set2, -Common)
%  Common is the ordered set of the elements that are in both sets.
ord_intersection([], _, []).
ord_intersection([X|Xs], Ys, Common) :- common_(Ys, X, Xs, Common).

common_([], _, _, []).
common_([Y|Ys], X, Xs, Common) :-
    compare(Order, X, Y),
    (   Order == (<)
    ->  common_(Xs, Y, Ys, Common)
    ;   Order == (>)
    ->  common_(Ys, X, Xs, Common)
    ;   Common = [X|Rest],
        ord_intersection(Xs, Ys, Rest)
    ).

%! ord_intersection(+Sets, -Common)
%  Common is the ordered set of the elements that are in all of Sets. Fails if
%  Sets is empty.
ord_intersection(Sets, Common) :-
    must_be(list, Sets),
    Sets = [First|Others],
    foldl(ord_intersection, Others, First, Common).

%! ord_intersection(+Set1, +Set2, -Common, -Others)
%  Common has the elements of Set2 that are in Set1, and Others has the rest.
ord_intersection(Xs, Ys, Common, Others) :-
    ord_intersection(Xs, Ys, Common),
    ord_subtract(Ys, Xs, Others).

%! ord_subtract(+Set, +Unwanted, -Rest)
%  Rest is the ordered set of the elements of Set that are not in Unwanted.
ord_subtract(Xs, Ys, Rest) :-
    must_be_set_(Xs),
    must_be_set_(Ys),
    subtract_(Xs, Ys, Rest).

subtract_([], _, []).
subtract_([X|Xs], Ys, Rest) :- subtract_(Ys, X, Xs, Rest).

subtract_([], X, Xs, [X|Xs]).
subtract_([Y|Ys], X, Xs, Rest) :-
    compare(Order, X, Y),
    (   Order == (<)
    ->  Rest = [X|Rest1],
        subtract_(Xs, [Y|Ys], Rest1)
    ;   Order == (>)
    ->  subtract_(Ys, X, Xs, Rest)
    ;   subtract_(Xs, Ys, Rest)
    ).

%! ord_union(+Set1, +Set2, -Union)
%  Union is the ordered set of the elements that are in either set.
ord_union(Xs, Ys, Union) :-
    must_be_set_(Xs),
    must_be_set_(Ys),
    union_(Xs, Ys, Union).

union_([], Ys, Ys).
union_([X|Xs], Ys, Union) :- union_(Ys, X, Xs, Union).

union_([], X, Xs, [X|Xs]).
union_([Y|Ys], X, Xs, Union) :-
    compare(Order, X, Y),
    (   Order == (<)
    ->  Union = [X|Rest],
        union_(Xs, Y, Ys, Rest)
    ;   Order == (>)
    ->  Union = [Y|Rest],
        union_(Ys, X, Xs, Rest)
    ;   Union = [X|Rest],
        union_(Xs, Ys, Rest)
    ).

%! ord_union(+Sets, -Union)
%  Union is the ordered set of the elements that are in any of Sets.
ord_union(Sets, Union) :-
    append(Sets, Elements),
    sort(Elements, Union).

%! ord_union(+Set1, +Set2, -Union, -New)
%  As ord_union/3, and New has the elements of Set2 that are not in Set1.
ord_union(Xs, Ys, Union, New) :-
    ord_union(Xs, Ys, Union),
    subtract_(Ys, Xs, New).

%! ord_symdiff(+Set1, +Set2, -Difference)
%  Difference is the ordered set of the elements that are in just one of the sets.
ord_symdiff([], Ys, Ys).
ord_symdiff([X|Xs], Ys, Difference) :- symdiff_(Ys, X, Xs, Difference).

symdiff_([], X, Xs, [X|Xs]).
symdiff_([Y|Ys], X, Xs, Difference) :-
    compare(Order, X, Y),
    (   Order == (<)
    ->  Difference = [X|Rest],
        symdiff_(Xs, Y, Ys, Rest)
    ;   Order == (>)
    ->  Difference = [Y|Rest],
        symdiff_(Ys, X, Xs, Rest)
    ;   ord_symdiff(Xs, Ys, Difference)
    ).

% Looks at the first cell only, as a walk may stop long before the end of a set.
must_be_set_(Set) :-
    (   nonvar(Set), ( Set == [] ; Set = [_|_] )
    ->  true
    ;   must_be(list, Set)
    ).
