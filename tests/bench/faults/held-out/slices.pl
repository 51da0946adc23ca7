take(0, _, []).
take(N, [X|Xs], [X|Ys]) :-
    N > 0,
    M is N - 1,
    take(M, Xs, Ys).

drop(0, Xs, Xs).
drop(N, [_|Xs], Ys) :-
    N > 0,
    M is N - 1,
    drop(M, Xs, Ys).

rotate(Xs, N, Ys) :-
    length(Xs, Length),
    K is N mod Length,
    take(K, Xs, Front),
    drop(K, Xs, Back),
    append(Back, Front, Ys).

% holds: rotate([a, b, c, d, e], 7, [c, d, e, a, b])
% fails: rotate([a, b], 1, [a, b])
