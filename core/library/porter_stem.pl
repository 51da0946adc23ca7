% Splitting text into words, and finding their stems.
:- module(porter_stem, [atom_to_stem_list/2, porter_stem/2, tokenize_atom/2, unaccent_atom/2]).

%! tokenize_atom(+Text, -Tokens)
%  Tokens are the numbers, the words of letters and digits, and the other characters of Text, without
%  its white space.
tokenize_atom(Text, Tokens) :-
    ( number(Text) -> atom_codes(Text, Codes) ; text_to_string(Text, String), string_codes(String, Codes) ),
    tokens_(Codes, Own),
    Tokens = Own.

tokens_([], []).
tokens_([Code|Codes], Tokens) :-
    (   code_type(Code, space)
    ->  Tokens = More, Rest = Codes
    ;   token_(Token, [Code|Codes], Rest),
        Tokens = [Token|More]
    ),
    tokens_(Rest, More).

token_(Number) -->
    numeral_(Codes),
    % A numeral that is too large for a float counts as a word.
    { catch(number_codes(Number, Codes), error(syntax_error(_), _), fail) },
    !.
token_(Word) --> word_([Code|Codes]), !, { atom_codes(Word, [Code|Codes]) }.
token_(Mark) --> [Code], { char_code(Mark, Code) }.

word_(Word) -->
    (   [Code], { code_type(Code, alnum), Code \== 0'_ }
    ->  { Word = [Code|Codes] }, word_(Codes)
    ;   { Word = [] }
    ).

numeral_(Codes) -->
    ( `-` -> { Codes = [0'-|Unsigned] } ; { Codes = Unsigned } ),
    digits_(Unsigned, Tail),
    (   `.`, digits_(Fraction, Exponent)
    ->  { Tail = [0'.|Fraction] },
        ( exponent_(Exponent) -> [] ; { Exponent = [] } )
    ;   exponent_(Exponent)
    ->  { Tail = [0'., 0'0|Exponent] }
    ;   { Tail = [] }
    ).

exponent_([0'e|Codes]) -->
    ( `e` ; `E` ),
    ( [Sign], { memberchk(Sign, `+-`) } -> { Codes = [Sign|Digits] } ; { Codes = Digits } ),
    digits_(Digits, []).

digits_([Digit|Digits], Tail) -->
    [Digit],
    { between(0'0, 0'9, Digit) },
    ( digits_(Digits, Tail) -> [] ; { Digits = Tail } ).

%! atom_to_stem_list(+Text, -Stems)
%  Stems has the numbers of Text and the stems of its words.
atom_to_stem_list(Text, Stems) :-
    tokenize_atom(Text, Tokens),
    convlist(token_stem_, Tokens, Stems).

token_stem_(Token, Stem) :-
    (   number(Token)
    ->  Stem = Token
    ;   sub_atom(Token, 0, 1, _, First),
        char_type(First, alnum),
        porter_stem(Token, Stem)
    ).

%! unaccent_atom(+Text, -Plain)
%  Plain is Text with ASCII letters in place of the accented ones of ISO Latin-1.
unaccent_atom(Text, Plain) :-
    atom_chars(Text, Chars),
    maplist(unaccented_, Chars, Parts),
    atomic_list_concat(Parts, Plain).

unaccented_(Char, Plain) :-
    (   Char @> '~',
        member(Plain-Accented,
               [ 'A'-'ÀÁÂÃÄÅ', 'AE'-'Æ', 'C'-'Ç', 'D'-'Ð', 'E'-'ÈÉÊË', 'I'-'ÌÍÎÏ', 'N'-'Ñ', 'O'-'ÒÓÔÕÖ',
                 'U'-'ÙÚÛÜ', 'Y'-'Ý', a-'àáâãäå', ae-'æ', c-'ç', e-'èéêë', i-'ìíîï', n-'ñ', o-'òóôõö',
                 ss-'ß', u-'ùúûü', y-'ýÿ' ]),
        sub_atom(Accented, _, 1, _, Char)
    ->  true
    ;   Plain = Char
    ).
