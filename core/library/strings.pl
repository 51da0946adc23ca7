% Text as lines, and templates of text.
:- module(strings,
          [ dedent_lines/3, indent_lines/3, indent_lines/4, interpolate_quotation/4,
            interpolate_string/4, split_lines/2, string/4, string_lines/2
          ]).

:- meta_predicate indent_lines(1, +, +, -), interpolate_string(:, -, +, +).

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

%! split_lines(+String, -Lines)
%  An older name for string_lines/2.
split_lines(String, Lines) :- string_lines(String, Lines).

%! indent_lines(+Prefix, +Text, -Indented)
%  Indented is Text with Prefix before each line that is not blank.
indent_lines(Prefix, Text, Indented) :- indent_lines(has_text_, Prefix, Text, Indented).

has_text_(Line) :- margin_(" \t", Line, _).

%! indent_lines(:Filter, +Prefix, +Text, -Indented)
%  Indented is Text with Prefix before each line for which call(Filter, Line) succeeds.
indent_lines(Filter, Prefix, Text, Indented) :-
    split_string(Text, "\n", "", Lines0),
    maplist(indent_(Filter, Prefix), Lines0, Lines),
    join_(Lines, Indented).

indent_(Filter, Prefix, Line0, Line) :-
    (   call(Filter, Line0)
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

%! interpolate_string(:Template, -String, +Map, +Options)
%  String is Template with each {Name} or {Name,Default} replaced by the value of Name=Value in Map.
%  Name is spelled like a variable. With the option goals(true), {@Goal} is replaced by Goal's output.
interpolate_string(Qualified, String, Map, Given) :-
    strip_module(Qualified, Module, Template),
    '$check_options'(Given, interpolate_option, [goals(bool)], Options),
    option(goals(RunsGoals), Options, false),
    must_be(list, Map),
    text_to_string(Template, Text),
    string_codes(Text, Codes),
    phrase(pieces_(RunsGoals, Pieces), Codes),
    with_output_to(string(String), maplist(write_piece_(Module, Map), Pieces)).

pieces_(RunsGoals, [Piece|Pieces]) --> piece_(RunsGoals, Piece), !, pieces_(RunsGoals, Pieces).
pieces_(_, []) --> [].

piece_(_, value(Name, Default)) -->
    `{`, [First], { code_type(First, prolog_var_start) }, name_rest_(Rest),
    (   `}`
    ->  { Default = none }
    ;   `,`, up_to_brace_(Codes), { string_codes(Text, Codes), Default = default(Text) }
    ),
    { atom_codes(Name, [First|Rest]) }.
piece_(true, goal(Goal, Names)) -->
    `{@`, up_to_brace_(Codes),
    { string_codes(Text, Codes), term_string(Goal, Text, [variable_names(Names), syntax_errors(quiet)]) }.
piece_(_, code(Code)) --> [Code].

name_rest_([Code|Codes]) --> [Code], { code_type(Code, csym) }, !, name_rest_(Codes).
name_rest_([]) --> [].

up_to_brace_([]) --> `}`.
up_to_brace_([Code|Codes]) --> [Code], up_to_brace_(Codes).

write_piece_(Module, Map, Piece) :-
    (   Piece = code(Code)
    ->  format("~c", [Code])
    ;   Piece = goal(Goal, Names)
    ->  maplist(bind_(Map), Names),
        once(Module:Goal)
    ;   Piece = value(Name, Default),
        (   ( memberchk(Name=Value, Map) ; Default = default(Value) )
        ->  write(Value)
        ;   existence_error(template_var, Name)
        )
    ).

bind_(Map, Name=Variable) :- ignore(memberchk(Name=Variable, Map)).

%! string(+Content, +Arguments, +VariableNames, -String)
%  The quasi-quotation {|string(Variables...)||Text|}, for a string in which {Variable} is replaced.
%  If Text starts with a line end, that goes, and so does the margin of blanks and bars.
string(Content, Arguments, Names, String) :-
    with_quasi_quotation_input(Content, Stream, read_string(Stream, _, Written)),
    (   member(LineEnd, ["\n", "\r\n"]), string_concat(LineEnd, Lines, Written)
    ->  dedent_lines(Lines, Text, [chars(" \t|"), tab(8)])
    ;   Text = Written
    ),
    (   Arguments == []
    ->  String = Text
    ;   include(names_one_of_(Arguments), Names, Map),
        String = '$dot'(system{}, interpolate_quotation(Text, Map))
    ).

names_one_of_(Arguments, _=Variable) :- member(Argument, Arguments), Argument == Variable, !.

%! interpolate_quotation(+Template, +Map, +Dict, -String)
%  The function on dicts by which a string/4 quasi-quotation calls interpolate_string/4 when its goal runs.
interpolate_quotation(Template, Map, _, String) :- interpolate_string(Template, String, Map, []).
