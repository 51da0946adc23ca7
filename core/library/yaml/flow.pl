% Scalars, and the collections in brackets, over character codes. Context is block or flow.

flow_node_(Anchors, Value) -->
    properties_(Anchors, Tag, Value),
    separation_,
    flow_content_(flow, Tag, Anchors, Value),
    separation_.

properties_(Anchors, Tag, Value) -->
    (   `&`
    ->  word_(Name),
        { arg(1, Anchors, Known), setarg(1, Anchors, [Name-Value|Known]) },
        blanks_,
        properties_(Anchors, Tag, Value)
    ;   `!`
    ->  word_(Name),
        { atom_concat(!, Name, Tag) },
        blanks_,
        properties_(Anchors, _, Value)
    ;   { Tag = none }
    ).

word_(Word) --> word_codes_(Codes), { atom_codes(Word, Codes) }.

word_codes_(Codes) -->
    ( [Code], { \+ memberchk(Code, ` \t\n,[]{}`) } -> { Codes = [Code|More] }, word_codes_(More) ; { Codes = [] } ).

flow_content_(Context, Tag, Anchors, Value) -->
    (   `*`
    ->  word_(Name),
        { arg(1, Anchors, Known), ( memberchk(Name-Named, Known) -> Value = Named ; existence_error(anchor, Name) ) }
    ;   `[`
    ->  flow_items_(0'], flow_item_(Anchors), Value)
    ;   `{`
    ->  flow_items_(0'}, flow_entry_(Anchors), Pairs),
        { mapping_dict_(Pairs, Value) }
    ;   flow_scalar_(Context, Style, Text),
        { scalar_(Tag, Style, Text, Value) }
    ).

flow_items_(Closing, Item, Values) -->
    separation_,
    (   [Closing]
    ->  { Values = [] }
    ;   call(Item, Value)
    ->  { Values = [Value|More] },
        ( `,` -> flow_items_(Closing, Item, More) ; [Closing], { More = [] } )
    ).

flow_item_(Anchors, Value) -->
    (   \+ \+ ( flow_scalar_(flow, _, _), separation_, `:` )
    ->  flow_entry_(Anchors, Pair),
        { mapping_dict_([Pair], Value) }
    ;   flow_node_(Anchors, Value)
    ).

flow_entry_(Anchors, Key-Value) -->
    flow_scalar_(flow, Style, Text),
    { key_(Style, Text, Key) },
    separation_,
    ( `:` -> separation_, ( flow_node_(Anchors, Value) -> [] ; { Value = "" } ) ; { Value = "" } ).

flow_scalar_(Context, Style, Text) -->
    ( quoted_(Codes) -> { Style = quoted } ; plain_(Context, Codes), { Style = plain } ),
    { string_codes(Text, Codes) }.

plain_(Context, [First|Codes]) -->
    [First],
    { \+ memberchk(First, ` \t\n,[]{}#&*!|>'"%@\``) },
    ( { memberchk(First, `-?:`) } -> \+ before_space_ ; [] ),
    plain_rest_(Context, Codes).

plain_rest_(Context, Codes) -->
    (   gap_(Gap), ( { Gap == [] } -> [] ; \+ `#` ), plain_code_(Context, Code)
    ->  { append(Gap, [Code|More], Codes) },
        plain_rest_(Context, More)
    ;   { Codes = [] }
    ).

plain_code_(Context, Code) -->
    [Code],
    \+ ( { Code == 0': }, ( before_space_ ; { Context == flow }, [Next], { memberchk(Next, `,]}`) } ) ),
    { \+ ( Context == flow, memberchk(Code, `,[]{}`) ) }.

% White space within a line stays, one line break becomes a space, and further ones stay.
gap_(Gap) -->
    blank_codes_(Blanks),
    (   `\n`
    ->  breaks_(Breaks),
        { Breaks == [] -> Gap = ` ` ; Gap = Breaks }
    ;   { Gap = Blanks }
    ).

breaks_(Breaks) --> blanks_, ( `\n` -> { Breaks = [0'\n|More] }, breaks_(More) ; { Breaks = [] } ).

quoted_(Codes) --> [Quote], { memberchk(Quote, `'"`) }, quoted_rest_(Quote, Codes).

quoted_rest_(Quote, Codes) -->
    gap_(Gap),
    { append(Gap, Rest, Codes) },
    (   { Quote == 0'\' }, `''`
    ->  { Rest = [Quote|More] },
        quoted_rest_(Quote, More)
    ;   [Quote]
    ->  { Rest = [] }
    ;   { Quote == 0'" }, `\\`
    ->  ( `\n` -> blanks_, { Rest = More } ; escaped_(Code), { Rest = [Code|More] } ),
        quoted_rest_(Quote, More)
    ;   [Code],
        { Rest = [Code|More] },
        quoted_rest_(Quote, More)
    ).

escaped_(Code) -->
    [Letter],
    (   { memberchk(Letter-Count, [0'x-2, 0'u-4, 0'U-8]) }
    ->  { length(Digits, Count) },
        codes_(Digits),
        { atom_codes(Numeral, [0'0, 0'x|Digits]), atom_number(Numeral, Code) }
    ;   { nth0(At, `0abtnvfre "/\\N_LP`, Letter) -> nth0(At, [0, 7, 8, 9, 10, 11, 12, 13, 27, 32, 34, 47, 92, 0x85, 0xA0, 0x2028, 0x2029], Code) }
    ).

before_space_(Codes, Codes) :- starts_with_space_(Codes).

blanks_ --> blank_codes_(_).

blank_codes_(Codes) -->
    ( [Code], { Code == 0'  ; Code == 0'\t } -> { Codes = [Code|More] }, blank_codes_(More) ; { Codes = [] } ).

line_end_ --> blanks_, ( `#` -> comment_ ; [] ).

comment_ --> ( [Code], { Code \== 0'\n } -> comment_ ; [] ).

separation_ --> line_end_, ( `\n` -> separation_ ; [] ).
