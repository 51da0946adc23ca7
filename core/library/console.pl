% Talking to the user, and more about streams.
:- module(console,
          [ ansi_format/3, ansi_hyperlink/2, ansi_hyperlink/3, copy_stream_data/2,
            copy_stream_data/3, current_stream/3, get_single_char/1, prompt/2, prompt1/1,
            read_clause/3, stream_position_data/3, tty_get_capability/3, tty_size/2,
            with_tty_raw/1
          ]).

:- meta_predicate with_tty_raw(0).

:- dynamic prompt_/1.

%! get_single_char(-Code)
%  Reads a line from the user. Code is that of its first character other than a blank, or -1 at the end.
get_single_char(Code) :-
    get_code(user_input, Next),
    (   ( Next == 0'\s ; Next == 0'\t )
    ->  get_single_char(Code)
    ;   ( Next == 0'\n ; Next == -1 )
    ->  Code = Next
    ;   skip(user_input, 0'\n),
        Code = Next
    ).

%! prompt(-Old, +New)
%  Notes a prompt for reading from the user. It is never shown: write your own.
prompt(Old, New) :-
    ( prompt_(Own) -> Old = Own ; Old = '|: ' ),
    must_be(atomic, New),
    retractall(prompt_(_)),
    assertz(prompt_(New)).

%! prompt1(+Prompt)
%  Does nothing, because no prompt is ever shown.
prompt1(_).

%! ansi_format(+Attributes, +Format, +Arguments)
%  Like format/2. The colours and other attributes are left out.
ansi_format(_, Format, Arguments) :- format(Format, Arguments).

%! copy_stream_data(+From, +To)
%! copy_stream_data(+From, +To, +Length)
%  Writes what is left of From to To, or at most Length characters of it.
copy_stream_data(From, To) :- copy_stream_data(From, To, _).
copy_stream_data(From, To, Length) :- read_string(From, Length, Text), write(To, Text).

%! read_clause(+Stream, -Term, +Options)
%  Like read_term/3, but a syntax error is reported and the next clause is read.
read_clause(Stream, Term, Options) :- read_term(Stream, Term, [syntax_errors(dec10)|Options]).

%! current_stream(?File, ?Mode, ?Stream)
%  Stream has File open to read, write or append.
current_stream(File, Mode, Stream) :-
    stream_property(Stream, file_name(File)),
    stream_property(Stream, mode(Mode)).

%! stream_position_data(?Field, +Position, -Value)
%  A stream's Position has this char_count, line_count, line_position or byte_count.
stream_position_data(char_count, Position, Value) :- arg(1, Position, Value).
stream_position_data(line_count, Position, Value) :- arg(2, Position, Value).
stream_position_data(line_position, Position, Value) :- arg(3, Position, Value).
stream_position_data(byte_count, Position, Value) :- arg(4, Position, Value).

%! ansi_hyperlink(+Stream, +Place)
%! ansi_hyperlink(+Stream, +Place, +Label)
%  Writes Label, or else Place, as plain text.
ansi_hyperlink(Stream, Place) :- write(Stream, Place).
ansi_hyperlink(Stream, _, Label) :- write(Stream, Label).

%! tty_size(-Rows, -Columns)
%  Raises a system_error, as it does in SWI-Prolog where there is no terminal to measure.
tty_size(_, _) :- throw(error(system_error, context(system:tty_size/2, 'the size of the terminal is not known'))).

%! tty_get_capability(+Name, +Type, -Value)
%  Raises a system_error, as it does in SWI-Prolog where the kind of terminal is not known.
tty_get_capability(_, _, _) :-
    throw(error(system_error, context(system:tty_get_capability/3, 'the kind of terminal is not known'))).

%! with_tty_raw(:Goal)
%  Runs Goal once. Input still arrives a line at a time.
with_tty_raw(Goal) :- once(Goal).
