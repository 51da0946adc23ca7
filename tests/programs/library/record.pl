% The predicates that a record directive defines.
:- use_module(library(record)).
:- include('../builtins/show').

:- record point(x:integer=0, y:integer, label=none, note).
:- record line(from:point, width:between(1, 9)=1), bag(items:list(atom)=[]).

case(default_point(_)).
case(( default_point(P), is_point(P) )).
case(is_point(_)).
case(is_point(point(_, _, _, _))).
case(is_point(point(a, 1, _, _))).
case(is_point(point(1, a, _, _))).
case(is_point(point(1, 2, _, _))).
case(is_line(line(point(1, 2, a, b), 3))).
case(is_line(line(a, 3))).
case(make_point([x(1), note(n), x(2)], _)).
case(make_point([z(1)], _)).
case(make_point([z(1), y(2)], _, _)).
case(make_point([x(a)], _)).
case(make_point([x(_)], _)).
case(make_bag([items([a, 1])], _)).
case(point_y(point(1, 2, 3, 4), _)).
case(point_y(other, _)).
case(point_data(_, point(1, 2, 3, 4), _)).
case(set_label_of_point(new, point(1, 2, 3, 4), _)).
case(set_width_of_line(10, line(_, 1), _)).
case(set_from_of_line(a, line(_, 1), _)).
case(set_point_field(y(7), point(1, 2, 3, 4), _)).
case(set_point_fields([y(7), x(8)], point(1, 2, 3, 4), _)).
case(set_point_fields([y(7), z(8)], point(1, 2, 3, 4), _, _)).
case(( default_point(P), set_x_of_point(5, P) )).
case(( default_point(P), ( set_x_of_point(5, P), fail ; true ) )).
case(( default_point(P), ( nb_set_x_of_point(5, P), fail ; true ) )).
case(current_record(line, _)).
case(setof(Indicator, current_record_predicate(bag, Indicator), _)).
case(record(late(a))).
