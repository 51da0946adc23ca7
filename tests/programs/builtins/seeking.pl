% The position after a seek is the one that reading up to there gives, whatever the order of the seeks.
:- include(show).

written(File, Encoding, Line) :-
    tmp_file(seeking, File),
    setup_call_cleanup(open(File, write, Out, [encoding(Encoding)]),
                       forall(between(1, 400, N), format(Out, Line, [N])),
                       close(Out)).

positions(In, [Position-Char|More]) :-
    stream_property(In, position(Position)),
    get_char(In, Char),
    ( Char == end_of_file -> More = [] ; positions(In, More) ).

counts_agree(Encoding, Line) :-
    written(File, Encoding, Line),
    open(File, read, In, [encoding(Encoding)]),
    positions(In, List),
    Table =.. [positions|List],
    functor(Table, _, Count),
    forall(between(1, 300, Step),
           (   Index is Step * 7919 mod Count + 1,
               arg(Index, Table, Position-Char),
               stream_position_data(byte_count, Position, Offset),
               seek(In, Offset, bof, _),
               stream_property(In, position(Position)),
               get_char(In, Char)
           )),
    close(In),
    delete_file(File).

% The terms of a file that is longer than the reader looks ahead.
last_term(Encoding, Newline, Line, Last-Lines) :-
    written(File, Encoding, Line),
    open(File, read, In, [encoding(Encoding), newline(Newline)]),
    forall(between(1, 399, N), read(In, row(N, _))),
    read(In, Last),
    line_count(In, Lines),
    close(In),
    delete_file(File).

sees_change(Chars) :-
    written(File, utf8, "~d\n"),
    open(File, read, In),
    get_char(In, Old),
    open(File, update, Out), write(Out, x), close(Out),
    seek(In, 0, bof, _),
    get_char(In, New),
    close(In),
    delete_file(File),
    Chars = [Old, New].

case(counts_agree(utf8, "row\t~d, with some words\n")).
case(counts_agree(utf8, "~d \x3b1\\x3b2\ caf\xe9\\r\n")).
case(counts_agree(iso_latin_1, "~d caf\xe9\ au lait ")).
case(counts_agree(utf16le, "row ~d\n")).
case(last_term(utf8, posix, "row(~d, '\x3b1\\x3b2\\x3b3\\x1f600\').\n", _)).
case(last_term(utf8, dos, "row(~d,\r\n\"a\r\nb\").\r\n", _)).
case(last_term(iso_latin_1, posix, "row(~d, '\xc3\\xa9\').\n", _)).
case(last_term(utf16le, posix, "row(~d, a).\n", _)).
case(sees_change(_)).
