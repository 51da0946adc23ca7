count([], 0).
count([_|T], N) :-
    N is M + 1, % expect: unbound-arithmetic put this one behind
    count(T, M).

age(tom, 30).
adult(P) :-
    A >= 18, % expect: unbound-arithmetic
    age(P, A).

down(N) :-
    N - 1 is M, % expect: unbound-arithmetic evaluates its right side
    down(M).

older(P, Next) :-
    \+ age(P, A),
    Next is A + 1. % expect: unbound-arithmetic

either(P, X) :-
    (   age(P, A)
    ->  X = A
    ;   X is A * 2 % expect: unbound-arithmetic
    ).

ages(As, Sum) :-
    findall(A, age(_, A), As),
    Sum is A + 1. % expect: unbound-arithmetic

seniors(Ps) :-
    findall(P, (A > 65, age(P, A)), Ps). % expect: unbound-arithmetic

digits(N) -->
    { N is D * 10 }, % expect: unbound-arithmetic
    [D].

% These are bound in time, or may be.
one_branch(P, X) :- ( age(P, A) ; A = 0 ), X is A + 1.
condition(P, X) :- ( age(P, A) -> X is A ; X = 0 ).
all_old :- forall(age(_, A), A > 20).
delayed(X, Y) :- freeze(X, Y is Z + X), Z = 1.
lambda(Xs, Ys) :- maplist([X, Y]>>(Y is X + 1), Xs, Ys).
aliased(Y) :- X = 3, Y is X.
expected :- catch(_ is Y + Y, _, true).
grouped(P, S) :- bagof(A, age(Q, A), _), P = Q, S is Q.
number_of(N) --> [D], { N is D - 0'0 }.
guarded(X, Y), age(X, A) => Y is A.
