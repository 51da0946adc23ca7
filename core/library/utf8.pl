% UTF-8 as a grammar over bytes.
:- module(utf8, [utf8_codes//1]).

%! utf8_codes(?Codes)//
%  The bytes that encode the character codes Codes in UTF-8, in either direction.
utf8_codes([Code|Codes]) --> code_(Code), !, utf8_codes(Codes).
utf8_codes([]) --> [].

code_(Code, Bytes, Rest) :-
    (   nonvar(Code)
    ->  encode_(Code, Bytes, Rest)
    ;   nonvar(Bytes),
        decode_(Code, Bytes, Rest)
    ).

% form_(More, Mark, Limit): a first byte from Mark up is followed by More bytes, and together they
% hold a code below Limit.
form_(0, 0x00, 0x80).
form_(1, 0xC0, 0x800).
form_(2, 0xE0, 0x10000).
form_(3, 0xF0, 0x200000).

encode_(Code) -->
    { form_(More, Mark, Limit), Code < Limit },
    !,
    { First is Mark \/ (Code >> (6 * More)) },
    [First],
    put_rest_(More, Code).

put_rest_(0, _) --> !.
put_rest_(Count, Code) -->
    { More is Count - 1, Byte is 0x80 \/ ((Code >> (6 * More)) /\ 0x3F) },
    [Byte],
    put_rest_(More, Code).

decode_(Code) -->
    [First],
    { form_(More, Mark, Limit),
      Bits is First - Mark,
      Bits >= 0,
      Bits < Limit >> (6 * More)
    },
    !,
    get_rest_(More, Bits, Code).

get_rest_(0, Code, Code) --> !.
get_rest_(Count, Bits0, Code) -->
    [Byte],
    { Byte /\ 0xC0 =:= 0x80, Bits is (Bits0 << 6) \/ (Byte /\ 0x3F), More is Count - 1 },
    get_rest_(More, Bits, Code).
