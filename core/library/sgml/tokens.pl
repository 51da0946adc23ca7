% From characters to the tokens open(Name, Attributes, IsEmpty), close(Name, Line), text(Text), pi(Text),
% doctype(Name) and end(Line). Declared has entity(Name, Value) and default(Element, Attribute, Value).

tokens_(Stream, Parser, Declared) -->
    content_tokens_(Stream, Parser, Declared),
    { line_count(Stream, Line) },
    [end(Line)].

content_tokens_(Stream, Parser, Declared0) -->
    { read_string(Stream, "<&", "", Stop, Text) },
    ( { Text == "" } -> [] ; [text(Text)] ),
    (   { Stop < 0 }
    ->  []
    ;   { Stop =:= 0'& }
    ->  { reference_(Stream, Parser, Declared0, Value) },
        replacement_(Value, Parser, Declared0),
        content_tokens_(Stream, Parser, Declared0)
    ;   markup_(Stream, Parser, Declared0, Declared),
        content_tokens_(Stream, Parser, Declared)
    ).

% An entity is not declared inside its own text, so it cannot expand for ever.
replacement_(data(Text), _, _) --> [text(Text)].
replacement_(markup(Name, Text), Parser, Declared) -->
    { exclude(subsumes_term(entity(Name, _)), Declared, Others), open_string(Text, Stream) },
    content_tokens_(Stream, Parser, Others),
    { close(Stream) }.

% Reads what follows an ampersand. What is no reference stays as it was written.
reference_(Stream, Parser, Declared, Value) :-
    ( take_(Stream, "#") -> Hash = '#' ; Hash = '' ),
    codes_while_(Stream, continues_name_, Codes),
    ( take_(Stream, ";") -> End = (;) ; End = '' ),
    atom_codes(Name, Codes),
    (   Hash == '', memberchk(entity(Name, Own), Declared)
    ->  Value = Own
    ;   ( Hash == '' -> named_code_(Parser, Name, End, Stream, Code) ; numbered_code_(Codes, Code) )
    ->  char_code(Char, Code),
        Value = data(Char)
    ;   atomic_list_concat([&, Hash, Name, End], Text),
        complain_(Stream, Parser, "~w is no known entity", [Text]),
        Value = data(Text)
    ).

named_code_(Parser, Name, End, Stream, Code) :-
    \+ ( End == '', peek_char(Stream, =) ),     % This is a parameter of a URL, as in ?a=1&copy=2.
    (   xml_entity_(Code, Name)
    ->  true
    ;   ( arg(1, Parser, html) ; arg(2, Parser, Options), option(dialect(Dialect), Options), sub_atom(Dialect, 0, _, _, xhtml) ),
        html_entities_(First, Names),
        nth0(Offset, Names, Name)
    ->  Code is First + Offset
    ).

numbered_code_([First|Codes], Code) :-
    ( memberchk(First, `xX`) -> Radix = 16, Digits = Codes ; Radix = 10, Digits = [First|Codes] ),
    foldl(add_digit_(Radix), Digits, 0, Code),
    between(1, 0x10FFFF, Code),
    \+ between(0xD800, 0xDFFF, Code).

add_digit_(Radix, Digit, Value0, Value) :-
    code_type(Digit, xdigit(Weight)),
    Weight < Radix,
    Value is Value0 * Radix + Weight.

markup_(Stream, Parser, Declared0, Declared) -->
    (   { peek_code(Stream, Code), starts_name_(Code) }
    ->  start_tag_(Stream, Parser, Declared0)
    ;   { take_(Stream, "/") }
    ->  { name_(Stream, Parser, Name), line_count(Stream, Line), text_until_(Stream, Parser, ">", _) },
        [close(Name, Line)]
    ;   { take_(Stream, "!--") }
    ->  { text_until_(Stream, Parser, "-->", _) }
    ;   { take_(Stream, "![CDATA[") }
    ->  { text_until_(Stream, Parser, "]]>", Text) },
        [text(Text)]
    ;   { take_(Stream, "!") }
    ->  declaration_(Stream, Parser, Declared0, Declared)
    ;   { take_(Stream, "?") }
    ->  { ( arg(1, Parser, xml) -> End = "?>" ; End = ">" ), text_until_(Stream, Parser, End, Text) },
        ( { split_string(Text, " \t\r\n", "", ["xml"|_]) } -> [] ; { atom_string(Atom, Text) }, [pi(Atom)] )
    ;   [text(<)]
    ),
    { var(Declared) -> Declared = Declared0 ; true }.

start_tag_(Stream, Parser, Declared) -->
    { name_(Stream, Parser, Name),
      attributes_(Stream, Parser, Declared, Written, IsEmpty),
      (   Declared \== [], arg(2, Parser, Options), option(defaults(true), Options, true)
      ->  findall(Key = Value, ( member(default(Name, Key, Value), Declared), \+ memberchk(Key = _, Written) ), Defaults),
          append(Written, Defaults, Attributes)
      ;   Attributes = Written
      )
    },
    [open(Name, Attributes, IsEmpty)],
    (   { arg(1, Parser, html), IsEmpty == false, memberchk(Name, [script, style]) }
    ->  { string_concat("</", Name, End), text_until_(Stream, Parser, End, Text),
          read_string(Stream, ">", "", _, _), line_count(Stream, Line) },
        [text(Text), close(Name, Line)]
    ;   []
    ).

attributes_(Stream, Parser, Declared, Attributes, IsEmpty) :-
    skip_space_(Stream),
    peek_code(Stream, Code),
    (   starts_name_(Code)
    ->  name_(Stream, Parser, Name),
        attribute_value_(Stream, Parser, Declared, Name, Text),
        represented_(Parser, attribute_value, Text, Value),
        Attributes = [Name = Value|More],
        attributes_(Stream, Parser, Declared, More, IsEmpty)
    ;   ( take_(Stream, ">") -> IsEmpty = false ; take_(Stream, "/>") -> IsEmpty = true )
    ->  Attributes = []
    ;   Code < 0
    ->  complain_(Stream, Parser, "the input ends inside a tag", []),
        Attributes-IsEmpty = []-true
    ;   get_code(Stream, _),
        complain_(Stream, Parser, "~c is out of place in a tag", [Code]),
        attributes_(Stream, Parser, Declared, Attributes, IsEmpty)
    ).

attribute_value_(Stream, Parser, Declared, Name, Text) :-
    skip_space_(Stream),
    (   \+ take_(Stream, "=")
    ->  ( arg(1, Parser, xml) -> complain_(Stream, Parser, "the attribute ~w has no value", [Name]) ; true ),
        Text = Name
    ;   skip_space_(Stream),
        peek_char(Stream, Quote),
        memberchk(Quote, ['"', '\''])
    ->  get_char(Stream, _),
        atom_concat(Quote, '&\n\t\r', Stops),
        value_pieces_(Stream, Stops, Parser, Declared, Pieces),
        atomics_to_string(Pieces, Text)
    ;   ( arg(1, Parser, xml) -> complain_(Stream, Parser, "the value of ~w needs quotes", [Name]) ; true ),
        codes_while_(Stream, is_unquoted_, Codes),
        string_codes(Text, Codes)
    ).

is_unquoted_(Code) :- Code > 0' , Code =\= 0'>.

value_pieces_(Stream, Stops, Parser, Declared, [Plain|Pieces]) :-
    read_string(Stream, Stops, "", Stop, Plain),
    (   Stop =:= 0'&
    ->  reference_(Stream, Parser, Declared, Value),
        phrase(replacement_(Value, Parser, Declared), Tokens),
        findall(Text, member(text(Text), Tokens), Pieces, More),
        value_pieces_(Stream, Stops, Parser, Declared, More)
    ;   is_space_(Stop)
    ->  ( Stop =:= 0'\r, peek_char(Stream, '\n') -> Pieces = More ; Pieces = [' '|More] ),
        value_pieces_(Stream, Stops, Parser, Declared, More)
    ;   Pieces = []
    ).

represented_(parser(_, Options, _, _), Name, Text, Value) :-
    Option =.. [Name, string],
    ( memberchk(Option, Options) -> atom_string(Text, Value) ; atom_string(Value, Text) ).

declaration_(Stream, Parser, Declared0, Declared) -->
    { declaration_words_(Stream, Parser, Words, Inner), arg(2, Parser, Options) },
    (   { Words = [Keyword, Root|_], atom(Keyword), upcase_atom(Keyword, 'DOCTYPE'), atom(Root),
          \+ option(ignore_doctype(true), Options) }
    ->  { downcase_atom(Root, Name), foldl(declared_(Parser), Inner, New, []), append(Declared0, New, Declared) },
        [doctype(Name)]
    ;   { Declared = Declared0 }
    ).

% Words are atoms and quoted(Text), and Inner has the words of each declaration between brackets.
declaration_words_(Stream, Parser, Words, Inner) :-
    skip_space_(Stream),
    get_char(Stream, Char),
    (   memberchk(Char, [>, end_of_file])
    ->  Words-Inner = []-[]
    ;   memberchk(Char, ['"', '\''])
    ->  read_string(Stream, Char, "", _, Text),
        Words = [quoted(Text)|More],
        declaration_words_(Stream, Parser, More, Inner)
    ;   Char == (<)
    ->  (   take_(Stream, "!--")
        ->  text_until_(Stream, Parser, "-->", _),
            Inner = More
        ;   declaration_words_(Stream, Parser, Own, _),
            Inner = [Own|More]
        ),
        declaration_words_(Stream, Parser, Words, More)
    ;   ( Char == '[' -> Codes = [] ; codes_while_(Stream, is_in_word_, Codes) ),
        format(atom(Word), "~w~s", [Char, Codes]),
        Words = [Word|More],
        declaration_words_(Stream, Parser, More, Inner)
    ).

is_in_word_(Code) :- Code > 0' , \+ memberchk(Code, `<>["'`).

declared_(Parser, Words) -->
    (   { Words = ['!ENTITY', Name, quoted(Text)] }
    ->  [entity(Name, markup(Name, Text))]
    ;   { Words = ['!ATTLIST', Element|Definitions] }
    ->  attribute_defaults_(Definitions, Element, Parser)
    ;   []
    ).

attribute_defaults_(Words, Element, Parser) -->
    (   { Words = [Name|Rest], append(_, [Last|More], Rest), memberchk(Last, [quoted(_), '#IMPLIED', '#REQUIRED']) }
    ->  (   { Last = quoted(Text) }
        ->  { represented_(Parser, attribute_value, Text, Value) },
            [default(Element, Name, Value)]
        ;   []
        ),
        attribute_defaults_(More, Element, Parser)
    ;   []
    ).

name_(Stream, Parser, Name) :-
    codes_while_(Stream, continues_name_, Codes),
    atom_codes(Written, Codes),
    ( arg(1, Parser, xml) -> Name = Written ; downcase_atom(Written, Name) ).

codes_while_(Stream, Test, Codes) :-
    peek_code(Stream, Code),
    (   call(Test, Code)
    ->  get_code(Stream, _),
        Codes = [Code|More],
        codes_while_(Stream, Test, More)
    ;   Codes = []
    ).

skip_space_(Stream) :- codes_while_(Stream, is_space_, _).

is_space_(Code) :- memberchk(Code, ` \t\r\n`).

% Takes Text from the stream if it comes next, in either case of letters.
take_(Stream, Text) :-
    string_length(Text, Length),
    peek_string(Stream, Length, Next),
    ( Next == Text -> true ; Length > 2, sub_atom_icasechk(Next, 0, Text) ),
    read_string(Stream, Length, _).

text_until_(Stream, Parser, End, Text) :-
    sub_string(End, 0, 1, _, First),
    sub_string(End, 1, _, 0, Rest),
    pieces_until_(Stream, Parser, First, Rest, Pieces),
    atomics_to_string(Pieces, Text).

pieces_until_(Stream, Parser, First, Rest, [Piece|Pieces]) :-
    read_string(Stream, First, "", Stop, Piece),
    (   Stop < 0
    ->  complain_(Stream, Parser, "the input ends before ~s~s", [First, Rest]),
        Pieces = []
    ;   take_(Stream, Rest)
    ->  Pieces = []
    ;   Pieces = [First|More],
        pieces_until_(Stream, Parser, First, Rest, More)
    ).

complain_(Stream, Parser, Format, Arguments) :-
    line_count(Stream, Line),
    mistake_(Parser, Line, Format, Arguments).
