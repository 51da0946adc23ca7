% Bytes as text, in the alphabet of 32 digits of RFC 4648.
:- module(base32, [base32//1, base32/2]).

%! base32(?Plain, ?Encoded)
%  The atom Encoded spells the characters of Plain, each of which must fit in a byte.
base32(Plain, Encoded) :-
    (   nonvar(Plain)
    ->  atom_codes(Plain, Bytes),
        phrase(base32(Bytes), Digits),
        atom_codes(Encoded, Digits)
    ;   atom_codes(Encoded, Digits),
        ( phrase(base32(Bytes), Digits) -> atom_codes(Plain, Bytes) ; syntax_error(base32) )
    ).

%! base32(?Bytes)//
%  The codes that spell a list of Bytes.
base32(Bytes) --> ( { nonvar(Bytes) } -> encoded_(Bytes, 0, 0, 0) ; decoded_(Bytes, 0, 0, 0) ).

% Bits holds Count bits that are still to be passed on, and Length digits have gone by.
encoded_(Bytes, Bits, Count, Length) -->
    (   { Count >= 5 }
    ->  { Left is Count - 5, Value is Bits >> Left, Rest is Bits /\ (1 << Left - 1), Next is Length + 1,
          ( Value < 26 -> Code is 0'A + Value ; Code is 0'2 + Value - 26 )
        },
        [Code],
        encoded_(Bytes, Rest, Left, Next)
    ;   { Bytes = [Byte|More] }
    ->  { Byte >> 8 =:= 0 -> Wider is Bits << 8 \/ Byte, Total is Count + 8 ; representation_error(encoding) },
        encoded_(More, Wider, Total, Length)
    ;   { Count > 0 }
    ->  { Filled is Bits << (5 - Count) },
        encoded_([], Filled, 5, Length)
    ;   padding_(Length)
    ).

decoded_(Bytes, Bits, Count, Length) -->
    (   { Count >= 8 }
    ->  { Left is Count - 8, Byte is Bits >> Left, Rest is Bits /\ (1 << Left - 1), Bytes = [Byte|More] },
        decoded_(More, Rest, Left, Length)
    ;   [Code], { value_(Code, Value) }
    ->  { Wider is Bits << 5 \/ Value, Total is Count + 5, Next is Length + 1 },
        decoded_(Bytes, Wider, Total, Next)
    ;   { Count < 5, Bytes = [] },
        padding_(Length)
    ).

value_(Code, Value) :-
    (   between(0'A, 0'Z, Code) -> Value is Code - 0'A
    ;   between(0'a, 0'z, Code) -> Value is Code - 0'a
    ;   between(0'2, 0'7, Code), Value is Code - 0'2 + 26
    ).

padding_(Length) --> ( { Length mod 8 =:= 0 } -> [] ; `=`, { Next is Length + 1 }, padding_(Next) ).
