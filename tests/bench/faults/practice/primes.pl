prime(N) :-
    N > 1,
    \+ has_factor(N, 2).

has_factor(N, D) :-
    D * D =< N,
    N mod D =:= 0.
has_factor(N, D) :-
    D * D < N,
    E is D + 1,
    has_factor(N, E).

primes(From, To, []) :- From > To.
primes(From, To, Ps) :-
    From =< To,
    Next is From + 1,
    primes(Next, To, Rest),
    ( prime(From) -> Ps = [From|Rest] ; Ps = Rest ).

% holds: primes(1, 13, [2, 3, 5, 7, 11, 13])
% fails: primes(1, 5, [])
