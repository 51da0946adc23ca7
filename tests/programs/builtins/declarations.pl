% A declaration with an option that means nothing is an error, and a record keeps its constraints.
:- use_module(library(quintus)).
:- include(show).
:- initialization(writeln(restored), restore_state).

case(style_check(-colour)).
case(style_check(_)).
case(style_check(?(singleton))).
case(meta_predicate(apply_twice(goal))).
case(( dif(X, 1), recorda(key, f(X)), recorded(key, f(Y)), member(Y, [1, 2]), X = 3 )).
case(( dif(X, 1), recordz(other, f(X), R), instance(R, f(Y)), member(Y, [1, 2]), erase(R), X = 3, writeq(Y), fail )).
case(no_style_check(single_var)).
