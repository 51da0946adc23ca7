factorial(0, 1).
factorial(N, F) :-
    N > 0,
    M is N - 1,
    factorial(M, G),
    F is N * G.

choose(N, K, C) :-
    factorial(N, A),
    factorial(K, B),
    D is N - K,
    factorial(D, E),
    C is A // (B * E).

% holds: choose(5, 2, 10)
% holds: factorial(4, 24)
% fails: factorial(3, 7)
