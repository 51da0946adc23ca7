% What the options of open/4 and set_stream/2 do to the bytes of a file.
:- include(show).

% The bytes that Action leaves in a new file.
written(Options, Action, Bytes) :- changed([], write, Options, Action, Bytes).

changed(Old, Mode, Options, Action, Bytes) :-
    with_file(Old, File, ( opened(File, Mode, Options, Action), read_file_to_codes(File, Bytes, [type(binary)]) )).

reading(Bytes, Options, Action) :- with_file(Bytes, File, opened(File, read, Options, Action)).

with_file(Bytes, File, Goal) :-
    tmp_file(options, File),
    setup_call_cleanup(opened(File, write, [type(binary)], bytes(Bytes)), once(Goal), delete_file(File)).

opened(File, Mode, Options, Action) :-
    setup_call_cleanup(open(File, Mode, Stream, Options), act(Action, Stream), close(Stream)).

act((First, Second), S) :- act(First, S), act(Second, S).
act(bytes(Bytes), S) :- maplist(put_byte(S), Bytes).
act(put(Codes), S) :- format(S, "~s", [Codes]).
act(lacks(Code, Words), S) :- catch(put_char(S, Code), error(io_error(write, _), context(_, Words)), true).
act(quoted(Term), S) :- writeq(S, Term).
act(clause(Term), S) :- portray_clause(S, Term).
act(set(Property), S) :- set_stream(S, Property).
act(has(Property), S) :- stream_property(S, Property).
act(code(Code), S) :- get_code(S, Code).
act(byte(Byte), S) :- get_byte(S, Byte).
act(term(Term), S) :- read(S, Term).
act(rest(Codes), S) :- read_stream_to_codes(S, Codes).
act(seek(Offset, From), S) :- seek(S, Offset, From, _).
act(again(Action), S) :- stream_property(S, position(P)), \+ \+ act(Action, S), set_stream_position(S, P).
act(at(Bytes, Line), S) :- byte_count(S, Bytes), line_count(S, Line).
act(size(Size), S) :- stream_property(S, file_name(File)), size_file(File, Size).
act(grow(Codes), S) :- stream_property(S, file_name(File)), opened(File, append, [], put(Codes)).

by_default(Encoding, Goal) :-
    current_prolog_flag(encoding, Old),
    setup_call_cleanup(set_prolog_flag(encoding, Encoding), Goal, set_prolog_flag(encoding, Old)).

case(written([encoding(utf16le)], put([97, 0x1D11E]), _)).
case(written([encoding(unicode_be), bom(true)], put([97]), _)).
case(written([encoding(utf8), bom(true)], put([233]), _)).
case(written([encoding(iso_latin_1)], (put([233]), lacks(0x20AC, _)), _)).
case(written([encoding(ascii)], lacks(233, _), _)).
case(written([encoding(ascii)], (set(representation_errors(xml)), put([233])), _)).
case(written([encoding(ascii)], (set(representation_errors(prolog)), put([233])), _)).
case(written([encoding(utf16le), newline(dos)], (put([97, 10]), at(_, _)), _)).
case(written([encoding(utf8)], (put([233]), set(encoding(iso_latin_1)), put([233])), _)).
case(written([encoding(utf9)], put([]), _)).
case(written([type(binary), encoding(utf8)], put([]), _)).
case(written([buffer(full)], (put([97, 10]), size(_)), _)).
case(written([buffer(line)], (put([97]), size(_), put([10]), size(_)), _)).
case(written([buffer(false)], (put([97]), size(_)), _)).
case(written([], (set(buffer(line)), put([97, 10]), size(_), has(buffer(_))), _)).
case(written([buffer(some)], put([]), _)).
case(written([], (put([97, 98, 99]), seek(1, bof), put([120]), seek(0, eof), put([121])), _)).
case(written([], set(colour(red)), _)).
case(changed([97, 98], update, [], put([120]), _)).
case(changed([97], append, [bom(true)], put([98]), _)).
case(by_default(iso_latin_1, written([], put([233]), _))).
case(by_default(iso_latin_1, reading([195, 169], [], rest(_)))).
case(reading([111, 0, 107, 0], [encoding(utf16le)], rest(_))).
case(reading([255, 254, 97, 0], [], (has(encoding(_)), has(bom(_)), rest(_)))).
case(reading([239, 187, 191, 97], [bom(false)], rest(_))).
case(reading([239, 187, 191, 97], [encoding(iso_latin_1)], rest(_))).
case(reading([254, 255, 0, 97], [bom(false)], (set(encoding(bom)), rest(_)))).
case(reading([195, 169, 233, 195, 169], [encoding(utf8)], rest(_))).
case(reading([195, 169, 195, 169], [encoding(utf8)], (code(_), set(encoding(octet)), rest(_)))).
case(reading([97, 46, 32, 195, 169], [], (term(_), set(type(binary)), byte(_), byte(_)))).
case(reading([97, 13, 10], [newline(dos)], rest(_))).
case(reading([97, 13, 10], [newline(detect)], (rest(_), has(newline(_))))).
case(reading([97, 13, 10], [newline(posix)], rest(_))).
case(reading([97, 0, 10, 0, 98, 0], [encoding(utf16le)], (code(_), code(_), again(code(_)), at(_, _), rest(_)))).
case(reading([97], [eof_action(reset)], (rest(_), grow([98]), rest(_)))).
case(reading([97], [], (has(end_of_stream(_)), code(_), code(_), has(end_of_stream(_))))).
case(written([encoding(ascii)], quoted(f('é', "λ", λ)), _)).
case(written([encoding(iso_latin_1)], clause(f(é, λ)), _)).
