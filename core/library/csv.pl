% Reading and writing comma-separated values.
:- module(csv,
          [ csv//1, csv//2, csv_options/2, csv_read_file/2, csv_read_file/3, csv_read_file_row/3,
            csv_read_row/3, csv_read_stream/3, csv_write_file/2, csv_write_file/3, csv_write_stream/3
          ]).

%! csv_read_file(+File, -Rows)
%! csv_read_file(+File, -Rows, +Options)
%  Rows has a term row(Field, ...) for each record of File. Options are those of
%  csv//2 and open/4. In a file that ends in .tsv, the separator is a tab.
csv_read_file(File, Rows) :- csv_read_file(File, Rows, []).

csv_read_file(File, Rows, Given) :-
    for_file_(File, Given, Options, OpenOptions),
    phrase_from_file(csv(Rows, Options), File, OpenOptions).

%! csv_read_file_row(+File, -Row, +Options)
%  Backtracking gives each row of File, which is read as far as needed. The option line(N) gives its number.
csv_read_file_row(File, Row, Given) :-
    select_option(line(N), Given, Others, _),
    for_file_(File, Others, Options, OpenOptions),
    csv_options(Compiled, Options),
    setup_call_cleanup(open(File, read, Stream, OpenOptions),
                       ( skip_header_lines_(Stream, Options), numbered_row_(Stream, Compiled, 1, N, Row) ),
                       close(Stream)).

