% powm/3 gives the remainder of a power that would be far too large to make.
row([powm(2, 10, 7), powm(0, 0, 5), powm(2, 0, 1), powm(5, 3, 2 ** 64), powm(3, 10 ** 30, 10 ** 20 + 39)]).
row([powm(-2, 3, 5), powm(2, -1, 5), powm(2, 3, 0)]).

value(Expression, Value) :- catch(Value is Expression, error(Value, _), true).

is_probably_prime(N) :- powm(2, N - 1, N) =:= 1.

main :-
    forall(row(Row), ( maplist(value, Row, Values), writeq(Values), nl )),
    Mersenne is 2 ** 127 - 1,
    include(is_probably_prime, [9, 11, Mersenne], Primes), writeq(Primes), nl.
