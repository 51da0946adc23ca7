% An error names the function or the built-in that raised it, compiled or not.
half(X, Y) :- Y is 1 / X.
sum(X, Y) :- Y is X + 1.
value(X, Y) :- Y is X.
below(X) :- X < 1.
above(X) :- ( 1 >= X -> true ; true ).
differs(X) :- \+ X =\= 2 * 3.
root(X, Y) :- Y is sqrt(X).
caller :- atom_concat(no_such, '_goal', Goal), call(Goal), true, nl.

case(half(0, _)).
case(half(a, _)).
case(sum(_, _)).
case(value(1 // 0, _)).
case(value(1.0 mod 2, _)).
case(value(foo(1), _)).
case(value(1.0e308 * 10, _)).
case(value(msb(-1), _)).
case(below(_)).
case(below(1 / 0)).
case(above(apple)).
case(differs(_)).
case(root(-1, _)).
case(_ =< 1).
case(_ =:= 1).
case(1 > _).
case(tab(apple)).
case(atom_length(_, _)).
case(between(1, a, _)).
case(caller).

main :- forall(case(Goal), ( catch(Goal, error(_, context(Raiser, _)), true), writeq(Raiser), nl )).
