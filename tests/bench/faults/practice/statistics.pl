total([], 0).
total([X|Xs], Sum) :-
    total(Xs, Rest),
    Sum is X + Rest.

largest([X], X).
largest([X|Xs], X) :-
    largest(Xs, M),
    X >= M.
largest([X|Xs], M) :-
    largest(Xs, M),
    X < M.

count_above(_, [], 0).
count_above(Limit, [X|Xs], N) :-
    count_above(Limit, Xs, M),
    ( X > Limit -> N is M + 1 ; N = M ).

summary(Xs, s(Mean, Max, Above)) :-
    total(Xs, Sum),
    length(Xs, Count),
    Mean is Sum // Count,
    largest(Xs, Max),
    count_above(Mean, Xs, Above).

% holds: summary([2, 7, 4, 7, 0], s(4, 7, 2))
% fails: summary([1, 3], s(2, 1, 1))
% fails: summary([3, 1], s(2, 1, 1))
