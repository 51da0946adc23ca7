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
    must_be(positive_integer, N),
    must_be(integer, Integer),
    (   Integer =:= 0
    ->  Root = 0
    ;   Integer < 0, N mod 2 =:= 0
    ->  throw(error(evaluation_error(undefined), _))
    ;   Size is abs(Integer),
        Above is 1 << (msb(Size) // N + 1),
        newton_(Above, N, Size, Found),
        Root is sign(Integer) * Found
    ),
    Remainder is Integer - Root^N.

% Newton's method. The first guess is too high, so the guesses fall until one is the root.
newton_(Guess, N, Size, Root) :-
    Next is ((N - 1) * Guess + Size // Guess^(N - 1)) // N,
    ( Next < Guess -> newton_(Next, N, Size, Root) ; Root = Guess ).