skip_header_lines_(Stream, Options) :-
    (   option(skip_header(Start), Options),
        member(Prefix, [Start, '\n', '\r']),
        atom_length(Prefix, Length),
        peek_string(Stream, Length, Next),
        atom_string(Prefix, Next)
    ->  skip(Stream, 0'\n),
        skip_header_lines_(Stream, Options)
    ;   true
    ).

numbered_row_(Stream, Compiled, Count, N, Row) :-
    csv_read_row(Stream, Read, Compiled),
    Read \== end_of_file,
    (   ( N == Count ; at_end_of_stream(Stream) )
    ->  N-Row = Count-Read
    ;   N-Row = Count-Read
    ;   Next is Count + 1,
        numbered_row_(Stream, Compiled, Next, N, Row)
    ).

%! csv_options(-Compiled, +Options)
%  Compiled stands for the options of csv//2 in calls of csv_read_row/3.
csv_options(csv_options(syntax(Separator, Strip, Plain), Arity, Options), Given) :-
    checked_(Given, Options),
    option(separator(Separator), Options, 0',),
    option(strip(Strip), Options, false),
    option(ignore_quotes(Plain), Options, false),
    option(arity(Arity), Options, _).

%! csv_read_row(+Stream, -Row, +Compiled)
%  Row is the next record of Stream, or end_of_file. Compiled comes from csv_options/2.
csv_read_row(Stream, Row, Compiled) :-
    must_be(nonvar, Compiled),
    ( Compiled = csv_options(Syntax, Arity, Options) -> true ; type_error(csv_options, Compiled) ),
    (   at_end_of_stream(Stream)
    ->  Row = end_of_file
    ;   read_line_to_codes(Stream, Line, Tail),
        record_lines_(Stream, Syntax, Line, Tail, Fields),
        row_(Options, Arity, Fields, Read),
        Row = Read
    ).

% A record goes on in the next line while a quoted field is open, and only a quote can close that.
record_lines_(Stream, Syntax, Codes, Tail, Fields) :-
    (   findall(Found, ( Tail = [], once(fields_(Found, Syntax, Codes, [])) ), [Fields])
    ->  true
    ;   var(Tail),
        lines_to_quote_(Stream, Tail, Rest),
        record_lines_(Stream, Syntax, Codes, Rest, Fields)
    ).

lines_to_quote_(Stream, Codes, Tail) :-
    read_line_to_codes(Stream, Codes, Rest),
    (   ( Rest == [] ; \+ \+ ( Rest = [], memberchk(0'", Codes) ) )
    ->  Tail = Rest
    ;   lines_to_quote_(Stream, Rest, Tail)
    ).

%! csv_read_stream(+Stream, -Rows, +Options)
%  Like csv_read_file/3, for what is left of Stream.
csv_read_stream(Stream, Rows, Options) :- phrase_from_stream(csv(Rows, Options), Stream).

%! csv_write_file(+File, +Rows)
%! csv_write_file(+File, +Rows, +Options)
%  Writes the arguments of each term in Rows to File as a record. Options are separator(Code) and those of open/4.
csv_write_file(File, Rows) :- csv_write_file(File, Rows, []).

csv_write_file(File, Rows, Given) :-
    for_file_(File, Given, Options, OpenOptions),
    setup_call_cleanup(open(File, write, Stream, OpenOptions),
                       csv_write_stream(Stream, Rows, Options),
                       close(Stream)).

%! csv_write_stream(+Stream, +Rows, +Options)
%  Like csv_write_file/3, to Stream.
csv_write_stream(Stream, Rows, Given) :-
    must_be(list, Rows),
    checked_(Given, Options),
    option(separator(Separator), Options, 0',),
    put_rows_(Rows, Separator, Codes, []),
    (   stream_property(Stream, newline(dos))
    ->  setup_call_cleanup(set_stream(Stream, newline(posix)),     % The records end in CR LF already.
                           format(Stream, "~s", [Codes]),
                           set_stream(Stream, newline(dos)))
    ;   format(Stream, "~s", [Codes])
    ).

for_file_(File, Given, Options, OpenOptions) :-
    known_(Known),
    '$split_options'(Given, Known, Own, OpenOptions),
    (   sub_atom(File, _, _, 0, '.tsv')
    ->  append(Own, [separator(0'\t)], Options)
    ;   Options = Own
    ).

checked_(Given, Options) :-
    known_(Known),
    '$check_options'(Given, csv_option, Known, Options).

known_([ separator(nonneg), functor(atom), arity(any), match_arity(bool), strip(bool), convert(bool),
         ignore_quotes(bool), case([preserve, up, down]), skip_header(text) ]).

%! csv(?Rows)//
%! csv(?Rows, +Options)//
%  The codes of Rows as comma-separated values, in either direction. Options
%  are separator(Code), functor(Name), arity(N), match_arity(Bool), strip(Bool),
%  convert(Bool) for numbers, ignore_quotes(Bool), case(up or down) and
%  skip_header(CommentStart).
csv(Rows) --> csv(Rows, []).

csv(Rows, Given) -->
    { csv_options(csv_options(Syntax, Arity, Options), Given) },
    (   { ground(Rows), arg(1, Syntax, Separator) }
    ->  put_rows_(Rows, Separator)
    ;   skip_header_(Options),
        records_(Records, Syntax),
        { maplist(row_(Options, Arity), Records, Rows) }
    ).

skip_header_(Options) -->
    (   { option(skip_header(Start), Options), atom_codes(Start, Codes) },
        ( literal_(Codes), rest_of_line_ ; line_end_ )
    ->  skip_header_(Options)
    ;   []
    ).

literal_(Codes, List, Rest) :- append(Codes, Rest, List).

rest_of_line_ --> ( record_end_ -> [] ; [_], rest_of_line_ ).

records_(Records, Syntax) -->
    (   \+ [_]
    ->  { Records = [] }
    ;   { Records = [Fields|More] },
        fields_(Fields, Syntax),
        records_(More, Syntax)
    ).

fields_([Field|Fields], Syntax) -->
    { Syntax = syntax(Separator, Strip, Plain) },
    padding_(Strip, Separator),
    (   { Plain == false }, `"`
    ->  quoted_(Field),
        padding_(Strip, Separator)
    ;   bare_(Field, Separator, Strip)
    ),
    (   [Separator]
    ->  fields_(Fields, Syntax)
    ;   record_end_
    ->  { Fields = [] }
    ).

quoted_(Codes) -->
    (   `""`
    ->  { Codes = [0'"|More] },
        quoted_(More)
    ;   `"`
    ->  { Codes = [] }
    ;   [Code],
        { Codes = [Code|More] },
        quoted_(More)
    ).

bare_(Codes, Separator, Strip) -->
    (   padding_(Strip, Separator), \+ \+ ( [Separator] ; record_end_ )
    ->  { Codes = [] }
    ;   [Code],
        { Codes = [Code|More] },
        bare_(More, Separator, Strip)
    ).

padding_(Strip, Separator) -->
    (   { Strip == true }, [Code], { Code \== Separator, memberchk(Code, ` \t`) }
    ->  padding_(Strip, Separator)
    ;   []
    ).

record_end_ --> ( line_end_ ; \+ [_] ).

line_end_ --> ( `\r\n` ; `\n` ; `\r` ).

row_(Options, Arity, Fields, Row) :-
    maplist(value_(Options), Fields, Values),
    length(Values, Count),
    (   ( option(match_arity(false), Options) ; Arity = Count )
    ->  option(functor(Name), Options, row),
        Row =.. [Name|Values]
    ;   domain_error(row_arity(Arity), Count)
    ).

value_(Options, Codes, Value) :-
    atom_codes(Atom, Codes),
    (   option(convert(true), Options, true), atom_number(Atom, Number)
    ->  Value = Number
    ;   option(case(down), Options)
    ->  downcase_atom(Atom, Value)
    ;   option(case(up), Options)
    ->  upcase_atom(Atom, Value)
    ;   Value = Atom
    ).

put_rows_([], _) --> [].
put_rows_([Row|Rows], Separator) -->
    { Row =.. [_|Values] },
    put_fields_(Values, Separator),
    `\r\n`,
    put_rows_(Rows, Separator).

put_fields_([], _) --> [].
put_fields_([Value|Values], Separator) -->
    { must_be(atomic, Value), atom_codes(Value, Codes) },
    (   { member(Code, [Separator|`"\r\n`]), memberchk(Code, Codes) }
    ->  `"`, put_quoted_(Codes), `"`
    ;   literal_(Codes)
    ),
    ( { Values == [] } -> [] ; [Separator] ),
    put_fields_(Values, Separator).

put_quoted_([]) --> [].
put_quoted_([Code|Codes]) --> ( { Code == 0'" } -> `""` ; [Code] ), put_quoted_(Codes).
