gcd(A, 0, A).
gcd(A, B, G) :-
    B > 0,
    R is A mod B,
    gcd(B, R, G).

reduce(N/D, P/Q) :-
    gcd(N, D, G),
    P is N // G,
    Q is D // G.

add(A/B, C/D, Sum) :-
    N is A * D + C * B,
    M is B * D,
    reduce(N/M, Sum).

% holds: add(1/6, 3/4, 11/12)
% holds: add(1/2, 1/3, 5/6)
% fails: add(1/2, 1/2, 4/4)
