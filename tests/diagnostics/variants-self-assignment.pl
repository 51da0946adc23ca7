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
