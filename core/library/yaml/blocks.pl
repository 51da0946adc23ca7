% The structure that indentation gives, over a list of line(Number, Indent, Codes). Parent is the
% indentation of the enclosing collection, and Anchors is anchors(Pairs), which grows in place.

node_(Parent, Anchors, Value) --> node_(Parent, none, Anchors, Value).

node_(Parent, Tag, Anchors, Value) -->
    skip_blank_,
    (   next_line_(line(Number, Indent, Codes)), { Indent > Parent }
    ->  (   { item_start_(Codes, _) }
        ->  items_(Indent, Anchors, Value)
        ;   { phrase(block_key_(_), Codes, _) }
        ->  entries_(Indent, Anchors, Pairs),
            { mapping_dict_(Pairs, Value) }
        ;   [_],
            value_(Codes, Number, Parent, item, Anchors, Value)
        )
    ;   { scalar_(Tag, plain, "", Value) }
    ).

next_line_(Line), [Line] --> [Line].

skip_blank_ --> ( [line(_, _, Codes)], { phrase(line_end_, Codes) } -> skip_blank_ ; [] ).

starts_with_space_(Codes) :- ( Codes = [Code|_] -> memberchk(Code, ` \t\n`) ; true ).

item_start_([0'-|Rest], Rest) :- starts_with_space_(Rest).

% What follows the dash is put back as a line of its own, indented as far as it stands.
items_(Indent, Anchors, Values, Lines0, Lines) :-
    skip_blank_(Lines0, Lines1),
    (   Lines1 = [line(Number, Indent, Codes)|Later], item_start_(Codes, Rest)
    ->  Start is Indent + 1,
        unindented_(Rest, Start, Column, Content),
        Values = [Value|More],
        node_(Indent, Anchors, Value, [line(Number, Column, Content)|Later], Lines2),
        items_(Indent, Anchors, More, Lines2, Lines)
    ;   Values-Lines = []-Lines1
    ).

entries_(Indent, Anchors, Pairs) -->
    skip_blank_,
    (   [line(Number, Indent, Codes)], { phrase(block_key_(Key), Codes, Rest) }
    ->  { Pairs = [Key-Value|More] },
        value_(Rest, Number, Indent, entry, Anchors, Value),
        entries_(Indent, Anchors, More)
    ;   { Pairs = [] }
    ).

block_key_(Key) -->
    ( quoted_(Codes) -> { Style = quoted } ; plain_(block, Codes), { Style = plain } ),
    blanks_, `:`, before_space_,
    { string_codes(Text, Codes), key_(Style, Text, Key) }.

value_(Written, Number, Parent, Role, Anchors, Value) -->
    { phrase(( blanks_, properties_(Anchors, Tag, Value) ), Written, Codes) },
    (   { phrase(line_end_, Codes) }
    ->  (   { Role == entry }, skip_blank_, next_line_(line(_, Parent, Next)), { item_start_(Next, _) }
        ->  items_(Parent, Anchors, Value)
        ;   node_(Parent, Tag, Anchors, Value)
        )
    ;   { phrase(block_header_(Style, Chomping, Offset), Codes) }
    ->  block_scalar_(Parent, Style, Chomping, Offset, Text),
        { scalar_(Tag, quoted, Text, Value) }
    ;   continued_(Parent, Later),
        { append(Codes, Later, All),
          (   phrase(( flow_content_(block, Tag, Anchors, Read), separation_ ), All)
          ->  Value = Read
          ;   malformed_(Number, 'a value is malformed')
          )
        }
    ).

% The lines over which a value goes on. A closing bracket may stand as far left as its key.
continued_(Parent, Codes) -->
    (   [line(_, Indent, Own)],
        { Indent > Parent ; Own == [] ; Own = [First|_], memberchk(First, `]}#`) }
    ->  { append([0'\n|Own], More, Codes) },
        continued_(Parent, More)
    ;   { Codes = [] }
    ).

block_header_(Style, Chomping, Offset) -->
    ( `|` -> { Style = literal } ; `>`, { Style = folded } ),
    ( chomping_(Chomping), offset_(Offset) ; offset_(Offset), chomping_(Chomping) ),
    line_end_.

chomping_(Chomping) --> ( `-` -> { Chomping = strip } ; `+` -> { Chomping = keep } ; { Chomping = clip } ).

offset_(Offset) --> ( [Code], { code_type(Code, digit(Offset)) } -> [] ; { Offset = auto } ).

block_scalar_(Parent, Style, Chomping, Offset, Text) -->
    { Offset == auto -> true ; Indent is max(Parent, 0) + Offset },
    block_lines_(Parent, Indent, All),
    { once(( append(Lines, Blanks, All), maplist(==([]), Blanks) )),
      phrase(( joined_(Lines, Style), ending_(Chomping, Lines, Blanks) ), Codes),
      string_codes(Text, Codes)
    }.

% Indent is that of the first line with text, unless the header has given it.
block_lines_(Parent, Indent, Lines) -->
    (   [line(_, _, [])], next_line_(_)
    ->  { Lines = [[]|More] },
        block_lines_(Parent, Indent, More)
    ;   [line(_, Own, Codes)], { Codes \== [], Own > Parent, ( Indent = Own -> true ; Own > Indent ) }
    ->  { Extra is Own - Indent, format(codes(Line), "~*c~s", [Extra, 0' , Codes]), Lines = [Line|More] },
        block_lines_(Parent, Indent, More)
    ;   { Lines = [] }
    ).

joined_([], _) --> [].
joined_([Line|Lines], Style) -->
    codes_(Line),
    (   { Lines == [] }
    ->  []
    ;   { Style == folded, is_foldable_(Line), once(( member(Next, Lines), Next \== [] )), is_foldable_(Next) }
    ->  ( { Lines = [[]|_] } -> [] ; ` ` )
    ;   `\n`
    ),
    joined_(Lines, Style).

is_foldable_(Line) :- \+ starts_with_space_(Line).

ending_(strip, _, _) --> [].
ending_(clip, Lines, _) --> ( { Lines == [] } -> [] ; `\n` ).
ending_(keep, Lines, Blanks) --> ending_(clip, Lines, _), foldl(blank_line_, Blanks).

blank_line_(_) --> `\n`.

codes_(Codes, List, Rest) :- append(Codes, Rest, List).
