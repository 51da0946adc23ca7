% Long strings and integers that differ only in their middles select the right clauses.
:- include(show).
:- dynamic seen/2, big/2.

padded(N, String) :- format(string(String), "~*c~|~`0t~d~4+~*c", [300, 0'a, N, 300, 0'z]).
widened(N, Integer) :- Integer is 1 << 4000 + N << 2000.

term_expansion(static, [static(First, 1), static(Second, 2)]) :- padded(1, First), padded(2, Second).
static.

found(Make, Table, Key, Value) :-
    forall(between(1, 50, N), ( call(Make, N, Own), Fact =.. [Table, Own, N], assertz(Fact) )),
    call(Make, Key, Wanted),
    call(Table, Wanted, Value).

static_value(Key, Value) :- padded(Key, String), static(String, Value).

case(found(padded, seen, 37, _)).
case(found(widened, big, 37, _)).
case(found(padded, seen, 51, _)).
case(static_value(2, _)).
case(static_value(3, _)).
