price(apple, 3).

tax(Item) :- price(Item, P), Tax = P * 2, writeln(Tax). % expect: unevaluated-arithmetic
raise(Item) :- retract(cost(Item, P)), Q = P + 1, assertz(cost(Item, Q)). % expect: unevaluated-arithmetic
miles(Km, Miles) :- Miles = Km * 0.62. % expect: unevaluated-arithmetic
down(N) :- N > 0, M == N - 1, writeln(M). % expect: unevaluated-arithmetic neither computes
up(N) :- M =:= N + 1, writeln(M). % expect: unbound-arithmetic only compares
costs(Item) :- price(item, _). % expect: singleton is the atom `item` meant

learn(X) :- E = X + 1, assertz(formula(E)).
lesson :- T = X + 1, writeln(T), X = 2.
shown(X) :- T = X * 2, V is T, format("~w = ~w~n", [T, V]).
