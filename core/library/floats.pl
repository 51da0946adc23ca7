% What a float is made of, and its neighbours.
:- module(floats, [bounded_number/3, float_class/2, float_parts/4]).

%! float_class(+Float, -Class)
%  Class is nan, infinite, zero, subnormal or normal.
float_class(Float, Class) :-
    must_be(float, Float),
    (   Float =\= Float -> Class = nan
    ;   ( Float =:= inf ; Float =:= -inf ) -> Class = infinite
    ;   Float =:= 0 -> Class = zero
    ;   abs(Float) < 2.2250738585072014e-308 -> Class = subnormal
    ;   Class = normal
    ).

is_finite_(Number) :- \+ ( float(Number), float_class(Number, Class), memberchk(Class, [nan, infinite]) ).

%! float_parts(+Number, ?Mantissa, ?Base, ?Exponent)
%  Number is Mantissa * Base^Exponent, where Base is 2 and the size of Mantissa is at least 0.5 and
%  less than 1. Zero, infinity and NaN are their own mantissa.
float_parts(Number, Mantissa, 2, Exponent) :-
    must_be(number, Number),
    ( float(Number) -> Float = Number ; Float is float(Number) ),
    (   is_finite_(Float), Float =\= 0
    ->  Exact is rational(Float),
        Power is msb(abs(numerator(Exact))) - msb(denominator(Exact)) + 1,
        Mantissa is float(Exact * (1 << max(0, -Power)) rdiv (1 << max(0, Power))),
        Exponent = Power
    ;   Mantissa = Float,
        Exponent = 0
    ).

%! bounded_number(?Low, ?High, +Number)
%  Low < Number < High. Unbound bounds become the nearest integers for an integer, else the nearest
%  floats. Fails for infinity and NaN.
bounded_number(Low, High, Number) :-
    must_be(number, Number),
    is_finite_(Number),
    ( var(Low) -> neighbour_(Number, -1, Low) ; Low < Number ),
    ( var(High) -> neighbour_(Number, 1, High) ; Number < High ).

neighbour_(Number, Step, Neighbour) :-
    (   integer(Number)
    ->  Neighbour is Number + Step
    ;   Neighbour is nexttoward(Number, copysign(inf, Step))
    ).
