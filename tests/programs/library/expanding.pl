% library(macros) and library(coinduction), which rewrite the clauses of a file.
:- use_module(library(coinduction)).
:- use_module(library(macros)).

#define(width, 100).
#define(value(Expression), Value) :- Value is Expression.
#define(point(X, Y), point{x:X, y:Y}).

:- coinductive bits/1.
bits([Bit|Bits]) :- memberchk(Bit, [0, 1]), bits(Bits).

case(constant, X, X = [#width|#width]).
case(computed, X, X = #value(#width * 2)).
case(in_a_dict, X, X = shape{at: #point(1, #width)}).
case(no_macro, yes, ( X = #(Y), arg(1, X, Z), Z == Y )).
case(cycle, yes, ( L = [0, 1|L], once(bits(L)) )).
case(bad_cycle, yes, ( L = [0, 2|L], bits(L) )).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
