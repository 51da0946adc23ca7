encode([], []).
encode([X|Xs], [N-X|Runs]) :-
    run(X, Xs, 1, N, Rest),
    encode(Rest, Runs).

run(_, [], N, N, []).
run(X, [Y|Ys], N, N, [Y|Ys]) :- X \== Y.
run(X, [X|Xs], N0, N, Rest) :-
    N1 is N0 + 1,
    run(X, Xs, N1, N, Rest).

% holds: encode([a, a, b, c, c, c], [2-a, 1-b, 3-c])
% fails: encode([a, a], [1-a, 1-a])
