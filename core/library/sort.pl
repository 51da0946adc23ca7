% Sorting by an order that the program defines.
:- module(sort,
          [ locale_sort/2, predsort/3
          ]).

:- meta_predicate predsort(3, +, -).

%! predsort(:Compare, +List, -Sorted)
%  Sorted is List in the order that call(Compare, Order, A, B) gives as <, = or
%  >. Of elements that compare as =, only the first is kept.
predsort(Compare, List, Sorted) :-
    must_be(list, List),
    length(List, Length),
    (   Length =:= 0
    ->  Sorted = []
    ;   sort_front_(Length, Compare, List, _, Result),
        Sorted = Result
    ).

% Merge sort of the first Count elements, so that the list need not be split.
sort_front_(Count, Compare, List, Rest, Sorted) :-
    (   Count =:= 1
    ->  List = [X|Rest],
        Sorted = [X]
    ;   Count =:= 2
    ->  List = [X,Y|Rest],
        call(Compare, Order, X, Y),
        pair_(Order, X, Y, Sorted)
    ;   Half is Count // 2,
        Others is Count - Half,
        sort_front_(Half, Compare, List, Middle, Xs),
        sort_front_(Others, Compare, Middle, Rest, Ys),
        merge_(Xs, Ys, Compare, Sorted)
    ).

pair_(<, X, Y, [X,Y]).
pair_(=, X, _, [X]).
pair_(>, X, Y, [Y,X]).

merge_(Xs, Ys, Compare, Merged) :-
    (   Xs == []
    ->  Merged = Ys
    ;   Ys == []
    ->  Merged = Xs
    ;   Xs = [X|Xs1],
        Ys = [Y|Ys1],
        call(Compare, Order, X, Y)
    ->  (   Order == (<)
        ->  Merged = [X|More],
            merge_(Xs1, Ys, Compare, More)
        ;   Order == (>)
        ->  Merged = [Y|More],
            merge_(Xs, Ys1, Compare, More)
        ;   Order == (=),
            Merged = [X|More],
            merge_(Xs1, Ys1, Compare, More)
        )
    ).

%! locale_sort(+Atoms, -Sorted)
%  Sorts atoms as the locale does, which here is by their character codes. Repeats are kept.
locale_sort(Atoms, Sorted) :- must_be(list(atomic), Atoms), msort(Atoms, Sorted).
