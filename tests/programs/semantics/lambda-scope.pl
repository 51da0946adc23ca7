% Without an import of library(yall) a lambda is only copied, so a parameter may stand in a term
% that the clause has been given.
tabulate(X, Expression, Xs, Ys) :- maplist([X, Y]>>(number(X), Y is Expression), Xs, Ys).
with_key(Key, Pairs, Kept) :- include([Key-_]>>true, Pairs, Kept).

main :-
    tabulate(X, X * X, [1, 2, 3], Squares), writeq(Squares), nl,
    with_key(a, [a-1, b-2], Kept), writeq(Kept), nl.
