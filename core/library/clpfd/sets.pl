% The part of library(clpfd) that treats finite domains (FD) as values.
%
% An FD set is a domain in the normal form that fd_dom/2 gives, and the empty set is 1..0. The
% native '$fd_normal'/2 evaluates any domain to that form, where \/ is union and \ is complement,
% and '$fd_intervals'/2 lists its intervals as Low-High. Libraries are read with the default
% operators, so Low..High is written ..(Low, High) here.

%! in_set(?X, +Set)
%  X is an integer of the FD set Set.
in_set(X, Set) :- in(X, Set).

%! fd_set(?X, -Set)
%  Set is the FD set of the values that are left for X.
fd_set(X, Set) :- fd_dom(X, Set).

%! is_fdset(@Term)
%  Term is an FD set.
is_fdset(Term) :- ground(Term), catch('$fd_normal'(Term, Term), error(domain_error(_, _), _), fail).

%! empty_fdset(?Set)
%  Set is the FD set without elements.
empty_fdset(..(1, 0)).

%! empty_interval(+Low, +High)
%  No integer lies from Low to High.
empty_interval(Low, High) :-
    (   ( Low == sup ; High == inf )
    ->  true
    ;   '$fd_intervals'(..(Low, High), [])
    ).

%! range_to_fdset(+Domain, -Set)
%  Set is the FD set of Domain, which is written as for in/2.
range_to_fdset(Domain, Set) :- '$fd_normal'(Domain, Set).

%! fdset_to_range(+Set, -Domain)
%  Domain is the FD set Set, written as for in/2.
fdset_to_range(Set, Domain) :-
    (   '$fd_intervals'(Set, [N-N])
    ->  Domain = N
    ;   '$fd_normal'(Set, Domain)
    ).

%! list_to_fdset(+List, -Set)
%  Set is the FD set of the integers in List.
list_to_fdset(List, Set) :- must_be(list(integer), List), fdset_union(List, Set).

%! fdset_to_list(+Set, -List)
%  List has the elements of the finite FD set Set, from the least.
fdset_to_list(Set, List) :- findall(N, fdset_member(N, Set), List).

%! fdset_member(?N, +Set)
%  N is an element of the FD set Set.
fdset_member(N, Set) :- in(N, Set), indomain(N).

%! fdset_singleton(?Set, ?N)
%  N is the one element of the FD set Set.
fdset_singleton(Set, N) :- fdset_interval(Set, N, N).

%! fdset_interval(?Set, ?Low, ?High)
%  The FD set Set has the integers from Low to High, and is not empty.
fdset_interval(Set, Low, High) :- empty_fdset(Rest), fdset_parts(Set, Low, High, Rest).

%! fdset_parts(?Set, ?Low, ?High, ?Rest)
%  The first interval of the FD set Set goes from Low to High, and Rest has its other elements.
fdset_parts(Set, Low, High, Rest) :-
    (   var(Set)
    ->  '$fd_normal'(..(Low, High) \/ Rest, Set)
    ;   true
    ),
    '$fd_intervals'(Set, [Low-High|_]),
    fdset_subtract(Set, ..(Low, High), Rest).

%! fdset_min(+Set, -Least)
%  Least is the least element of the FD set Set, or inf.
fdset_min(Set, Least) :- in(X, Set), fd_inf(X, Least).

%! fdset_max(+Set, -Greatest)
%  Greatest is the greatest element of the FD set Set, or sup.
fdset_max(Set, Greatest) :- in(X, Set), fd_sup(X, Greatest).

%! fdset_size(+Set, -Size)
%  Size is the number of elements of the FD set Set, or sup.
fdset_size(Set, Size) :- ( in(X, Set) -> fd_size(X, Size) ; Size = 0 ).

%! fdset_add_element(+Set0, +N, -Set)
%  Set is the FD set Set0 with the integer N.
fdset_add_element(Set0, N, Set) :- '$fd_normal'(Set0 \/ N, Set).

%! fdset_del_element(+Set0, +N, -Set)
%  Set is the FD set Set0 without the integer N.
fdset_del_element(Set0, N, Set) :- fdset_subtract(Set0, N, Set).

%! fdset_complement(+Set, -Complement)
%  Complement has the integers that the FD set Set does not.
fdset_complement(Set, Complement) :- '$fd_normal'(\ Set, Complement).

%! fdset_union(+Sets, -Set)
%! fdset_union(+Set1, +Set2, -Set)
%  Set has the elements that are in any of the FD sets.
fdset_union(Sets, Set) :- foldl(either_, Sets, ..(1, 0), Union), '$fd_normal'(Union, Set).

fdset_union(Set1, Set2, Set) :- '$fd_normal'(Set1 \/ Set2, Set).

% Adds Set to a union that has not been evaluated yet.
either_(Set, Sets, Sets \/ Set).

%! fdset_intersection(+Set1, +Set2, -Set)
%  Set has the elements that are in both FD sets.
fdset_intersection(Set1, Set2, Set) :- fdset_subtract(Set1, \ Set2, Set).

%! fdset_subtract(+Set1, +Set2, -Set)
%  Set has the elements of the FD set Set1 that are not in Set2.
fdset_subtract(Set1, Set2, Set) :- '$fd_normal'(\ (\ Set1 \/ Set2), Set).

%! fdset_disjoint(+Set1, +Set2)
%  The FD sets have no element in common.
fdset_disjoint(Set1, Set2) :- fdset_subset(Set1, \ Set2).

%! fdset_intersect(+Set1, +Set2)
%  The FD sets have an element in common.
fdset_intersect(Set1, Set2) :- \+ fdset_disjoint(Set1, Set2).

%! fdset_subset(+Set1, +Set2)
%  Each element of the FD set Set1 is in Set2.
fdset_subset(Set1, Set2) :- empty_fdset(Empty), fdset_subtract(Set1, Set2, Empty).

%! fdset_eq(+Set1, +Set2)
%  The FD sets have the same elements.
fdset_eq(Set1, Set2) :- '$fd_normal'(Set1, Set), '$fd_normal'(Set2, Set).
