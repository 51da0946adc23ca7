down(N) :-
    N > 0,
    N is N - 1, % expect: self-assignment `N1`
    down(N).

sum([], S, S).
sum([X|Xs], S, Total) :-
    S is X + S, % expect: self-assignment
    sum(Xs, S, Total).

size([], 0).
size([_|T], N) :-
    size(T, N),
    N is N + 1. % expect: self-assignment

step(I) :-
    I = I + 1, % expect: self-assignment
    step(I).

largest([X|Xs], Best) :-
    Best is max(Best, X), % expect: self-assignment
    largest(Xs, Best).

total(Xs, S) :-
    S = 0,
    forall(member(X, Xs), S is S + X). % expect: self-assignment

collect([X|Xs], Seen) :-
    append(Seen, [X], Seen), % expect: self-assignment
    collect(Xs, Seen).

depth(D) --> [_], { D is D + 1 }. % expect: self-assignment

% These are tests, or cyclic on purpose.
whole(X) :- X is truncate(X).
even(X) :- X is X // 2 * 2.
at_least(X, Y) :- X is max(X, Y).
ones(L) :- L = [1|L].
cyclic :- X = X + 1, cyclic_term(X).

push(X, Stack) :- Stack = [X|Stack]. % expect: self-assignment
pop(Stack) :- [_|Stack] = Stack, write(Stack). % expect: self-assignment
grow(X, Tree) :- Tree = node(X, Tree, nil). % expect: self-assignment
twice :- X = 1, write(X), X = 2. % expect: self-assignment
computed :- X is 1, write(X), X is 2, write(X). % expect: self-assignment
flagged(L) :- Found = no, ( L = [_|_] -> Found = yes ; true ), write(Found). % expect: self-assignment
filled(X) :- L = [], L = [X], write(L). % expect: self-assignment
without(X, L) :- select(X, L, L). % expect: self-assignment
shout(A) :- atom_concat(A, '!', A). % expect: self-assignment

% These compare.
asked :- X = 1, ( X = 2 -> write(two) ; true ), \+ X = 3, ( X = 0 ; X = 1 ).
apart(N) :- ( N < 0 -> S = minus ; S = plus ), S = plus.
filling :- P = point(_, 2), P = point(1, _).
magic(A, B) :- Sum = 15, Sum is A + B.

added(A, B) :- Sum = 0, Sum is A + B, write(Sum). % expect: self-assignment
