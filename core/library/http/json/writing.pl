% Writing. An array or object stays on one line if it fits, and otherwise has a line for each item.

% With these a program orders the members of a dict, and writes terms of its own.
:- multifile json_dict_pairs/2, json_write_hook/4.

%! json_write(+Stream, +Term)
%! json_write(+Stream, +Term, +Options)
%  Writes Term as JSON. Options are width(N), where 0 gives one line, step(N), tab(N), indent(N),
%  null(Term), true(Term), false(Term), and serialize_unknown(true) to write other terms as strings.
json_write(Stream, Term) :- write_(Stream, Term, term, []).

json_write(Stream, Term, Options) :- write_(Stream, Term, term, Options).

%! json_write_dict(+Stream, +Dict)
%! json_write_dict(+Stream, +Dict, +Options)
%  Like json_write/3, with the atoms null, true and false as constants. With the option tag(Name),
%  the tag of a dict is written as the member Name.
json_write_dict(Stream, Dict) :- write_(Stream, Dict, dict, []).

json_write_dict(Stream, Dict, Options) :- write_(Stream, Dict, dict, Options).

write_(Stream, Term, Form, Options) :-
    constants_(Form, Options, Constants),
    option(width(Width), Options, 72),
    option(step(Step), Options, 2),
    option(tab(Tab), Options, 8),
    option(indent(Indent), Options, 0),
    maplist(must_be(nonneg), [Width, Step, Indent]),
    must_be(positive_integer, Tab),
    option(tag(TagName), Options, ''),
    put_value_(Term, layout(Indent, Width, Step, Tab), writing(Stream, Constants, TagName, Options)).

% Shape is what Term is written as: raw(Text), string(Text), array(Values), object(Pairs) or other.
shape_(Term, Writing, Shape) :-
    Writing = writing(_, Constants, TagName, _),
    (   var(Term)
    ->  instantiation_error(Term)
    ;   constant_(Term, Constants, Name)
    ->  Shape = raw(Name)
    ;   is_list(Term)
    ->  Shape = array(Term)
    ;   number(Term)
    ->  json_number_(Term, Number),
        Shape = raw(Number)
    ;   atomic(Term)
    ->  Shape = string(Term)
    ;   Term = json(Members)
    ->  must_be(list, Members),
        maplist(member_pair_, Members, Pairs),
        Shape = object(Pairs)
    ;   is_dict(Term, Tag)
    ->  dict_members_(Term, Own),
        ( TagName \== '', nonvar(Tag) -> Shape = object([TagName-Tag|Own]) ; Shape = object(Own) )
    ;   Term = #(Text)
    ->  format(string(String), "~w", [Text]),
        Shape = string(String)
    ;   Shape = other
    ).

json_number_(Given, Number) :-
    (   integer(Given)
    ->  Number = Given
    ;   float(Given), float_class(Given, Class), memberchk(Class, [infinite, nan])
    ->  domain_error(json_number, Given)
    ;   Number is float(Given)
    ).

member_pair_(Member, Name-Value) :-
    (   compound(Member),
        ( Member = (Name = Value) ; Member = Name-Value ; compound_name_arguments(Member, Name, [Value]) )
    ->  must_be(atomic, Name)
    ;   must_be(nonvar, Member),
        type_error(pair, Member)
    ).

dict_members_(Dict, Pairs) :-
    (   json_dict_pairs(Dict, Members)
    ->  maplist(member_pair_, Members, Pairs)
    ;   dict_pairs(Dict, _, Pairs)
    ).

put_value_(Term, Layout, Writing) :-
    shape_(Term, Writing, Shape),
    Writing = writing(Stream, _, _, Options),
    (   Shape = raw(Text)
    ->  write(Stream, Text)
    ;   Shape = string(Text)
    ->  put_string_(Text, Stream)
    ;   Shape \== other
    ->  Layout = layout(Indent, _, _, _),
        ( line_position(Stream, Column), Column > Indent -> put_char(Stream, ' ') ; true ),
        put_nested_(Shape, Layout, Writing)
    ;   json_write_hook(Term, Stream, Layout, Options)
    ->  true
    ;   option(serialize_unknown(true), Options)
    ->  format(string(Text), "~q", [Term]),
        put_string_(Text, Stream)
    ;   type_error(json_term, Term)
    ).

