:- use_module(library(record)).
:- record point(x:integer=0, y), line(from:point).

origin(P) :- default_point(P), is_point(P), point_data(x, P, 0).
moved(P0, P) :- point_x(P0, X), set_y_of_point(X, P0, P1), set_point_fields([x(1)], P1, P).
started(P, L) :- make_line([], L), nb_set_from_of_line(P, L).
height(P, Z) :- point_z(P, Z). % expect: undefined
