derive(x, 1).
derive(N, 0) :- number(N).
derive(A + B, DA + DB) :-
    derive(A, DA),
    derive(B, DB).
derive(A * B, DA * B + A * DB) :-
    derive(A, DA),
    derive(B, DB).

evaluate(x, X, X).
evaluate(N, _, N) :- number(N).
evaluate(A + B, X, V) :-
    evaluate(A, X, VA),
    evaluate(B, X, VB),
    V is VA + VB.
evaluate(A * B, X, V) :-
    evaluate(A, X, VA),
    evaluate(B, X, VB),
    V is VA * VB.

slope(F, X, S) :-
    derive(F, D),
    evaluate(D, X, S).

% holds: slope(x * x * 3 + 2 * x + 7, 5, 32)
% fails: slope(x * x, 3, 0)
