:- include('../sweep').
:- use_module(library(clpfd)).

case(integers, 50000, N) :- forall(between(1, N, I), _ is (I * 3 + 7) mod 11 - abs(I // 2)).
case(floats, 30000, N) :- forall(between(1, N, I), _ is sqrt(I) * 2.5 + sin(I) / 3).
case(rounding, 30000, N) :- forall(between(1, N, I), _ is truncate(I / 3.0) + round(I * 0.7) + floor(sqrt(I)) + ceiling(I / 2.0)).
case(division, 30000, N) :- forall(between(1, N, I), _ is I / 2 + I / 3 + I div 4).
case(powers, 30000, N) :- forall(between(1, N, I), _ is I ** 2 + 2 ^ (I mod 20)).
case(gcd_and_bits, 30000, N) :- forall(between(1, N, I), _ is gcd(I, 360) + msb(I) + sign(I) + (\ I)).
case(float_extremes, 30000, N) :- forall(between(1, N, I), ( X is max(I * 0.5, 3.0) + min(I, 2.5) + atan2(1.0, I) * pi, X < inf )).
case(succ_and_plus, 30000, N) :- forall(between(1, N, I), ( succ(I, J), plus(I, _, J), succ(_, J) )).
case(wide_integers, 20000, N) :- forall(between(1, N, I), _ is (I * 6364136223846793005 + 1442695040888963407) mod 18446744073709551616).
case(factorials, 100, N) :- numlist(1, 300, L), forall(between(1, N, _), foldl(times, L, 1, _)).
case(big_division, 3000, N) :- A is 7 ** 900, B is 11 ** 300, forall(between(1, N, _), ( _ is A // B, _ is A mod 1000003 )).
case(short_quotients, 5000, N) :- A is 7 ** 7000, B is 3 ** 12350, forall(between(1, N, _), ( _ is A // B, _ is A div B )).
case(integer_roots, 1000, N) :- A is 7 * 10 ** 300, forall(between(1, N, _), nth_integer_root_and_remainder(2, A, _, _)).
case(big_products, 300, N) :- A is 7 ** 9000, forall(between(1, N, I), _ is A * (A + I)).
case(big_gcd, 200, N) :- A is 7 ** 900 + 1, B is 11 ** 700 + 1, forall(between(1, N, _), _ is gcd(A, B)).
case(big_digits, 300, N) :- A is 7 ** 3000, forall(between(1, N, _), ( number_codes(A, C), number_codes(_, C) )).
case(modular_power, 30, N) :- M is 2 ** 521 - 1, E is M - 2, forall(between(1, N, I), _ is powm(I, E, M)).
case(small_rationals, 10000, N) :- forall(between(1, N, I), ( X is I rdiv 6 + 1r4, Y is X * 2r3 - X, Y < X )).
case(large_rationals, 5, N) :- numlist(1, 1000, L), forall(between(1, N, _), foldl(add_reciprocal, L, 0, _)).
case(built_expression, 20000, N) :- forall(( between(1, N, I), E = I * 2 + 3 - I // 4 ), evaluated(E)).
case(built_float_expression, 20000, N) :- forall(( between(1, N, I), E = I * 2.5 + 3 - I / 4.0 ), evaluated(E)).
case(long_expression, 30000, N) :- numlist(1, N, L), foldl(sum_of, L, 0, E), evaluated(E), evaluated(E).
case(constraints_posted, 200, N) :- length(L, N), L ins 0..9, maplist(#\=(3), L), maplist(=(4), L).
case(constraints_as_arithmetic, 10000, N) :- forall(between(1, N, I), ( X #= I * 2 + 1, X #> 0 )).

times(X, Y, Z) :- Z is X * Y.
add_reciprocal(X, Y, Z) :- Z is Y + 1 rdiv X.
evaluated(E) :- _ is E.
sum_of(X, E, E + X).
