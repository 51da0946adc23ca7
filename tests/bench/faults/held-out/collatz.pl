collatz(1, 0).
collatz(N, Steps) :-
    N > 1,
    next(N, M),
    collatz(M, Rest),
    Steps is Rest + 1.

next(N, M) :-
    N mod 2 =:= 0,
    M is N // 2.
next(N, M) :-
    N mod 2 =:= 1,
    M is 3 * N + 1.

% holds: collatz(6, 8)
% fails: collatz(3, 1)
