% Writing, in the style of blocks.

%! yaml_write(+Stream, +Value)
%! yaml_write(+Stream, +Value, +Options)
%  Writes dicts, lists and scalars as a document. Options are implicit(false), for the markers --- and ...
%  around it, and unicode(false), for escapes in place of what is not ASCII.
yaml_write(Stream, Value) :- yaml_write(Stream, Value, []).

yaml_write(Stream, Value, Options) :-
    must_be(acyclic, Value),
    forall(( member(Option, [canonical(true), factorize(true)]), option(Option, Options) ),
           throw(error(domain_error(yaml_option, Option), context(_, 'this option is not supported')))),
    ( option(unicode(false), Options) -> Last = 0x7E ; Last = 0x10FFFF ),
    with_output_to(string(Text), put_node_(Value, 0, Last)),
    (   option(implicit(false), Options)
    ->  format(Stream, "---~n~s~n...~n", [Text])
    ;   format(Stream, "~s~n", [Text])
    ).

% Last is the largest character that is written as itself.
put_node_(Value, Indent, Last) :-
    must_be(nonvar, Value),
    (   is_list(Value), Value \== []
    ->  put_lines_(Value, put_item_, Indent, Last)
    ;   is_dict(Value)
    ->  dict_pairs(Value, _, Pairs),
        ( Pairs == [] -> write({}) ; put_lines_(Pairs, put_entry_, Indent, Last) )
    ;   put_scalar_(Value, Last)
    ).

put_lines_([First|Rest], Put, Indent, Last) :-
    call(Put, First, Indent, Last),
    forall(member(Next, Rest), ( new_line_(Indent), call(Put, Next, Indent, Last) )).

new_line_(Indent) :- format("~n~*c", [Indent, 0' ]).

put_item_(Value, Indent, Last) :-
    write('- '),
    Deeper is Indent + 2,
    put_node_(Value, Deeper, Last).

put_entry_(Key-Value, Indent, Last) :-
    ( integer(Key) -> write(Key) ; put_text_(Key, Last) ),
    write(:),
    (   is_list(Value), Value \== []
    ->  Deeper = Indent,
        new_line_(Deeper)
    ;   Deeper is Indent + 2,
        ( is_dict(Value), get_dict(_, Value, _) -> new_line_(Deeper) ; write(' ') )
    ),
    put_node_(Value, Deeper, Last).

put_scalar_(Value, Last) :-
    (   ( integer(Value) ; memberchk(Value, [[], null, true, false]) )
    ->  write(Value)
    ;   number(Value)
    ->  Float is float(Value),
        ( member(Special, [inf, -inf, nan]), Float is Special -> once(spelling_(Special, [Text|_])) ; Text = Float ),
        write(Text)
    ;   atomic(Value)
    ->  put_text_(Value, Last)
    ;   ( Value = tag(Tag, Text) ; tagged(Tag, Text, Value) )
    ->  ( atom_concat('tag:yaml.org,2002:', Short, Tag) -> format("!!~w ", [Short]) ; format("~w ", [Tag]) ),
        put_text_(Text, Last)
    ;   type_error(yaml, Value)
    ).

% Text goes without quotes only if it would be read back as the same text.
put_text_(Text, Last) :-
    atom_codes(Text, Codes),
    string_codes(String, Codes),
    (   member(Code, Codes), is_unprintable_(Code, Last)
    ->  write('"'),
        maplist(put_escaped_(Last), Codes),
        write('"')
    ;   phrase(plain_(block, Codes), Codes), plain_value_(String, Same), Same == String,
        \+ memberchk(String, ["---", "..."])
    ->  write(Text)
    ;   atomic_list_concat(Parts, '\'', Text),
        atomic_list_concat(Parts, '\'\'', Doubled),
        format("'~w'", [Doubled])
    ).

is_unprintable_(Code, Last) :- ( Code < 0x20 ; Code =:= 0x7F ; Code > Last ), !.

put_escaped_(Last, Code) :-
    (   memberchk(Code-Letter, [0'\n-n, 0'\t-t, 0'"-'"', 0'\\ -(\)])
    ->  format("\\~w", [Letter])
    ;   is_unprintable_(Code, Last)
    ->  ( Code > 0xFFFF -> format("\\U~|~`0t~16R~8+", [Code]) ; format("\\u~|~`0t~16R~4+", [Code]) )
    ;   put_code(Code)
    ).
