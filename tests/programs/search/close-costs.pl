% Costs that differ by less than a float can tell still rank as they should.
:- use_module(library(search)).

move(Low, High, start, Next, Cost) :- member(Next-Cost, [dear-High, cheap-Low]).

first(Low, High) :-
    maplist(is, [Small, Large], [Low, High]),
    once(dijkstra(move(Small, Large), start, \==(start), [_, Goal], _)),
    print(Goal), nl.

main :-
    first(2 ** 53, 2 ** 53 + 1),
    first(2 ** 53 - 1, 2 ** 53),
    first(2 ** 80, 2 ** 80 + 1),
    first(10 ** 400, 10 ** 400 + 1),
    first(1 rdiv 3, 1 rdiv 3 + 1 rdiv 10 ** 30),
    first(1, 1 + 1 rdiv 10 ** 30),
    first(0.5, 1).
