quicksort([], []).
quicksort([Pivot|Rest], Sorted) :-
    split(Pivot, Rest, Small, Big),
    quicksort(Small, Front),
    quicksort(Big, Back),
    join(Front, [Pivot|Back], Sorted).

split(_, [], [], []).
split(P, [X|Xs], [X|Small], Big) :-
    X =< P,
    split(P, Xs, Small, Big).
split(P, [X|Xs], Small, [X|Big]) :-
    X > P,
    split(P, Xs, Small, Big).

join([], L, L).
join([H|T], L, [H|R]) :- join(T, L, R).

% holds: quicksort([3, 5, 1, 3, 4], [1, 3, 3, 4, 5])
% fails: quicksort([1, 2], [2, 1])
% fails: quicksort([2, 1], [2, 1])
