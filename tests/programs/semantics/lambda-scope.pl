% Without an import of library(yall), a parameter is the lambda's own if its body uses it.
% SWI-Prolog takes Sum for the clause's variable here, and so refuses 9 too.
total(Prices, Sum) :- foldl([P, S0, Sum]>>(Sum is S0 + P), Prices, 0, Sum).
with_key(Key, Pairs, Kept) :- include([Key-_]>>true, Pairs, Kept).

main :-
    forall(member(Sum, [9, 10]), ( total([2, 3, 4], Sum) -> writeln(yes) ; writeln(no) )),
    with_key(a, [a-1, b-2], Kept), writeq(Kept), nl.
