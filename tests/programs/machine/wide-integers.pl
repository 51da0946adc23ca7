% Compiled arithmetic takes shortcuts near the sizes of words. They give what evaluating a term gives.
edge(N) :-
    member(Bits, [0, 31, 60, 63, 64, 126, 127, 128, 192, 576, 1100]),
    member(Offset, [-1, 0, 1]),
    member(Sign, [1, -1]),
    Term = Sign * (2 ** Bits + Offset),
    N is Term.

compiled(X + Y, Z) :- Z is X + Y.
compiled(X - Y, Z) :- Z is X - Y.
compiled(X * Y, Z) :- Z is X * Y.
compiled(X // Y, Z) :- Y =\= 0, Z is X // Y.
compiled(X mod Y, Z) :- Y =\= 0, Z is X mod Y.
compiled(X /\ Y, Z) :- Z is X /\ Y.
compiled(X xor Y, Z) :- Z is X xor Y.

main :-
    findall(Term-Z, ( edge(X), edge(Y), compiled_on(X, Y, Term, Z) ), Results),
    exclude([Term-Z]>>(Z is Term), Results, Wrong),
    foldl([_-Z, Sum0, Sum]>>(Sum is (Sum0 * 31 + Z) mod (2 ** 61 - 1)), Results, 0, Digest),
    length(Results, Count),
    writeq(Count-Digest-Wrong), nl.

compiled_on(X, Y, Term, Z) :-
    member(Term, [X + Y, X - Y, X * Y, X // Y, X mod Y, X /\ Y, X xor Y]),
    compiled(Term, Z).
