% A table cannot keep a constraint, so a call or an answer with one is an error.
:- table other/1, positive/1, later/1, settled/1, digit/1, best(_, max).
other(X) :- dif(X, 1).
positive(X) :- freeze(X, X > 1).
later(X) :- when(ground(X), X > 1).
settled(X) :- dif(X, 1), member(X, [1, 2]).
digit(X) :- member(X, [1, 2]).
best(X, 1) :- dif(X, a).

case(other(_)).
case(positive(_)).
case(later(_)).
case(settled(_)).
case(( dif(X, 1), digit(X) )).
case(findall(X, digit(X), [_, _])).
case(best(_, _)).

main :- forall(case(Goal), ( catch(( Goal -> R = yes ; R = no ), error(type_error(R, _), _), true), writeln(R) )).
