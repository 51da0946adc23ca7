% Nonterminals for blanks, numbers and names, over lists of character codes.
%
% All but string//1 take as much input as they can and leave no choice point.
% Those for numbers also write one, when it is given.
:- module(dcg_basics,
          [ alpha_to_lower//1, atom//1, blank//0, blanks//0, blanks_to_nl//0,
            csym//1, digit//1, digits//1, eol//0, eos//0, float//1, integer//1,
            nonblank//1, nonblanks//1, number//1, prolog_var_name//1,
            remainder//1, string//1, string_without//2, white//0, whites//0,
            xdigit//1, xdigits//1, xinteger//1
          ]).

%! string(-Codes)//
%  Any Codes: none at first, and one more on each backtrack.
string([]) --> [].
string([C|Cs]) --> [C], string(Cs).

%! string_without(+Stops, -Codes)//
%  All Codes up to the first that is in Stops, a string or a list of codes, or
%  up to the end.
string_without(Stops, Codes) -->
    (   { string(Stops) }
    ->  { string_codes(Stops, StopCodes) },
        until_(StopCodes, Codes)
    ;   until_(Stops, Codes)
    ).

until_(Stops, Codes) -->
    (   [C], { \+ memberchk(C, Stops), Codes = [C|Cs] }
    ->  until_(Stops, Cs)
    ;   { Codes = [] }
    ).

%! remainder(-Codes)//
%  Codes is all the rest of the input.
remainder(Codes, Codes, []).

%! eos//
%  The end of the input.
eos([], []).

%! eol//
%  A line end, with or without a carriage return, or the end of the input.
eol -->
    (   [0'\n]
    ->  []
    ;   [0'\r, 0'\n]
    ->  []
    ;   eos
    ).

%! blank//
%  One character of white space, which may be a line end.
blank --> [C], { nonvar(C), code_type(C, space) }.

%! blanks//
%  Any amount of white space, line ends included.
blanks --> ( blank -> blanks ; [] ).

%! blanks_to_nl//
%  White space up to and including a line end, or up to the end of the input.
blanks_to_nl -->
    (   [0'\n]
    ->  []
    ;   blank
    ->  blanks_to_nl
    ;   eos
    ).

%! white//
%  One space or tab.
white --> [C], { nonvar(C), code_type(C, white) }.

%! whites//
%  Any number of spaces and tabs.
whites --> ( white -> whites ; [] ).

%! nonblank(-Code)//
%  One visible character.
nonblank(C) --> [C], { code_type(C, graph) }.

%! nonblanks(-Codes)//
%  Any number of visible characters.
nonblanks(Codes) --> run_(graph, Codes).

run_(Type, Codes) -->
    (   { Codes = [C|Cs] }, [C], { code_type(C, Type) }
    ->  run_(Type, Cs)
    ;   { Codes = [] }
    ).

%! alpha_to_lower(?Lower)//
%  One letter of either case, whose lower case has the code Lower.
alpha_to_lower(Lower) -->
    [C],
    (   { var(C) }
    ->  { C = Lower }
    ;   { code_type(C, alpha),
          C \== 0'_,
          \+ code_type(C, digit),
          atom_codes(Letter, [C]),
          downcase_atom(Letter, Small),
          atom_codes(Small, [Lower|_])
        }
    ).

%! csym(?Char)//
%  One letter, digit or underscore, as a one-character atom.
csym(Char) -->
    [C],
    (   { var(C) }
    ->  { char_type(Char, csym), char_code(Char, C) }
    ;   { code_type(C, csym), atom_codes(Char, [C]) }
    ).

%! digit(?Code)//
%  One decimal digit. Code is its character code, not its value.
digit(C) --> [C], { code_type(C, digit) }.

%! digits(?Codes)//
%  Any number of decimal digits, even none.
digits(Codes) --> run_(digit, Codes).

%! integer(?N)//
%  A decimal integer with an optional sign.
integer(N) -->
    (   { var(N) }
    ->  signed_(Codes),
        { number_codes(N, Codes) }
    ;   formatted_("~d", N)
    ).

signed_(Codes) -->
    sign_(Sign),
    { Sign < 0 -> Codes = [0'-, D|Ds] ; Codes = [D|Ds] },
    digit(D),
    digits(Ds).

%! number(?N)//
%  An integer or a float, with an optional sign, fraction and exponent.
number(N) -->
    (   { var(N) }
    ->  signed_(Whole),
        fraction_(Fraction),
        exponent_(Exponent),
        { number_from_(Whole, Fraction, Exponent, N) }
    ;   { must_be(number, N) },
        formatted_("~w", N)
    ).

fraction_(Codes) -->
    (   [0'.], digit(D)
    ->  digits(Ds),
        { Codes = [0'., D|Ds] }
    ;   { Codes = [] }
    ).

exponent_(Codes) -->
    (   ( [0'e] ; [0'E] )
    ->  signed_(Power),
        { Codes = [0'e|Power] }
    ;   { Codes = [] }
    ).

% ISO syntax has no exponent without a fraction.
number_from_(Whole, Fraction, Exponent, N) :-
    (   Fraction == [], Exponent \== []
    ->  Rest = [0'., 0'0|Exponent]
    ;   append(Fraction, Exponent, Rest)
    ),
    append(Whole, Rest, Codes),
    number_codes(N, Codes).

%! float(?F)//
%  A number with a fraction or an exponent.
float(F) --> number(F), { float(F) }.

%! xdigit(?Value)//
%  One hexadecimal digit, with a Value from 0 to 15.
xdigit(Value) --> [C], { code_type(C, xdigit(Value)) }.

%! xdigits(?Values)//
%  Any number of hexadecimal digits, as a list of their Values.
xdigits(Values) -->
    (   { Values = [V|Vs] }, xdigit(V)
    ->  xdigits(Vs)
    ;   { Values = [] }
    ).

%! xinteger(?N)//
%  A hexadecimal integer with an optional sign and no prefix.
xinteger(N) -->
    (   { integer(N) }
    ->  formatted_("~16r", N)
    ;   sign_(Sign),
        xdigit(First),
        hexadecimal_(First, Size),
        { N is Sign * Size }
    ).

hexadecimal_(N0, N) -->
    (   xdigit(Value)
    ->  { N1 is N0 * 16 + Value },
        hexadecimal_(N1, N)
    ;   { N = N0 }
    ).

sign_(Sign) -->
    (   [0'-]
    ->  { Sign = -1 }
    ;   [0'+]
    ->  { Sign = 1 }
    ;   { Sign = 1 }
    ).

%! prolog_var_name(-Name)//
%  The name of a Prolog variable, as an atom.
prolog_var_name(Name) -->
    [C],
    { code_type(C, prolog_var_start) },
    !,
    run_(prolog_identifier_continue, Cs),
    { atom_codes(Name, [C|Cs]) }.

%! atom(+Term)//
%  The text of Term as write/1 gives it. It writes or matches, and does not
%  read an atom.
atom(Term) -->
    { must_be(nonvar, Term) },
    formatted_("~w", Term).

formatted_(Format, Term, Input, Rest) :-
    format(codes(Codes), Format, [Term]),
    append(Codes, Rest, Input).
