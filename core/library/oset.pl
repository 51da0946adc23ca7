% Older names for the predicates of library(ordsets), and the power set.
:- module(oset,
          [ oset_addel/3, oset_delel/3, oset_diff/3, oset_dint/2, oset_dunion/2,
            oset_int/3, oset_is/1, oset_power/2, oset_union/3
          ]).

%! oset_is(@Term)
%  An old name for is_ordset/1.
oset_is(Term) :- is_ordset(Term).

%! oset_addel(+Set0, +Element, -Set)
%  An old name for ord_add_element/3.
oset_addel(Set0, Element, Set) :- ord_add_element(Set0, Element, Set).

%! oset_delel(+Set0, +Element, -Set)
%  An old name for ord_del_element/3.
oset_delel(Set0, Element, Set) :- ord_del_element(Set0, Element, Set).

%! oset_diff(+Set0, +Others, -Set)
%  An old name for ord_subtract/3.
oset_diff(Set0, Others, Set) :- ord_subtract(Set0, Others, Set).

%! oset_int(+Set1, +Set2, -Common)
%! oset_dint(+Sets, -Common)
%  An old name for ord_intersection/3 or ord_intersection/2.
oset_int(Set1, Set2, Common) :- ord_intersection(Set1, Set2, Common).
oset_dint(Sets, Common) :- ord_intersection(Sets, Common).

%! oset_union(+Set1, +Set2, -Union)
%! oset_dunion(+Sets, -Union)
%  An old name for ord_union/3 or ord_union/2.
oset_union(Set1, Set2, Union) :- ord_union(Set1, Set2, Union).
oset_dunion(Sets, Union) :- ord_union(Sets, Union).

%! oset_power(+Set, -Subsets)
%  Subsets is the ordered set of all subsets of Set.
oset_power([], [[]]).
oset_power([X|Xs], [[]|Subsets]) :-
    oset_power(Xs, [[]|Without]),
    maplist(append([X]), [[]|Without], With),
    append(With, Without, Subsets).
