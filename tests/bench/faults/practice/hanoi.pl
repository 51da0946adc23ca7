hanoi(0, _, _, _, []).
hanoi(N, From, To, Via, Moves) :-
    N > 0,
    M is N - 1,
    hanoi(M, From, Via, To, Before),
    hanoi(M, Via, To, From, After),
    append(Before, [From-To|After], Moves).

size([], 0).
size([_|T], N) :-
    size(T, M),
    N is M + 1.

moves_needed(Discs, Count) :-
    hanoi(Discs, a, c, b, Moves),
    size(Moves, Count).

% holds: moves_needed(3, 7)
% holds: hanoi(2, a, c, b, [a-b, a-c, b-c])
% fails: moves_needed(2, 4)
