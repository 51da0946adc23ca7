queens(N, Qs) :-
    range(1, N, Ns),
    place(Ns, [], Qs).

range(N, N, [N]).
range(M, N, [M|Ns]) :-
    M < N,
    K is M + 1,
    range(K, N, Ns).

place([], Qs, Qs).
place(Ns, Placed, Qs) :-
    select(Q, Ns, Rest),
    \+ attacks(Q, 1, Placed),
    place(Rest, [Q|Placed], Qs).

attacks(Q, D, [P|_]) :- abs(Q - P) =:= D.
attacks(Q, D, [_|Ps]) :-
    E is D + 1,
    attacks(Q, E, Ps).

% holds: queens(4, [2, 4, 1, 3])
% holds: queens(5, [1, 3, 5, 2, 4])
% fails: queens(4, [1, 2, 3, 4])
% fails: queens(4, [1, 3, 2, 4])
% fails: queens(3, [1, 3, 2])
