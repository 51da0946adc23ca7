% Reading. No character is taken from the stream beyond the end of the value.

%! json_read(+Stream, -Term)
%! json_read(+Stream, -Term, +Options)
%  Reads the next JSON value, with json([Name=Value, ...]) for an object. Options are null(Term),
%  true(Term), false(Term), value_string_as(Type) with atom or string, and end_of_file(Term).
json_read(Stream, Term) :- read_(Stream, Term, term, []).

json_read(Stream, Term, Options) :- read_(Stream, Term, term, Options).

%! json_read_dict(+Stream, -Dict)
%! json_read_dict(+Stream, -Dict, +Options)
%  Like json_read/3, with dicts, strings and the atoms null, true and false. Further options are
%  tag(Name), for the member that gives a dict its tag, and default_tag(Tag).
json_read_dict(Stream, Dict) :- read_(Stream, Dict, dict, []).

json_read_dict(Stream, Dict, Options) :- read_(Stream, Dict, dict, Options).

read_(Stream, Value, Form, Options) :-
    constants_(Form, Options, Constants),
    string_type_(Form, Options, Strings),
    (   Form == dict
    ->  option(tag(TagName), Options, ''),
        option(default_tag(Tag), Options, _),
        Objects = dict(TagName, Tag)
    ;   Objects = term
    ),
    next_(Stream, Code),
    (   Code < 0, option(end_of_file(Last), Options), Last \== error
    ->  Read = Last
    ;   Code < 0
    ->  malformed_(json(unexpected_end_of_file), Stream)
    ;   value_(Code, Stream, reading(Constants, Strings, Objects), Read)
    ),
    Value = Read.

string_type_(Form, Options, Type) :-
    (   option(value_string_as(Type), Options)
    ->  must_be(oneof([atom, string]), Type)
    ;   option(string(Type), Options)
    ->  must_be(oneof([atom, string, codes]), Type)
    ;   Form == term
    ->  Type = atom
    ;   Type = string
    ).

% Takes the next character that is not white space.
next_(Stream, Code) :-
    get_code(Stream, Next),
    ( is_space_(Next) -> next_(Stream, Code) ; Code = Next ).

