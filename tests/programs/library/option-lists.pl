% The options of the libraries do what they say, or are errors.
:- include('../builtins/show').

with_file(Bytes, File, Goal) :-
    setup_call_cleanup(tmp_file_stream(File, Out, [encoding(octet), extension(data)]),
                       ( maplist(put_byte(Out), Bytes), close(Out), once(Goal) ),
                       delete_file(File)).

csv_codes(Bytes, Options, Codes) :-
    with_file(Bytes, File, csv_read_file(File, [row(Field)], Options)),
    atom_codes(Field, Codes).

csv_bytes(Codes, Options, Bytes) :-
    atom_codes(Field, Codes),
    with_file([], File, ( csv_write_file(File, [row(Field)], Options), read_file_to_codes(File, Bytes, [type(binary)]) )).

file_codes(Bytes, Options, Codes) :- with_file(Bytes, File, read_file_to_codes(File, Codes, Options)).

file_terms(Bytes, Options, Terms) :- with_file(Bytes, File, read_file_to_terms(File, Terms, Options)).

allows(Mode) :- with_file([], File, access_file(File, Mode)).

tool:opt_type(v, verbose, boolean).
tool:opt_type(d, folder, directory(read)).

case(csv_codes([195, 169], [encoding(iso_latin_1)], _)).
case(csv_bytes([233], [encoding(iso_latin_1)], _)).
case(csv_bytes([97], [encoding(utf8), bom(true)], _)).
case(csv_codes([97], [encoding(utf9)], _)).
case(file_codes([111, 0, 107, 0], [encoding(utf16le)], _)).
case(file_terms([34, 233, 34, 46], [encoding(iso_latin_1), double_quotes(codes)], _)).
case(allows(read)).
case(allows(execute)).
case(allows(eat)).
case(absolute_file_name('/a', _, [file_type(picture)])).
case(absolute_file_name('/a', _, [solutions(some)])).
case(absolute_file_name('/a', _, [file_type(qlf), solutions(all)])).
case(absolute_file_name(/, _, [file_type(regular), access(exist)])).
case((setenv(place, '/b'), absolute_file_name('$place/a', _, [expand(true)]))).
case(dedent_lines("\ta\n    b", _, [tab(8)])).
case(argv_options(tool:['-v', a, '-v'], _, _, [options_after_arguments(false)])).
case(argv_options(tool:['-d', '/no/such/folder'], _, _, [on_error(error)])).
case((debug(topic > user_output), debug(topic, "~w", [hello]), nodebug(topic))).
