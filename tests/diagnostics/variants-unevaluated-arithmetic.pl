fib(0, 0).
fib(1, 1).
fib(N, F) :-
    N > 1,
    fib(N - 1, A), % expect: unevaluated-arithmetic never matches the number
    fib(N - 2, B), % expect: unevaluated-arithmetic
    F is A + B.

next_fib(N, F) :- fib(N + 1, F). % expect: unevaluated-arithmetic

gcd(A, 0, A).
gcd(A, B, G) :- B > 0, gcd(B, A mod B, G). % expect: unevaluated-arithmetic

countdown(N, []) :- N = 0.
countdown(N, [N|T]) :- countdown(N-1, T). % expect: unevaluated-arithmetic

copies(0) --> [].
copies(N) --> [a], copies(N - 1). % expect: unevaluated-arithmetic

size([], 0).
size([_|T], N) :-
    size(T, M),
    N = M + 1. % expect: unevaluated-arithmetic use `is`

sum([], 0).
sum([X|Xs], S) :- sum(Xs, R), S = R + X. % expect: unevaluated-arithmetic

len([], 0).
len([_|T], N + 1) :- len(T, N). % expect: unevaluated-arithmetic a head does not compute

tally([], N, N).
tally([_|T], N, R) :- tally(T, N + 1, R). % expect: unevaluated-arithmetic

up(I, Max) :- I > Max.
up(I, Max) :- I =< Max, write(I), J = I + 1, up(J, Max). % expect: unevaluated-arithmetic

even(N) :- N mod 2 = 0. % expect: unevaluated-arithmetic `=:=`
odd(N) :- N mod 2 \== 0. % expect: unevaluated-arithmetic `=\=`
third(N) :- N mod 3 is 0. % expect: unevaluated-arithmetic its left side
longer(A, B) :- length(A, N), length(B, M), M = N + 1. % expect: unevaluated-arithmetic
safe(Q, R, D) :- Q =\= R, Q \= R + D. % expect: unevaluated-arithmetic
below(N, X) :- between(0, N - 1, X). % expect: unevaluated-arithmetic needs an integer
last_of(L, X) :- length(L, N), I = N - 1, nth0(I, L, X). % expect: unevaluated-arithmetic
steps(Path, S) :- length(Path, N), S = N - 1. % expect: unevaluated-arithmetic
small(N, Next) :- Next = N + 1, Next =< 9. % expect: unevaluated-arithmetic

tick(0).
tick(N) :- M = N - 1, tock(M). % expect: unevaluated-arithmetic
tock(1).
tock(N) :- tick(N - 1). % expect: unevaluated-arithmetic