is_space_(0' ).
is_space_(0'\t).
is_space_(0'\n).
is_space_(0'\r).

value_(0'", Stream, reading(_, Type, _), Text) :- !, string_(Stream, String), text_as_(Type, String, Text).
value_(0'[, Stream, Reading, Values) :- !, next_(Stream, Code), items_(Code, Stream, Reading, Values).
value_(0'{, Stream, Reading, Object) :-
    !,
    next_(Stream, Code),
    members_(Code, Stream, Reading, Members),
    Reading = reading(_, _, Objects),
    object_(Objects, Members, Object).
value_(0'n, Stream, reading(constants(Null, _, _), _, _), Null) :- !, word_(null, Stream).
value_(0't, Stream, reading(constants(_, True, _), _, _), True) :- !, word_(true, Stream).
value_(0'f, Stream, reading(constants(_, _, False), _, _), False) :- !, word_(false, Stream).
value_(Code, Stream, _, Number) :-
    (   ( is_digit_(Code) ; Code =:= 0'- )
    ->  number_(Code, Stream, Number)
    ;   malformed_(json(illegal_json), Stream)
    ).

text_as_(atom, String, Atom) :- atom_string(Atom, String).
text_as_(string, String, String).
text_as_(codes, String, Codes) :- string_codes(String, Codes).

word_(Word, Stream) :-
    atom_codes(Word, [_|Codes]),
    (   maplist(get_code(Stream), Codes)
    ->  true
    ;   malformed_(json(json_expected(Word)), Stream)
    ).

% As in SWI-Prolog, a comma may stand before the closing bracket of an array or an object.
items_(0'], _, _, []) :- !.
items_(First, Stream, Reading, [Value|Values]) :-
    value_(First, Stream, Reading, Value),
    after_item_(0'], illegal_array, Stream, Code),
    items_(Code, Stream, Reading, Values).

members_(0'}, _, _, []) :- !.
members_(First, Stream, Reading, [Name = Value|Members]) :-
    (   First =:= 0'", string_(Stream, String), next_(Stream, 0':)
    ->  atom_string(Name, String)
    ;   malformed_(json(illegal_json), Stream)
    ),
    next_(Stream, Start),
    value_(Start, Stream, Reading, Value),
    after_item_(0'}, illegal_object, Stream, Code),
    members_(Code, Stream, Reading, Members).

after_item_(Closing, Fault, Stream, Code) :-
    next_(Stream, Next),
    (   Next =:= 0',
    ->  next_(Stream, Code)
    ;   Next =:= Closing
    ->  Code = Closing
    ;   malformed_(json(Fault), Stream)
    ).

object_(term, Members, json(Members)).
object_(dict(TagName, Default), Members, Dict) :-
    (   TagName \== '', selectchk(TagName = Text, Members, Others), ( atom(Text) ; string(Text) )
    ->  atom_string(Tag, Text),
        dict_create(Dict, Tag, Others)
    ;   copy_term(Default, Tag),
        dict_create(Dict, Tag, Members)
    ).

string_(Stream, String) :-
    pieces_(Stream, Pieces),
    ( Pieces = [String] -> true ; atomics_to_string(Pieces, String) ).

pieces_(Stream, [Plain|Pieces]) :-
    read_string(Stream, "\"\\", "", End, Plain),
    (   End =:= 0'"
    ->  Pieces = []
    ;   End < 0
    ->  malformed_(json(eof_in_string), Stream)
    ;   get_code(Stream, Letter),
        escaped_(Letter, Stream, Code),
        char_code(Char, Code),
        Pieces = [Char|More],
        pieces_(Stream, More)
    ).

escaped_(Letter, Stream, Code) :-
    (   escape_(Meant, Letter)
    ->  Code = Meant
    ;   Letter =:= 0'/
    ->  Code = Letter
    ;   Letter =:= 0'u
    ->  code_unit_(Stream, Unit),
        code_point_(Unit, Stream, Code)
    ;   malformed_(json(illegal_string_escape), Stream)
    ).

escape_(0'", 0'").
escape_(0'\\, 0'\\).
escape_(0'\b, 0'b).
escape_(0'\f, 0'f).
escape_(0'\n, 0'n).
escape_(0'\r, 0'r).
escape_(0'\t, 0't).

code_point_(Unit, Stream, Code) :-
    (   \+ between(0xD800, 0xDFFF, Unit)
    ->  Code = Unit
    ;   Unit < 0xDC00, get_code(Stream, 0'\\), get_code(Stream, 0'u),
        code_unit_(Stream, Low),
        between(0xDC00, 0xDFFF, Low)
    ->  Code is 0x10000 + ((Unit - 0xD800) << 10) + Low - 0xDC00
    ;   malformed_(json(illegal_surrogate_pair), Stream)
    ).

code_unit_(Stream, Unit) :- foldl(hex_digit_(Stream), [_, _, _, _], 0, Unit).

hex_digit_(Stream, Weight, Value0, Value) :-
    get_code(Stream, Code),
    (   Code >= 0, code_type(Code, xdigit(Weight))
    ->  Value is Value0 * 16 + Weight
    ;   malformed_(json(hexdigit_expected), Stream)
    ).

number_(First, Stream, Number) :-
    number_codes_(Stream, Rest),
    (   phrase(prolog_number_(Codes), [First|Rest]),
        catch(number_codes(Number, Codes), error(syntax_error(_), _), fail)
    ->  true
    ;   malformed_(illegal_number, Stream)
    ).

number_codes_(Stream, Codes) :-
    peek_code(Stream, Code),
    (   ( is_digit_(Code) ; memberchk(Code, `.eE+-`) )
    ->  get_code(Stream, _),
        Codes = [Code|More],
        number_codes_(Stream, More)
    ;   Codes = []
    ).

is_digit_(Code) :- Code >= 0'0, Code =< 0'9.

% Codes spell the same number in Prolog, whose floats need a fraction.
prolog_number_(Codes) -->
    ( `-` -> { Codes = [0'-|Whole] } ; { Codes = Whole } ),
    digits_(Whole, Fraction),
    (   `.`
    ->  { Fraction = [0'.|Digits] },
        digits_(Digits, Exponent),
        ( exponent_(Exponent) -> [] ; { Exponent = [] } )
    ;   exponent_(Exponent)
    ->  { Fraction = [0'., 0'0|Exponent] }
    ;   { Fraction = [] }
    ).

exponent_([0'e|Codes]) -->
    ( `e` -> [] ; `E` ),
    ( `-` -> { Codes = [0'-|Digits] } ; ( `+` -> [] ; [] ), { Codes = Digits } ),
    digits_(Digits, []).

digits_([Digit|Digits], Tail) -->
    [Digit],
    { is_digit_(Digit) },
    ( digits_(Digits, Tail) -> [] ; { Digits = Tail } ).

malformed_(Fault, Stream) :-
    line_count(Stream, Line),
    line_position(Stream, Column),
    character_count(Stream, Count),
    throw(error(syntax_error(Fault), stream(Stream, Line, Column, Count))).
