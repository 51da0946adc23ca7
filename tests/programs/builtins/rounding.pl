% Directed rounding, and exact comparison.
:- include(show).

% A compiled clause rounds as the evaluator does.
bounds(X, Y, Low-High) :- Low is roundtoward(X / Y, to_negative), High is roundtoward(X / Y, to_positive).

case(_ is roundtoward(Expression, Mode)) :-
    member(Expression, [0.1 + 0.2, 1.0 - 1.0e-20, -0.1 * 3, 1 / 3.0, 0.5 + 0.25, sqrt(2), sqrt(4), float(1r3), pi, 2 + 3]),
    member(Mode, [to_nearest, to_positive, to_negative, to_zero]).
case(_ is roundtoward(exp(1), Mode)) :- member(Mode, [to_positive, to_negative]).
case(_ is roundtoward(cos(0), to_positive)).
case(_ is roundtoward(1 / 3.0, to_positive) - 1 / 3.0).
case(_ is roundtoward(1, sideways)).
case(bounds(1.0, 10, _)).
case(_ is Expression) :-
    member(Expression, [cmpr(0.1, 1r10), cmpr(1, 1.0), cmpr(nan, 1), maxr(1.0, 1), minr(nan, 1), minr(0.0, -0.0), ceil(1.5)]).
