fibonacci(N, F) :- step(N, 0, 1, F).

step(0, A, _, A).
step(N, A, B, F) :-
    N > 0,
    M is N - 1,
    C is A + B,
    step(M, B, C, F).

first(0, []).
first(N, Fs) :-
    N > 0,
    M is N - 1,
    first(M, Front),
    fibonacci(N, F),
    append(Front, [F], Fs).

% holds: first(6, [1, 1, 2, 3, 5, 8])
% fails: first(2, [1, 2])
