% Declaring and copying predicates, marks of determinism, and forgetting some tables.
:- include(show).

:- dynamic fact/1, fixed/1.
fact(1).
fact(X) :- X = 2.
fixed(1).
fixed(2).
fixed(3).

first(X) :- member(X, [1, 2]), $, true.
first(3).
sign(X, Sign) :- ( X < 0, $, Sign = ($) ; Sign = plus ).
sign(_, other).
only(X), X > 0 => $, true.

:- table square/2, cheapest(_, min).
square(X, Y) :- write(computed(X)), Y is X * X.
cheapest(X, Cost) :- write(computed(X)), member(Cost, [3, 1, 2]).

case(( dynamic([new/1], [multifile(true)]), \+ new(_), predicate_property(new(_), multifile) )).
case(( copy_predicate_clauses(fact/1, copy/1), assertz(copy(3)), copy(_) )).
case(copy_predicate_clauses(fact/1, case/1)).
case(( retract(fixed(2)), fixed(X), compile_predicates([fixed/1]), fixed(X) )).
case(fixed(_)).
case(assertz(fixed(4))).
case(compile_predicates(fixed/1)).
case(first(_)).
case(sign(-1, _)).
case(only(1)).
case($(succ(1, _))).
case(( square(2, _), square(3, _), cheapest(a, _), cheapest(b, _) )).
case(( abolish_table_subgoals(square(2, _)), square(2, _), square(3, _), square(2, _) )).
case(( abolish_table_subgoals(square(_, _)), square(3, _), cheapest(a, _) )).
case(( abolish_module_tables(user), square(3, _), cheapest(a, _) )).
case(abolish_table_subgoals(fact(_))).
case(call_cleanup(true, How, write(How))).
case(with_output_to(string(_), ( write(a), write(user_error, b) ), [capture([user_error])])).
case(with_output_to(atom(_), write(user_output, a), [capture([user_output, user_error])])).
case(with_output_to(atom(_), ( write(a), write(user_output, b) ), [])).
case(( catch(with_output_to(atom(_), throw(x), [capture([user_output])]), x, true), write(user_output, back) )).
case(with_output_to(atom(_), true, [capture([other])])).
