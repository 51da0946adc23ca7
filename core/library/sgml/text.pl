% Quoting, names and numbers.

%! xml_quote_cdata(+Text, -Quoted)
%! xml_quote_cdata(+Text, -Quoted, +Encoding)
%  Quoted is Text with entities for <, > and &, and for what Encoding, by default ascii, cannot hold.
xml_quote_cdata(Text, Quoted) :- quoted_(Text, `<>&`, ascii, Quoted).

xml_quote_cdata(Text, Quoted, Encoding) :- quoted_(Text, `<>&`, Encoding, Quoted).

%! xml_quote_attribute(+Text, -Quoted)
%! xml_quote_attribute(+Text, -Quoted, +Encoding)
%  Like xml_quote_cdata/3, with an entity for the double quote too.
xml_quote_attribute(Text, Quoted) :- quoted_(Text, `<>&"`, ascii, Quoted).

xml_quote_attribute(Text, Quoted, Encoding) :- quoted_(Text, `<>&"`, Encoding, Quoted).

quoted_(Text, Specials, Encoding, Quoted) :-
    must_be(atomic, Text),
    last_code_(Encoding, Last),
    atom_codes(Text, Codes),
    quoted_codes_(Codes, Specials, Last, Safe),
    ( Safe == Codes -> Quoted = Text ; atom_codes(Atom, Safe), Quoted = Atom ).

last_code_(Encoding, Last) :-
    (   memberchk(Encoding, [utf8, unicode, unicode_be, unicode_le, utf16be, utf16le, wchar_t, text])
    ->  Last = 0x10FFFF
    ;   memberchk(Encoding, [iso_latin_1, octet])
    ->  Last = 0xFF
    ;   Encoding == ascii
    ->  Last = 0x7F
    ;   domain_error(encoding, Encoding)
    ).

quoted_codes_([], _, _, []).
quoted_codes_([Code|Codes], Specials, Last, Safe) :-
    (   Code > Last
    ->  format(codes(Safe, More), "&#~d;", [Code])
    ;   xml_entity_(Code, Name), memberchk(Code, Specials)
    ->  format(codes(Safe, More), "&~w;", [Name])
    ;   Safe = [Code|More]
    ),
    quoted_codes_(Codes, Specials, Last, More).

xml_entity_(0'<, lt).
xml_entity_(0'>, gt).
xml_entity_(0'&, amp).
xml_entity_(0'", quot).
xml_entity_(0'\', apos).

%! xml_name(@Text)
%! xml_name(@Text, +Encoding)
%  Text can name an element or an attribute in Encoding, by default ascii.
xml_name(Text) :- xml_name(Text, ascii).

xml_name(Text, Encoding) :-
    last_code_(Encoding, Last),
    atomic(Text),
    atom_codes(Text, [First|Codes]),
    starts_name_(First),
    maplist(continues_name_, Codes),
    max_list([First|Codes], Largest),
    Largest =< Last.

starts_name_(Code) :- Code >= 0, ( code_type(Code, csymf) -> true ; Code =:= 0': ).

continues_name_(Code) :-
    Code >= 0,
    ( ( code_type(Code, csym) ; memberchk(Code, `:-.\xB7\`) ; between(0x300, 0x36F, Code) ) -> true ).

%! iri_xml_namespace(+IRI, -Namespace)
%! iri_xml_namespace(+IRI, -Namespace, -Local)
%  Local is the longest end of IRI that is a name without a colon, and Namespace is the rest.
iri_xml_namespace(IRI, Namespace) :- iri_xml_namespace(IRI, Namespace, _).

iri_xml_namespace(IRI, Namespace, Local) :-
    once(( atom_concat(Front, Back, IRI),
           ( Back == '' ; \+ sub_atom(Back, _, _, _, :), xml_name(Back, utf8) ) )),
    Namespace-Local = Front-Back.

%! xsd_number_string(?Number, ?String)
%  String spells Number as XML Schema does.
xsd_number_string(Number, String) :-
    (   nonvar(String)
    ->  atom_codes(String, Codes),
        (   phrase(xsd_number_(Read), Codes)
        ->  Number = Read
        ;   throw(error(syntax_error(xsd_number), _))
        )
    ;   must_be(number, Number),
        xsd_text_(Number, String)
    ).

xsd_number_(Number) --> `NaN`, !, { Number is nan }.
xsd_number_(Number) -->
    xsd_sign_(Sign),
    (   `INF`
    ->  { Sign == `-` -> Number is -inf ; Number is inf }
    ;   xsd_digits_(Whole),
        ( `.` -> xsd_digits_(Fraction), { Point = true } ; { Fraction = [], Point = false } ),
        { Whole-Fraction \== []-[] },
        (   ( `e` ; `E` )
        ->  xsd_sign_(ExponentSign), xsd_digits_([Digit|Digits]),
            { format(codes(Codes), "~s0~s.~s0e~s~s", [Sign, Whole, Fraction, ExponentSign, [Digit|Digits]]) }
        ;   { Point == true -> format(codes(Codes), "~s0~s.~s0", [Sign, Whole, Fraction]) ; append(Sign, Whole, Codes) }
        ),
        { number_codes(Number, Codes) }
    ).

xsd_sign_(Sign) --> ( `-` -> { Sign = `-` } ; ( `+` -> [] ; [] ), { Sign = [] } ).

xsd_digits_(Digits) -->
    ( [Digit], { between(0'0, 0'9, Digit) } -> { Digits = [Digit|More] }, xsd_digits_(More) ; { Digits = [] } ).

xsd_text_(Number, String) :-
    (   integer(Number)
    ->  number_string(Number, String)
    ;   Number =\= Number
    ->  String = "NaN"
    ;   abs(Number) =:= inf
    ->  ( Number > 0 -> String = "INF" ; String = "-INF" )
    ;   between(1, 17, Digits),
        format(string(Text), "~*e", [Digits, Number]),
        number_string(Same, Text),
        Same =:= float(Number)
    ->  split_string(Text, "e", "", [Mantissa, Power]),
        number_string(Exponent, Power),
        format(string(String), "~sE~d", [Mantissa, Exponent])
    ).
