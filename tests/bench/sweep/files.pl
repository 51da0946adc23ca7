:- include('../sweep').

case(put_char, 50000, N) :- writing(F, S, forall(between(1, N, _), put_char(S, a))).
case(put_byte, 50000, N) :- tmp_file(b, F), open(F, write, S, [type(binary)]), forall(between(1, N, _), put_byte(S, 7)), close(S).
case(write_atomic, 20000, N) :- writing(F, S, forall(between(1, N, I), ( write(S, I), write(S, ' '), write(S, word), nl(S) ))).
case(writeq, 5000, N) :- writing(F, S, forall(between(1, N, I), writeq(S, f(I, [a, 'B', "c"], X + Y * 2)))).
case(format, 10000, N) :- writing(F, S, forall(between(1, N, I), format(S, "Item ~d is called ~w.~n", [I, name]))).
case(portray_clause, 200, N) :- writing(F, S, forall(between(1, N, I), portray_clause(S, ( p(X, I) :- q(X, Y), ( Y > 0 -> r ; s ) )))).
case(portray_facts, 500, N) :- writing(F, S, forall(between(1, N, I), portray_clause(S, p(I, a, [b, c])))).
case(listing, 500, N) :- forall(between(1, N, I), assertz(d(I, a))), with_output_to(string(_), listing(d/2)).
case(get_char, 2000, N) :- lines(N, F), reading(F, S, ( repeat, get_char(S, end_of_file) )).
case(peek_and_get_code, 2000, N) :- lines(N, F), reading(F, S, ( repeat, peek_code(S, _), get_code(S, -1) )).
case(get_byte, 2000, N) :- lines(N, F), open(F, read, S, [type(binary)]), once(( repeat, get_byte(S, -1) )), close(S).
case(lines_to_strings, 5000, N) :- lines(N, F), reading(F, S, ( repeat, read_line_to_string(S, L), L == end_of_file )).
case(lines_to_codes, 5000, N) :- lines(N, F), reading(F, S, ( repeat, read_line_to_codes(S, L), L == end_of_file )).
case(whole_file, 5000, N) :- lines(N, F), read_file_to_string(F, S, []), split_string(S, "\n", "", _).
case(whole_file_to_codes, 3000, N) :- lines(N, F), read_file_to_codes(F, _, []).
case(read_terms, 3000, N) :- lines(N, F), reading(F, S, ( repeat, read(S, T), T == end_of_file )).
case(consult_facts, 1000, N) :- lines(N, F), consult(F), unload_file(F).
case(phrase_from_file, 1000, N) :- lines(N, F), phrase_from_file(anything, F).
case(open_and_close, 500, N) :- lines(1, F), forall(between(1, N, _), reading(F, _, true)).
case(seek_and_count, 1000, N) :- lines(N, F), reading(F, S, forall(between(1, N, I), ( P is I * 7919 mod (20 * N), seek(S, P, bof, _), get_code(S, _), stream_property(S, position(_)) ))).
case(return_to_position, 1000, N) :- lines(1000, F), reading(F, S, ( stream_property(S, position(P)), forall(between(1, N, _), ( set_stream_position(S, P), read_line_to_string(S, _) )) )).
case(stream_position, 5000, N) :- lines(10, F), reading(F, S, forall(between(1, N, _), stream_property(S, position(_)))).
case(exists_file, 2000, N) :- lines(1, F), forall(between(1, N, _), ( exists_file(F), file_base_name(F, _), file_name_extension(_, _, F) )).
case(open_string, 2000, N) :- forall(between(1, N, _), ( open_string("a. b.", S), read(S, _), close(S) )).

writing(File, Stream, Goal) :- tmp_file(sweep, File), open(File, write, Stream), Goal, close(Stream).
reading(File, Stream, Goal) :- open(File, read, Stream), once(Goal), close(Stream).
lines(N, File) :-
    with_output_to(string(Block), forall(between(1, 10, I), format("row(~d, some_name, [a, b]).~n", [I]))),
    Blocks is N // 10,
    writing(File, S, forall(between(1, Blocks, _), write(S, Block))).
anything --> [_], !, anything.
anything --> [].
