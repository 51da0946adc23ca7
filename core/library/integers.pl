% Relations on integers with two results.
:- module(integers, [divmod/4, nth_integer_root_and_remainder/4]).

%! divmod(+Dividend, +Divisor, -Quotient, -Remainder)
%  Quotient is Dividend div Divisor, and Remainder is Dividend mod Divisor.
divmod(Dividend, Divisor, Quotient, Remainder) :-
    Quotient is Dividend div Divisor,
    Remainder is Dividend mod Divisor.

%! nth_integer_root_and_remainder(+N, +Integer, -Root, -Remainder)
%  Root is the Nth root of Integer, rounded toward zero, and Remainder is Integer - Root^N.
nth_integer_root_and_remainder(N, Integer, Root, Remainder) :-
    ( integer(N), N > 0, integer(Integer) -> true ; must_be(positive_integer, N), must_be(integer, Integer) ),
    (   Integer < 0, N mod 2 =:= 0
    ->  throw(error(evaluation_error(undefined), _))
    ;   '$integer_root'(N, Integer, Root, Remainder)
    ).
