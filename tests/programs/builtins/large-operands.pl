% Rationals and integers on both sides of the sizes at which arithmetic changes its method.
% The expected output is SWI-Prolog's.
:- include(show).

% A long result is shown by its remainder, which a division by a long divisor finds.
digest(Expression, Digest) :- Digest is Expression mod (2 ** 89 - 1).

harmonic(N, Digests) :-
    aggregate_all(sum(1 rdiv I), between(1, N, I), Sum),
    numlist(1, N, Divisors),
    foldl([D, S0, S]>>(S is S0 + 1 rdiv D), Divisors, 0, Sum),
    maplist(digest, [numerator(Sum), denominator(Sum)], Digests).

case(_ is 1r6 + 5r6).
case(_ is 1r6 - 1r6).
case(_ is 0 * 2r3).
case(_ is 6 rdiv -4).
case(_ is 0 rdiv 5).
case(_ is 1r2 rdiv 0).
case(_ is 9223372036854775807r2 + 1r2).
case(_ is -9223372036854775807r3 - 1r3).
case(_ is -(-9223372036854775807r3 - 1r3)).
case(_ is 1r4294967297 * 1r4294967299).
case(_ is 1152921504606846975r2 * 8).
case(_ is abs(-2r3) + numerator(-2r3) * denominator(-2r3)).
case(9223372036854775806r9223372036854775807 > 9223372036854775805r9223372036854775806).
case(msort([1r2, 1, 0.5, -1r3, 0, 18446744073709551617r2, a, 2r3], _)).
case(harmonic(500, _)).
case(_ is 7 ** 900 mod 1000003).
case(_ is -(7 ** 900) mod 1000003).
case(_ is -(7 ** 900) mod 49).
case(_ is 7 ** 900 mod -1000003).
case(_ is 7 ** 900 mod 4294967295).
case(_ is 7 ** 900 mod 4294967296).
case(_ is 7 ** 900 mod 0).
case(_ is 7 ** 900 // 3 ** 1560).
case(_ is 3 ** 1560 div 7 ** 900).
case(_ is -(3 ** 1560) div 7 ** 900).
case(_ is -(7 ** 900) div 7 ** 898).
case(_ is (7 ** 900 - 1) // 7 ** 898).
case(digest(powm(3, 2 ** 521 - 3, 2 ** 521 - 1), _)).
case(digest(powm(3, 2 ** 200, 2 ** 300), _)).
case(_ is powm(0, 5, 7) + powm(10, 0, 7) + powm(2 ** 70, 3, 2 ** 64 + 1)).
case(nth_integer_root_and_remainder(2, 70000000000000000000000000000000000000000, _, _)).
case(nth_integer_root_and_remainder(3, -28, _, _)).
case(nth_integer_root_and_remainder(5, 0, _, _)).
case(nth_integer_root_and_remainder(100, 12345, _, _)).
case(day_of_the_week(date(10000, 3, 4), _)).
case(day_of_the_week(date(-100000, 3, 4), _)).
case(day_of_the_year(date(12000, 3, 4), _)).
