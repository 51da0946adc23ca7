% The table of options, with columns for long flags, short flags, the value and its purpose.

%! opt_help(+Specs, -Help)
%  Help is an atom with a table of the options in Specs that have flags.
opt_help(Given, Help) :-
    specs_(Given, [], Specs),
    maplist(help_row_, Specs, Rows),
    findall(Long, ( member(row(Flags, _, _, _), Rows), member(Long, Flags) ), Longs),
    widest_(Longs, LongWidth),
    findall(Short, member(row(_, Short, _, _), Rows), Shorts),
    widest_(Shorts, ShortWidth),
    findall(Value, member(row(_, _, Value, _), Rows), Values),
    widest_(Values, ValueWidth),
    with_output_to(atom(Help), maplist(write_row_(LongWidth, ShortWidth, ValueWidth), Rows)).

help_row_(spec(_, Short, Long, Type, Default, Meta, Help), Row) :-
    (   Short-Long == []-[]
    ->  Row = none
    ;   maplist(atom_concat(--), Long, Longs),
        maplist(atom_concat(-), Short, Letters),
        atomic_list_concat(Letters, ',', Shorts),
        ( var(Default) -> Shown = '_' ; Shown = Default ),
        ( Meta == '' -> Name = '' ; atom_concat(Meta, :, Name) ),
        format(atom(Value), "~w~w=~w", [Name, Type, Shown]),
        Row = row(Longs, Shorts, Value, Help)
    ).

widest_(Texts, Width) :-
    maplist(atom_length, Texts, Lengths),
    max_list([0|Lengths], Width).

write_row_(LongWidth, ShortWidth, ValueWidth, Row) :-
    (   Row = row(Longs, Shorts, Value, Help)
    ->  filled_(Longs, ', ', LongWidth, LongLines),
        (   append(Earlier, [Last], LongLines)
        ->  forall(member(Line, Earlier), format("~w,~n", [Line]))
        ;   Last = ''
        ),
        ShortAt is LongWidth + 2,
        ValueAt is ShortAt + ShortWidth + 2,
        HelpAt is ValueAt + ValueWidth + 2,
        format("~w~t~*|~w~t~*|~w~t~*|", [Last, ShortAt, Shorts, ValueAt, Value, HelpAt]),
        help_lines_(Help, HelpAt, Lines),
        Indent is HelpAt + 2,
        format(atom(Break), "~n~*c", [Indent, 0' ]),
        atomic_list_concat(Lines, Break, Text),
        format("~w~n", [Text])
    ;   true
    ).

% A list gives the lines as they are, and other text is wrapped to fit 80 columns.
help_lines_(Help, Column, Lines) :-
    (   is_list(Help)
    ->  Lines = Help
    ;   atomic_list_concat(Words, ' ', Help),
        Width is max(40, 78 - Column),
        filled_(Words, ' ', Width, Lines)
    ).

filled_([], _, _, []).
filled_([Word|Words], Separator, Width, Lines) :-
    (   Words = [Next|Later],
        atomic_list_concat([Word, Separator, Next], Joined),
        atom_length(Joined, Length),
        Length =< Width
    ->  filled_([Joined|Later], Separator, Width, Lines)
    ;   Lines = [Word|More],
        filled_(Words, Separator, Width, More)
    ).
