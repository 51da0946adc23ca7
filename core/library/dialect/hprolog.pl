% The relations on lists that programs written for hProlog use.
:- module(hprolog,
          [ chr_delete/3, drop/3, intersect_eq/3, list_difference_eq/3, max_go_list/2,
            memberchk_eq/2, or_list/2, split_at/4, sublist/2, substitute_eq/4, take/3
          ]).

%! memberchk_eq(@Element, +List)
%  An element of List is identical to Element.
memberchk_eq(X, List) :- member(Y, List), X == Y, !.

%! intersect_eq(+List, +Others, -Common)
%  Common has the elements of List that are identical to one of Others.
intersect_eq(List, Others, Common) :- include(among_(Others), List, Common).

%! list_difference_eq(+List, +Others, -Rest)
%  Rest has the elements of List that are identical to none of Others.
list_difference_eq(List, Others, Rest) :- exclude(among_(Others), List, Rest).

among_(List, X) :- memberchk_eq(X, List).

%! substitute_eq(@Old, +OldList, ?New, -NewList)
%  NewList is OldList with New for each element that is identical to Old.
substitute_eq(Old, Xs, New, Ys) :- maplist(substitute_(Old, New), Xs, Ys).

substitute_(Old, New, X, Y) :- ( X == Old -> Y = New ; Y = X ).

%! split_at(+N, +List, -Front, -Back)
%! take(+N, +List, -Front)
%! drop(+N, +List, -Back)
%  Front is the first N elements of List, and Back the others. Fails if List is shorter.
split_at(N, List, Front, Back) :-
    length(Front, N),
    append(Front, Back, List).

take(N, List, Front) :- split_at(N, List, Front, _).
drop(N, List, Back) :- split_at(N, List, _, Back).

%! sublist(?Part, +List)
%  Part is List with any of its elements left out.
sublist(List, List).
sublist(Part, List) :- shorter_(List, Part).

shorter_([_|Xs], Part) :- sublist(Part, Xs).
shorter_([X|Xs], [X|Part]) :- shorter_(Xs, Part).

%! chr_delete(+List, @Element, -Rest)
%  Rest has the elements of List that are not identical to Element.
chr_delete(List, X, Rest) :- exclude(==(X), List, Rest).

%! max_go_list(+List, -Last)
%  Last is the element of List that comes last in the standard order.
max_go_list(List, Last) :- max_member(Last, List).

%! or_list(+Integers, -Bits)
%  Bits is the bitwise or of Integers.
or_list(Integers, Bits) :- foldl([N, Bits0, Bits1]>>( Bits1 is Bits0 \/ N ), Integers, 0, Bits).
