% Fractions stay exact, mix with integers and floats, and survive storing and collection.
row([1r3 + 1r6, 1r3 * 3, 1r2 - 1, 2 / 1r3, 1r2 / 4, 2 rdiv 6, - 1r2, abs(-1r2), 1r4 + 0.5]).
row([1r2 ** 3, 1r2 ** -2, 4 ** 1r2, 8r27 ** 2r3, 2 ** 1r2, max(1r2, 0.4), min(1r2, 1)]).
row([truncate(7r2), round(-7r2), ceiling(7r2), floor(-7r2), sign(-1r2), numerator(6r4), denominator(6r4)]).
row([rational(0.25), rationalize(0.1), rational(3), float(1r8), 10 ^ 30 rdiv 7]).
row([1r2 mod 2, 1 rdiv 0, 1.5 rdiv 2, 1r2 / 0]).

value(Expression, Value) :- catch(Value is Expression, error(Value, _), true).

main :-
    forall(row(Row), ( maplist(value, Row, Values), writeq(Values), nl )),
    msort([1, 0.5, 1r2, 1r3, 0], Sorted), writeq(Sorted), nl,
    Third is 1r3, assertz(kept(Third)), garbage_collect,
    ( kept(1r3), rational(Third, N, D), number(Third), \+ integer(Third) -> writeq(N/D) ; true ), nl,
    format("~3f~n", [2r3]).
