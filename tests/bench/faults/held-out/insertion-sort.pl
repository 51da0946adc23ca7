insertion_sort([], []).
insertion_sort([X|Xs], Sorted) :-
    insertion_sort(Xs, Rest),
    put_in(X, Rest, Sorted).

put_in(X, [], [X]).
put_in(X, [Y|Ys], [X, Y|Ys]) :- X =< Y.
put_in(X, [Y|Ys], [Y|Zs]) :-
    X > Y,
    put_in(X, Ys, Zs).

median(Xs, M) :-
    insertion_sort(Xs, Sorted),
    length(Sorted, N),
    Middle is N // 2,
    nth0(Middle, Sorted, M).

% holds: median([9, 2, 7, 2, 5], 5)
% holds: insertion_sort([3, 1, 2], [1, 2, 3])
% fails: insertion_sort([1, 2], [2, 1])