put_nested_(Shape, Layout, Writing) :-
    Layout = layout(Indent, Width, Step, Tab),
    arg(1, Writing, Stream),
    brackets_(Shape, Items, Put, Opening, Closing),
    put_char(Stream, Opening),
    (   ( Width =:= 0 ; Room is Width - Indent, fits_(Shape, Writing, Room, _) )
    ->  Flat = layout(Indent, 0, Step, Tab),
        (   Items == []
        ->  true
        ;   Shape = array(_)
        ->  put_items_(Items, Put, write(Stream, ', '), Flat, Writing),
            put_char(Stream, ' ')
        ;   put_items_(Items, Put, write(Stream, ','), Flat, Writing)
        )
    ;   Items == []
    ->  new_line_('', Indent, Tab, Stream)
    ;   Deeper is Indent + Step,
        new_line_('', Deeper, Tab, Stream),
        put_items_(Items, Put, new_line_(',', Deeper, Tab, Stream), layout(Deeper, Width, Step, Tab), Writing),
        new_line_('', Indent, Tab, Stream)
    ),
    put_char(Stream, Closing).

brackets_(array(Values), Values, put_value_, '[', ']').
brackets_(object(Pairs), Pairs, put_member_, '{', '}').

put_items_([Item|Items], Put, Separate, Layout, Writing) :-
    call(Put, Item, Layout, Writing),
    (   Items == []
    ->  true
    ;   call(Separate),
        put_items_(Items, Put, Separate, Layout, Writing)
    ).

put_member_(Name-Value, Layout, Writing) :-
    arg(1, Writing, Stream),
    put_string_(Name, Stream),
    put_char(Stream, :),
    put_value_(Value, Layout, Writing).

new_line_(Before, Indent, Tab, Stream) :-
    divmod(Indent, Tab, Tabs, Spaces),
    format(Stream, "~w~n~*c~*c", [Before, Tabs, 0'\t, Spaces, 0' ]).

% Takes the width that SWI-Prolog reckons for a value from Room0, and fails once none is left.
fits_(raw(Text), _, Room0, Room) :- spend_(Text, 0, Room0, Room).
fits_(string(Text), _, Room0, Room) :- spend_(Text, 2, Room0, Room).
fits_(other, _, Room, Room).
fits_(array(Values), Writing, Room0, Room) :- items_fit_(Values, value_fits_, Writing, Room0, Room).
fits_(object(Pairs), Writing, Room0, Room) :- items_fit_(Pairs, member_fits_, Writing, Room0, Room).

% Each item costs two more characters: a comma and a space, or for the last one the brackets.
items_fit_([], _, _, Room0, Room) :- spend_('', 2, Room0, Room).
items_fit_([Item|Items], Fits, Writing, Room0, Room) :-
    foldl(call(Fits, Writing), [Item|Items], Room0, Room).

value_fits_(Writing, Value, Room0, Room) :-
    spend_('', 2, Room0, Room1),
    shape_(Value, Writing, Shape),
    fits_(Shape, Writing, Room1, Room).

member_fits_(Writing, Name-Value, Room0, Room) :-
    spend_(Name, 4, Room0, Room1),
    value_fits_(Writing, Value, Room1, Room).

spend_(Text, Extra, Room0, Room) :-
    atom_length(Text, Length),
    Room is Room0 - Length - Extra,
    Room >= 0.

put_string_(Text, Stream) :-
    atom_codes(Text, Codes),
    escaped_codes_(Codes, Escaped),
    format(Stream, "\"~s\"", [Escaped]).

escaped_codes_([], []).
escaped_codes_([Code|Codes], Escaped) :-
    (   escape_(Code, Letter)
    ->  Escaped = [0'\\, Letter|More]
    ;   Code < 0x20
    ->  format(codes(Escaped, More), "\\u~|~`0t~16r~4+", [Code])
    ;   Code =:= 0'<, Codes = [0'/|_]       % The text may then stand inside a script element.
    ->  Escaped = [Code, 0'\\|More]
    ;   Escaped = [Code|More]
    ),
    escaped_codes_(Codes, More).
