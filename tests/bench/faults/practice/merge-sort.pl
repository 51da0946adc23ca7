merge_sort([], []).
merge_sort([X], [X]).
merge_sort([A, B|T], Sorted) :-
    halve([A, B|T], Left, Right),
    merge_sort(Left, SortedLeft),
    merge_sort(Right, SortedRight),
    interleave(SortedLeft, SortedRight, Sorted).

halve([], [], []).
halve([X|Xs], [X|Ys], Zs) :- halve(Xs, Zs, Ys).

interleave([], Ys, Ys).
interleave([X|Xs], [], [X|Xs]).
interleave([X|Xs], [Y|Ys], [X|Zs]) :-
    X =< Y,
    interleave(Xs, [Y|Ys], Zs).
interleave([X|Xs], [Y|Ys], [Y|Zs]) :-
    X > Y,
    interleave([X|Xs], Ys, Zs).

% holds: merge_sort([3, 1, 4, 1, 5, 2], [1, 1, 2, 3, 4, 5])
% fails: merge_sort([2, 1], [2, 1])
% fails: merge_sort([1, 2], [2, 1])
