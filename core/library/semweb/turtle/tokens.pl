% The tokens of Turtle. A character that starts none is a token by itself, which the grammar then refuses.

tokens_([], _, []).
tokens_([Code|Codes], Line, Tokens) :-
    (   Code == 0'\n
    ->  Next is Line + 1, Rest = Codes, Tokens = More
    ;   memberchk(Code, ` \t\r`)
    ->  Next = Line, Rest = Codes, Tokens = More
    ;   Code == 0'#
    ->  comment_(Codes, Rest), Next = Line, Tokens = More
    ;   token_(Code, Token, Line, Next, Codes, Rest)
    ->  Tokens = [Line-Token|More]
    ;   char_code(Sign, Code), Next = Line, Rest = Codes, Tokens = [Line-Sign|More]
    ),
    tokens_(Rest, Next, More).

comment_ --> ( [Code], { Code \== 0'\n } -> comment_ ; [] ).

token_(0'<, iri(Iri), Line, Line) --> !, iri_codes_(Codes), { atom_codes(Iri, Codes) }.
token_(0'@, tag(Tag), Line, Line) --> !, tag_codes_(Codes), { Codes \== [], atom_codes(Tag, Codes) }.
token_(0'^, ^^, Line, Line) --> !, `^`.
token_(0'_, label(Label), Line, Line) --> !, `:`, name_(prefix, Label), { Label \== '' }.
token_(0':, name('', Local), Line, Line) --> !, name_(local, Local).
token_(Quote, string(Text), Line, Next) -->
    { memberchk(Quote, `"'`) },
    !,
    ( [Quote, Quote] -> long_string_(Quote, Codes, Line, Next) ; short_string_(Quote, Codes), { Next = Line } ),
    { atom_codes(Text, Codes) }.
token_(Code, Token, Line, Line, Codes, Rest) :- word_(Code, Token, [Code|Codes], Rest).

word_(First, Token) -->
    (   { memberchk(First, `+-.0123456789`) }
    ->  numeral_(Type, Codes),
        { atom_codes(Text, Codes), Token = number(Type, Text) }
    ;   { is_name_code_(First) },
        name_(prefix, Word),
        ( `:` -> name_(local, Local), { Token = name(Word, Local) } ; { Token = word(Word) } )
    ).

iri_codes_(Codes) -->
    [Code],
    (   { Code == 0'> } -> { Codes = [] }
    ;   { Code == 0'\\ } -> coded_(Escaped), { Codes = [Escaped|More] }, iri_codes_(More)
    ;   { Code > 0'\s, Code \== 0'<, Codes = [Code|More] }, iri_codes_(More)
    ).

tag_codes_(Codes) -->
    ( [Code], { Code < 128, is_name_code_(Code) } -> { Codes = [Code|More] }, tag_codes_(More) ; { Codes = [] } ).

name_(Kind, Name) --> name_codes_(Kind, Codes), { atom_codes(Name, Codes) }.

% A period belongs to a name only if more of the name follows.
name_codes_(Kind, Codes) -->
    (   [Code], { is_name_code_(Code) ; Kind == local, memberchk(Code, `:%`) }
    ->  { Codes = [Code|More] }, name_codes_(Kind, More)
    ;   { Kind == local }, `\\`, [Code], { memberchk(Code, `_~.-!$&'()*+,;=/?#@%`) }
    ->  { Codes = [Code|More] }, name_codes_(Kind, More)
    ;   `.`, name_codes_(Kind, More), { More \== [] }
    ->  { Codes = [0'.|More] }
    ;   { Codes = [] }
    ).

is_name_code_(Code) :- ( Code >= 0xB7 -> true ; Code == 0'- -> true ; Code < 128, code_type(Code, csym) ).

numeral_(Type, Codes) -->
    sign_(Codes, Unsigned),
    digits_(Unsigned, AfterWhole, Whole),
    (   `.`, digits_(Fraction, End, Count), ( { Count > 0 } ; { Whole > 0 }, \+ \+ exponent_(_) )
    ->  { AfterWhole = [0'.|Fraction], Plain = decimal }
    ;   { Whole > 0, End = AfterWhole, Plain = integer }
    ),
    ( exponent_(End) -> { Type = double } ; { End = [], Type = Plain } ).

exponent_([Letter|Codes]) -->
    [Letter], { memberchk(Letter, `eE`) }, sign_(Codes, Digits), digits_(Digits, [], Count), { Count > 0 }.

sign_(Codes, Tail) --> ( [Sign], { memberchk(Sign, `+-`) } -> { Codes = [Sign|Tail] } ; { Codes = Tail } ).

digits_(Codes, Tail, Count) -->
    (   [Code], { between(0'0, 0'9, Code) }
    ->  { Codes = [Code|More] }, digits_(More, Tail, Others), { Count is Others + 1 }
    ;   { Codes = Tail, Count = 0 }
    ).

short_string_(Quote, Codes) -->
    ( [Quote] -> { Codes = [] } ; \+ `\n`, character_(Code), { Codes = [Code|More] }, short_string_(Quote, More) ).

long_string_(Quote, Codes, Line, Last) -->
    (   [Quote, Quote, Quote], \+ [Quote]
    ->  { Codes = [], Last = Line }
    ;   ( `\n` -> { Code = 0'\n, Next is Line + 1 } ; character_(Code), { Next = Line } ),
        { Codes = [Code|More] },
        long_string_(Quote, More, Next, Last)
    ).

character_(Code) -->
    (   `\\`
    ->  ( [Letter], { escape_(Letter, Code) } -> [] ; coded_(Code) )
    ;   [Code]
    ).

escape_(0'b, 0'\b).
escape_(0'f, 0'\f).
escape_(0'n, 0'\n).
escape_(0'r, 0'\r).
escape_(0't, 0'\t).
escape_(0'", 0'").
escape_(0'\', 0'\').
escape_(0'\\, 0'\\).

% Writers that think in UTF-16 spell a character beyond 16 bits as two surrogates.
coded_(Code) -->
    ( `u` -> hexadecimal_(4, 0, First) ; `U`, hexadecimal_(8, 0, First) ),
    (   { between(0xD800, 0xDBFF, First) }
    ->  `\\u`, hexadecimal_(4, 0, Second),
        { between(0xDC00, 0xDFFF, Second), Code is 0x10000 + (First - 0xD800) * 0x400 + Second - 0xDC00 }
    ;   { First =< 0x10FFFF, \+ between(0xDC00, 0xDFFF, First), Code = First }
    ).

hexadecimal_(0, Value, Value) --> !.
hexadecimal_(Count, Value0, Value) -->
    [Code],
    { code_type(Code, xdigit(Digit)), Value1 is Value0 * 16 + Digit, Left is Count - 1 },
    hexadecimal_(Left, Value1, Value).
