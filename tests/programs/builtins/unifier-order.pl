% unifiable/3 lists the bindings of nested terms from the last to the first.
:- include(show).

case(unifiable(f(g(_, _), _, [_, _]), f(g(1, 2), 3, [4, 5]), _)).
case(unifiable(f(g(X), X), f(g(1), 2), _)).
case(\+ \+ ( X = f(X, A), Y = f(Y, a), unifiable(X, Y, Unifier), Unifier == [A = a] )).
