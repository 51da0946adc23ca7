edge(a, b).

path(X, Y) :- edge(X, Y).
path(X, Y) :- path(X, Z), path(Z, Y). % expect: left-recursion `path/2` calls itself

married(ann, bob).
married(X, Y) :- married(Y, X). % expect: left-recursion

parent(X, Y) :- child(Y, X). % expect: left-recursion starts with `child/2`
child(X, Y) :- parent(Y, X). % expect: left-recursion starts with `parent/2`

linked(X, Y) :-
    (   edge(X, Y)
    ;   linked(X, Z), % expect: left-recursion
        edge(Z, Y)
    ).

cost(X, Y, 1) :- edge(X, Y).
cost(X, Y, N) :- cost(X, Z, M), edge(Z, Y), N is M + 1. % expect: left-recursion

factorial(0, 1).
factorial(N, F) :- factorial(M, G), M is N - 1, F is N * G. % expect: left-recursion

likes(john, X) :- likes(john, Y), edge(Y, X). % expect: left-recursion
odd(X) :- \+ odd(X). % expect: left-recursion

value(V) --> value(A), "+", [B], { V is A + B }. % expect: left-recursion `value//1` calls itself before it reads

sum(T) --> product(T).
sum(A + B) --> sum(A), [+], product(B). % expect: left-recursion
product(N) --> [N].

np(np(N)) --> [N].
np(np(N, P)) --> np(N), [with, P]. % expect: left-recursion

phrase_ --> det, [noun]. % expect: left-recursion starts with `det//0`
det --> [the].
det --> phrase_, [s]. % expect: left-recursion

spaces --> [].
spaces --> " ", spaces.
list --> spaces, list, [item]. % expect: left-recursion
