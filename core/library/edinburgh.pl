% Input and output as older textbooks write it.
:- module(edinburgh,
          [ append/1, display/1, display/2, get/1, get/2, get0/1, get0/2, put/1, put/2,
            reconsult/1, see/1, seeing/1, seen/0, skip/1, skip/2, tell/1, telling/1,
            told/0, unknown/2
          ]).

:- meta_predicate reconsult(:).

% opened_(File, Direction, Stream) holds the files that see/1 and tell/1 have open, and
% outer_(Direction, Stream) the streams to go back to, latest first.
:- dynamic opened_/3, outer_/2.

%! see(+Source)
%  Reads from now on from a file, a stream or `user`. A file that see/1 has open goes on where it was.
see(Source) :- switch_(input, read, Source).

%! seeing(?Stream)
%  Stream is the current input, or `user` if that is the console.
seeing(Stream) :- current_(input, Stream).

%! seen
%  Closes the current input, and goes back to the one before.
seen :- finish_(input).

%! tell(+Sink)
%  Writes from now on to a file, a stream or `user`. A file that tell/1 has open goes on where it was.
tell(Sink) :- switch_(output, write, Sink).

%! append(+File)
%  Like tell/1, but writes after what File already holds.
append(File) :- switch_(output, append, File).

%! telling(?Stream)
%  Stream is the current output, or `user` if that is the console.
telling(Stream) :- current_(output, Stream).

%! told
%  Closes the current output, and goes back to the one before.
told :- finish_(output).

switch_(Direction, Mode, Name) :-
    must_be(nonvar, Name),
    (   ( Name == user ; is_stream(Name) )
    ->  Stream = Name
    ;   opened_(Name, Direction, Open), is_stream(Open)
    ->  Stream = Open
    ;   open(Name, Mode, Stream),
        asserta(opened_(Name, Direction, Stream)),
        current_(Direction, Outer),
        asserta(outer_(Direction, Outer))
    ),
    set_(Direction, Stream).

finish_(Direction) :-
    current_(Direction, Stream),
    (   Stream == user
    ->  true
    ;   retractall(opened_(_, _, Stream)),
        close(Stream),
        (   retract(outer_(Direction, Outer))
        ->  ( is_stream(Outer) -> set_(Direction, Outer) ; true )
        ;   true
        )
    ).

current_(input, Name) :- current_input(Stream), named_(Stream, user_input, Name).
current_(output, Name) :- current_output(Stream), named_(Stream, user_output, Name).

named_(Stream, Console, Name) :-
    (   stream_property(Stream, alias(Console))
    ->  Name = user
    ;   atom(Name)
    ->  once(opened_(Name, _, Stream))
    ;   Name = Stream
    ).

set_(input, Stream) :- set_input(Stream).
set_(output, Stream) :- set_output(Stream).

%! get0(-Code)
%! get0(+Stream, -Code)
%  An old name for get_code.
get0(Code) :- get_code(Code).
get0(Stream, Code) :- get_code(Stream, Code).

%! get(-Code)
%! get(+Stream, -Code)
%  Reads the code of the next character that is not layout, or -1 at the end.
get(Code) :- get(current_input, Code).
get(Stream, Code) :-
    get_code(Stream, Next),
    ( between(0, 32, Next) -> get(Stream, Code) ; Code = Next ).

%! skip(+Char)
%! skip(+Stream, +Char)
%  Reads up to and including the next Char, which may be given as a code.
skip(Char) :- skip(current_input, Char).
skip(Stream, Char) :- code_(Char, Code), skip_(Stream, Code).

skip_(Stream, Code) :-
    get_code(Stream, Next),
    ( ( Next == Code ; Next == -1 ) -> true ; skip_(Stream, Code) ).

%! put(+Char)
%! put(+Stream, +Char)
%  Writes a character, which may be given as a code.
put(Char) :- code_(Char, Code), put_code(Code).
put(Stream, Char) :- code_(Char, Code), put_code(Stream, Code).

code_(Char, Code) :- ( atom(Char) -> char_code(Char, Code) ; Code is Char ).

%! display(+Term)
%! display(+Stream, +Term)
%  Writes Term without operators or list notation, to show its structure.
display(Term) :- display(current_output, Term).
display(Stream, Term) :-
    write_term(Stream, Term, [quoted(true), ignore_ops(true), no_lists(true)]).

%! reconsult(:Files)
%  An old name for consult/1.
reconsult(Files) :- consult(Files).

%! unknown(-Old, +New)
%  Calling an undefined predicate did Old and now does New: trace (an error) or fail.
unknown(Old, New) :-
    ( current_prolog_flag(unknown, fail) -> Old = fail ; Old = trace ),
    ( New == trace -> Value = error ; Value = New ),
    set_prolog_flag(unknown, Value).
