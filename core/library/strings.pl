% Text as lines.
:- module(strings, [dedent_lines/3, indent_lines/3, string_lines/2]).

%! string_lines(?String, ?Lines)
%  Lines are the strings between the newlines of String. A newline at its very
%  end starts no further line.
string_lines(String, Lines) :-
    (   var(String)
    ->  must_be(list, Lines),
        append(Lines, [""], Ended),
        join_(Ended, String)
    ;   split_string(String, "\n", "", Parts),
        (   append(Full, [""], Parts)
        ->  Lines = Full
        ;   Lines = Parts
        )
    ).

join_(Lines, String) :-
    atomic_list_concat(Lines, '\n', Atom),
    atom_string(Atom, String).

%! indent_lines(+Prefix, +Text, -Indented)
%  Indented is Text with Prefix before each line that is not blank.
indent_lines(Prefix, Text, Indented) :-
    split_string(Text, "\n", "", Lines0),
    maplist(indent_(Prefix), Lines0, Lines),
    join_(Lines, Indented).

indent_(Prefix, Line0, Line) :-
    (   margin_(" \t", Line0, _)
    ->  string_concat(Prefix, Line0, Line)
    ;   Line = Line0
    ).

%! dedent_lines(+Text, -Dedented, +Options)
%  Dedented is Text without the blanks that all its lines begin with. The option
%  chars(Text) says which characters are blanks, and tab(N) that tabs among them stop at every Nth column.
dedent_lines(Text, Dedented, Given) :-
    '$check_options'(Given, dedent_option, [chars(text), tab(nonneg)], Options),
    option(chars(Chars), Options, " \t"),
    text_to_string(Chars, Blanks),
    option(tab(Width), Options, 0),
    split_string(Text, "\n", "", Parts),
    ( Width > 0 -> maplist(without_tabs_(Width, 0), Parts, Lines0) ; Lines0 = Parts ),
    convlist(margin_(Blanks), Lines0, Margins),
    ( min_list(Margins, Margin) -> true ; Margin = 0 ),
    maplist(dedent_(Margin), Lines0, Lines),
    join_(Lines, Dedented).

without_tabs_(Width, Column, Line0, Line) :-
    (   string_concat(" ", Rest, Line0)
    ->  Next is Column + 1,
        without_tabs_(Width, Next, Rest, Line)
    ;   string_concat("\t", Rest, Line0)
    ->  Next is (Column // Width + 1) * Width,
        without_tabs_(Width, Next, Rest, Line)
    ;   format(string(Line), "~*c~w", [Column, 0'\s, Line0])
    ).

dedent_(Margin, Line0, Line) :-
    (   sub_string(Line0, Margin, _, 0, Rest)
    ->  Line = Rest
    ;   Line = ""
    ).

% Margin is the number of Blanks that Line starts with. Fails for a blank line.
margin_(Blanks, Line, Margin) :-
    sub_string(Line, Margin, 1, _, Char),
    \+ sub_string(Blanks, _, _, _, Char),
    !.
