% Dicts and quasi-quotations that are right.
:- use_module(library(strings)).

point:Point.scaled(Factor) := point{x:X} :-
    X is Point.x * Factor.
point:Point.size() := Point.x.

name_of(Person.name, Person).
report(Job) :- format("~w ~w~n", Job.arguments).
run(Job) :- Job.goal, call(Job.closure, 1), maplist(Job.closure, [1]).
total(Prices, Key, Total) :- Total is Prices.Key * 2.
any_total(Prices, Total) :- Total is Prices._Key + Prices.get(tax, 0).
last(Node) :- last(Node.get(next)).
last(_).
names(People, Names) :- maplist([Person, Name]>>(Name = Person.name), People, Names).
doubled(Size) :- Size is point{x:1}.scaled(2).size().
greeting(To, Text) :- Text = {|string(To)||Dear {To}, it's 100%. |}.
