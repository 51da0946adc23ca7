% Bytes as text, in the two alphabets of RFC 4648.
:- module(base64, [base64//1, base64/2, base64_encoded/3, base64url//1, base64url/2]).

:- use_module(library(utf8)).

%! base64(?Plain, ?Encoded)
%  The atom Encoded spells the characters of Plain, each of which must fit in a byte.
base64(Plain, Encoded) :- base64_encoded(Plain, Encoded, [as(atom), encoding(iso_latin_1)]).

%! base64url(?Plain, ?Encoded)
%  Like base64/2, but for Plain as UTF-8, and with - and _ in place of + and /.
base64url(Plain, Encoded) :- base64_encoded(Plain, Encoded, [as(atom), charset(url)]).

%! base64_encoded(?Plain, ?Encoded, +Options)
%  Encoded spells the text Plain. The options, defaults first, are as(string or atom),
%  encoding(utf8 or iso_latin_1), charset(classic or url) and padding(true or false).
base64_encoded(Plain, Encoded, Given) :-
    '$check_options'(Given, base64_option, [as(any), encoding(any), charset(any), padding(bool)], Options),
    setting_(as, [string, atom], Options, Type),
    setting_(encoding, [utf8, iso_latin_1], Options, Encoding),
    setting_(charset, [classic, url], Options, Charset),
    setting_(padding, [true, false], Options, Padding),
    (   nonvar(Plain)
    ->  atom_codes(Plain, Codes),
        bytes_(Encoding, Codes, Bytes),
        phrase(encoded_(Bytes, Charset, Padding), Digits),
        text_(Type, Digits, Encoded)
    ;   atom_codes(Encoded, Digits),
        phrase(decoded_(Bytes, Charset, Padding), Digits),
        bytes_(Encoding, Codes, Bytes),
        text_(Type, Codes, Plain)
    ).

setting_(Name, [Default|Others], Options, Value) :-
    Option =.. [Name, Value],
    option(Option, Options, Default),
    must_be(oneof([Default|Others]), Value).

bytes_(iso_latin_1, Bytes, Bytes).
bytes_(utf8, Codes, Bytes) :- once(phrase(utf8_codes(Codes), Bytes)).

text_(Type, Codes, Text) :-
    (   nonvar(Text) -> atom_codes(Text, Codes)
    ;   Type == atom -> atom_codes(Text, Codes)
    ;   string_codes(Text, Codes)
    ).

%! base64(?Bytes)//
%! base64url(?Bytes)//
%  The codes that spell a list of Bytes, in the classic alphabet or in that for URLs.
base64(Bytes) --> either_way_(Bytes, classic).
base64url(Bytes) --> either_way_(Bytes, url).

either_way_(Bytes, Charset) -->
    ( { nonvar(Bytes) } -> encoded_(Bytes, Charset, true) ; decoded_(Bytes, Charset, true) ).

encoded_([], _, _) --> [].
encoded_([A|Bytes], Charset, Padding) -->
    (   { Bytes = [B, C|Rest] }
    ->  group_(A, B, C, 4, Charset),
        encoded_(Rest, Charset, Padding)
    ;   { Bytes = [B] }
    ->  group_(A, B, 0, 3, Charset),
        padding_(Padding, `=`)
    ;   group_(A, 0, 0, 2, Charset),
        padding_(Padding, `==`)
    ).

group_(A, B, C, Count, Charset) -->
    { ( A \/ B \/ C ) >> 8 =:= 0 -> Bits is A << 16 \/ B << 8 \/ C ; representation_error(encoding) },
    digits_(Count, Bits, Charset).

digits_(0, _, _) --> !.
digits_(Count, Bits, Charset) -->
    { Value is Bits >> 18 /\ 63, digit_code_(Value, Charset, Code), Left is Count - 1, Rest is Bits << 6 },
    [Code],
    digits_(Left, Rest, Charset).

padding_(true, Signs) --> Signs.
padding_(false, _) --> [].

decoded_(Bytes, Charset, Padding) -->
    (   group_codes_(Padding, Codes, Size)
    ->  { foldl(add_digit_(Charset), Codes, 0, Bits),
          A is Bits >> 16, B is Bits >> 8 /\ 255, C is Bits /\ 255
        },
        (   { Size == 3 } -> { Bytes = [A, B, C|More] }, decoded_(More, Charset, Padding)
        ;   { Size == 2 } -> { Bytes = [A, B] }
        ;   { Bytes = [A] }
        )
    ;   { Bytes = [] }
    ).

% A short group is filled up with the digit for zero.
group_codes_(true, [A, B, 0'A, 0'A], 1) --> [A, B], `==`.
group_codes_(true, [A, B, C, 0'A], 2) --> [A, B, C], `=`.
group_codes_(_, [A, B, C, D], 3) --> [A, B, C, D].
group_codes_(false, [A, B, C, 0'A], 2) --> [A, B, C].
group_codes_(false, [A, B, 0'A, 0'A], 1) --> [A, B].

add_digit_(Charset, Code, Bits0, Bits) :-
    (   alphabet_range_(First, Start, Length, Charset),
        Code >= Start, Code < Start + Length
    ->  Bits is Bits0 << 6 + First + Code - Start
    ;   syntax_error(base64_char(_, Code))
    ).

digit_code_(Value, Charset, Code) :-
    alphabet_range_(First, Start, Length, Charset),
    Value < First + Length,
    !,
    Code is Start + Value - First.

% alphabet_range_(FirstValue, FirstCode, Length, Charset): digits whose codes are consecutive.
alphabet_range_(0, 0'A, 26, _).
alphabet_range_(26, 0'a, 26, _).
alphabet_range_(52, 0'0, 10, _).
alphabet_range_(62, 0'+, 1, classic).
alphabet_range_(63, 0'/, 1, classic).
alphabet_range_(62, 0'-, 1, url).
alphabet_range_(63, 0'_, 1, url).
