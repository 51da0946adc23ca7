% Reading and writing YAML. A mapping is a dict with the tag yaml, a sequence is a list, and a scalar is
% a string, a number, null, true, false, or tag(Tag, String) if it has a tag that is not known.
:- module(yaml, [yaml_read/2, yaml_write/2, yaml_write/3]).

% A program gives a tag its meaning with a clause for yaml:tagged(Tag, String, Value).
:- multifile tagged/3.

%! yaml_read(+Input, -Value)
%  Value is the document in a stream, a file or string(Text).
yaml_read(Input, Value) :-
    must_be(nonvar, Input),
    (   is_stream(Input)
    ->  read_string(Input, _, Text)
    ;   Input = string(Text)
    ->  true
    ;   read_file_to_string(Input, Text, [encoding(utf8)])
    ),
    split_string(Text, "\n", "\r", Strings),
    foldl(line_, Strings, Lines0, 1, _),
    document_lines_(Lines0, Lines),
    phrase(( node_(-1, anchors([]), Read), skip_blank_ ), Lines, Rest),
    (   Rest = [line(Number, _, _)|_]
    ->  malformed_(Number, 'this line does not fit the indentation')
    ;   Value = Read
    ).

line_(String, line(Number, Indent, Codes), Number, Next) :-
    Next is Number + 1,
    string_codes(String, All),
    unindented_(All, 0, Indent, Codes).

unindented_(All, Indent0, Indent, Codes) :-
    (   All = [0' |Rest]
    ->  Indent1 is Indent0 + 1,
        unindented_(Rest, Indent1, Indent, Codes)
    ;   Indent-Codes = Indent0-All
    ).

document_lines_(All, Lines) :-
    phrase(( skip_directives_, ( marker_(`---`, First) -> { Start = [First|Rest] } ; { Start = Rest } ) ), All, Rest),
    (   append(Lines, Tail, Start), phrase(( marker_(`---`, _) ; marker_(`...`, _) ), Tail, After)
    ->  (   phrase(skip_blank_, After, [line(Number, _, _)|_])
        ->  malformed_(Number, 'only one document can be read')
        ;   true
        )
    ;   Lines = Start
    ).

skip_directives_ --> skip_blank_, ( [line(_, 0, [0'%|_])] -> skip_directives_ ; [] ).

marker_(Marker, line(Number, Indent, Codes)) -->
    [line(Number, 0, All)],
    { append(Marker, Rest, All), starts_with_space_(Rest), unindented_(Rest, 3, Indent, Codes) }.

malformed_(Line, Problem) :-
    format(atom(Message), "in line ~d of the YAML text, ~w", [Line, Problem]),
    throw(error(syntax_error(Message), _)).

% The value of a scalar without quotes.
plain_value_(Text, Value) :-
    atom_string(Atom, Text),
    (   spelling_(Constant, Spellings), memberchk(Atom, Spellings)
    ->  ( memberchk(Constant, [null, true, false]) -> Value = Constant ; Value is Constant )
    ;   atom_codes(Atom, Codes), phrase(numeral_, Codes),
        catch(( ( memberchk(0'x, Codes) ; memberchk(0'o, Codes) ) -> atom_number(Atom, Number) ; xsd_number_string(Number, Text) ),
              error(syntax_error(_), _), fail)
    ->  Value = Number
    ;   Value = Text
    ).

spelling_(null, [null, 'Null', 'NULL', ~]).
spelling_(true, [true, 'True', 'TRUE']).
spelling_(false, [false, 'False', 'FALSE']).
spelling_(inf, ['.inf', '.Inf', '.INF', '+.inf', '+.Inf', '+.INF']).
spelling_(-inf, ['-.inf', '-.Inf', '-.INF']).
spelling_(nan, ['.nan', '.NaN', '.NAN']).

% This is only a first sieve. The reader of numbers decides.
numeral_ --> ( `0x` -> only_(`0123456789abcdefABCDEF`) ; `0o` -> only_(`01234567`) ; only_(`0123456789+-.eE`) ).

only_(Allowed) --> [Code], { memberchk(Code, Allowed) }, ( only_(Allowed) -> [] ; [] ).

% Style is plain or quoted, and Tag is none if there is none.
scalar_(Tag, Style, Text, Value) :-
    (   Tag == none
    ->  ( Style == plain -> plain_value_(Text, Value) ; Value = Text )
    ;   ( atom_concat('!!', Short, Tag) -> atom_concat('tag:yaml.org,2002:', Short, Full) ; Full = Tag ),
        (   tagged(Full, Text, Own)
        ->  Value = Own
        ;   nonvar(Short), standard_tag_(Short, Text, Standard)
        ->  Value = Standard
        ;   Value = tag(Full, Text)
        )
    ).

standard_tag_(str, Text, Text).
standard_tag_(null, _, null).
standard_tag_(bool, Text, Value) :- plain_value_(Text, Value), memberchk(Value, [true, false]).
standard_tag_(int, Text, Value) :- plain_value_(Text, Value), integer(Value).
standard_tag_(float, Text, Value) :- plain_value_(Text, Number), number(Number), Value is float(Number).
standard_tag_(binary, Text, Bytes) :-
    split_string(Text, " \n", "", Parts),
    atomics_to_string(Parts, Encoded),
    base64_encoded(Bytes, Encoded, [encoding(iso_latin_1)]).

mapping_dict_(Pairs, Dict) :- dict_pairs(Dict, yaml, Pairs).

key_(Style, Text, Key) :-
    (   Style == plain, plain_value_(Text, Key), integer(Key), abs(Key) < 1 << 48
    ->  true
    ;   atom_string(Key, Text)
    ).
