% Files that exist only in memory.
:- module(memfile,
          [ atom_to_memory_file/2, delete_memory_file/3, free_memory_file/1, insert_memory_file/3,
            memory_file_line_position/4, memory_file_substring/5, memory_file_to_atom/2, memory_file_to_atom/3,
            memory_file_to_codes/2, memory_file_to_codes/3, memory_file_to_string/2, memory_file_to_string/3,
            new_memory_file/1, open_memory_file/3, open_memory_file/4, size_memory_file/2, size_memory_file/3
          ]).

%! new_memory_file(-File)
%  File is a new, empty file in memory, which lasts until it is freed.
new_memory_file(File) :- '$new_memory_file'("", utf8, false, File).

%! atom_to_memory_file(+Text, -File)
%  File is a new file in memory that holds Text, and can only be read.
atom_to_memory_file(Text, File) :-
    catch('$new_memory_file'(Text, iso_latin_1, true, File),
          error(representation_error(_), _),
          '$new_memory_file'(Text, utf8, true, File)).

%! free_memory_file(+File)
%  Gives up a file in memory, and closes its stream.
free_memory_file(File) :- '$free_memory_file'(File).

%! open_memory_file(+File, +Mode, -Stream)
%! open_memory_file(+File, +Mode, -Stream, +Options)
%  Opens a file in memory to read, write, append, update or insert. The options are encoding(Name) and
%  free_on_close(true).
open_memory_file(File, Mode, Stream) :- open_memory_file(File, Mode, Stream, []).
open_memory_file(File, Mode, Stream, Given) :-
    '$check_options'(Given, memory_file_option, [encoding(atom), free_on_close(bool)], Options),
    option(encoding(Encoding), Options, _),
    option(free_on_close(Frees), Options, false),
    '$open_memory_file'(File, Mode, Encoding, Frees, Stream).

%! size_memory_file(+File, -Size)
%! size_memory_file(+File, -Size, +Encoding)
%  A closed file in memory has so many characters, in its own encoding or the given one.
size_memory_file(File, Size) :- size_memory_file(File, Size, _).
size_memory_file(File, Size, Encoding) :- '$memory_file_text'(File, size, Encoding, Text), string_length(Text, Size).

%! memory_file_to_string(+File, -String)
%! memory_file_to_string(+File, -String, +Encoding)
%  String is the text of a closed file in memory, in its own encoding or the given one.
memory_file_to_string(File, String) :- memory_file_to_string(File, String, _).
memory_file_to_string(File, String, Encoding) :- '$memory_file_text'(File, to_atom, Encoding, String).

%! memory_file_to_atom(+File, -Atom)
%! memory_file_to_atom(+File, -Atom, +Encoding)
%  Like memory_file_to_string/2, for an atom.
memory_file_to_atom(File, Atom) :- memory_file_to_atom(File, Atom, _).
memory_file_to_atom(File, Atom, Encoding) :- memory_file_to_string(File, Text, Encoding), atom_string(Atom, Text).

%! memory_file_to_codes(+File, -Codes)
%! memory_file_to_codes(+File, -Codes, +Encoding)
%  Like memory_file_to_string/2, for a list of codes.
memory_file_to_codes(File, Codes) :- memory_file_to_codes(File, Codes, _).
memory_file_to_codes(File, Codes, Encoding) :- memory_file_to_string(File, Text, Encoding), string_codes(Text, Codes).

%! insert_memory_file(+File, +Offset, +Data)
%  Inserts Data after Offset characters. A term that is no text is written with writeq/1.
insert_memory_file(File, Offset, Data) :-
    split_(File, Offset, Before, After),
    ( is_of_type(text, Data) -> text_to_string(Data, Middle) ; format(string(Middle), "~q", [Data]) ),
    atomics_to_string([Before, Middle, After], Text),
    '$set_memory_file_text'(File, Text).

%! delete_memory_file(+File, +Offset, +Length)
%  Removes up to Length characters after the first Offset.
delete_memory_file(File, Offset, Length) :-
    must_be(nonneg, Length),
    split_(File, Offset, Before, Rest),
    ( sub_string(Rest, Length, _, 0, After) -> true ; After = "" ),
    string_concat(Before, After, Text),
    '$set_memory_file_text'(File, Text).

split_(File, Offset, Before, After) :-
    '$memory_file_text'(File, modify, _, Text),
    must_be(nonneg, Offset),
    ( sub_string(Text, 0, Offset, _, Before) -> sub_string(Text, Offset, _, 0, After) ; domain_error(offset, Offset) ).

%! memory_file_substring(+File, ?Before, ?Length, ?After, ?String)
%  Like sub_string/5, for the text of a file in memory.
memory_file_substring(File, Before, Length, After, String) :-
    '$memory_file_text'(File, access, _, Text),
    sub_string(Text, Before, Length, After, String).

%! memory_file_line_position(+File, ?Line, ?Column, ?Offset)
%  The place after Offset characters is in this Line, counting from 1, after Column of its characters.
memory_file_line_position(File, Line, Column, Offset) :-
    '$memory_file_text'(File, access, _, Text),
    (   nonvar(Offset)
    ->  sub_string(Text, 0, Offset, _, Before),
        split_string(Before, "\n", "", Lines),
        length(Lines, Line),
        last(Lines, Last),
        string_length(Last, Column)
    ;   must_be(positive_integer, Line),
        must_be(nonneg, Column),
        split_string(Text, "\n", "", Lines),
        Count is Line - 1,
        length(Earlier, Count),
        append(Earlier, [Own|_], Lines),
        string_length(Own, Length),
        Column =< Length,
        foldl(add_line_, Earlier, Column, Offset)
    ).

add_line_(Line, Offset0, Offset) :- string_length(Line, Length), Offset is Offset0 + Length + 1.
