bits(0, []).
bits(N, [Bit|Bits]) :-
    N > 0,
    Bit is N mod 2,
    Half is N // 2,
    bits(Half, Bits).

power(_, [], 1).
power(Base, [Bit|Bits], Result) :-
    Square is Base * Base,
    power(Square, Bits, Rest),
    (   Bit =:= 1
    ->  Result is Rest * Base
    ;   Result = Rest
    ).

raise(Base, Exponent, Result) :-
    bits(Exponent, Bits),
    power(Base, Bits, Result).

% holds: raise(3, 5, 243)
% fails: raise(2, 2, 2)
