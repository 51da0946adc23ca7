% With library(yall) imported, a lambda's parameters are its own, whatever the clause calls its variables.
:- use_module(library(yall)).
:- use_module(library(apply)).

total(Prices, Sum) :- foldl([P, S0, Sum]>>(Sum is S0 + P), Prices, 0, Sum).
keys(Key, Pairs, Keys) :- maplist([Key-_, Key]>>true, Pairs, Keys).
nested(X, Rows) :- maplist([Row]>>maplist([X]>>integer(X), Row), Rows).
shared(X, List) :- maplist({X}/[X]>>true, List).
as_data(X, Term) :- Term = ([X]>>true).

case(total([2, 3, 4], 9)).
case(total([2, 3, 4], 10)).
case(keys(other, [a-1, b-2], _)).
case(nested(a, [[1, 2], [3]])).
case(shared(_, [1, 1])).
case(shared(_, [1, 2])).
case(as_data(1, _)).

main :- forall(case(Goal), ( ( Goal -> writeq(Goal) ; write(no) ), nl )).
