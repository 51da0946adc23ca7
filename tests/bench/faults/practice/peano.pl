add(0, Y, Y).
add(s(X), Y, s(Z)) :- add(X, Y, Z).

times(0, _, 0).
times(s(X), Y, Z) :-
    times(X, Y, W),
    add(W, Y, Z).

power(_, 0, s(0)).
power(X, s(N), Z) :-
    power(X, N, W),
    times(W, X, Z).

% holds: power(s(s(0)), s(s(0)), s(s(s(s(0)))))
% holds: times(s(s(0)), s(0), s(s(0)))
% fails: times(s(0), s(0), 0)
