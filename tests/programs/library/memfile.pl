% Files in memory, and pairs of streams.
:- use_module(library(memfile)).
:- include('../builtins/show').

% Calls Goal with a new file that holds Text, and gives the file's text afterwards or the kind of error.
with(Text, Goal, Result) :-
    new_memory_file(File),
    insert_memory_file(File, 0, Text),
    catch(( call(Goal, File), memory_file_to_atom(File, Result) ),
          error(permission_error(Action, Type, _), _),
          Result = Action-Type),
    free_memory_file(File).

put(Mode, Offset, File) :-
    open_memory_file(File, Mode, Out),
    ( Offset > 0 -> seek(Out, Offset, bof, _) ; true ),
    write(Out, xy),
    close(Out).

terms(Terms, File) :- open_memory_file(File, read, In), read(In, A), read(In, B), close(In), Terms = [A, B].
sizes(Characters-Bytes, File) :- size_memory_file(File, Characters), size_memory_file(File, Bytes, octet).
twice(File) :- open_memory_file(File, read, _), open_memory_file(File, read, _).
bytes(File) :- open_memory_file(File, write, Out, [encoding(octet)]), maplist(put_byte(Out), [104, 105]), close(Out).
edit(File) :- insert_memory_file(File, 1, f('A')), delete_memory_file(File, 8, 9).
beyond(File) :- insert_memory_file(File, 9, a).
part(Part, File) :- memory_file_substring(File, 1, 2, _, Part).
place(Line, Column, Offset, File) :- memory_file_line_position(File, Line, Column, Offset).

paired(Read, Written) :-
    open_string("a. ", In),
    new_memory_file(File),
    open_memory_file(File, write, Out),
    stream_pair(Pair, In, Out),
    stream_pair(Pair, In1, Out1),
    In1-Out1 == In-Out,
    read(Pair, Read),
    write(Pair, b),
    close(Pair),
    \+ is_stream(In),
    memory_file_to_atom(File, Written).

case(( member(M-O, [write-0, append-0, update-0, update-2, insert-0, insert-1]), with(abc, put(M, O), _) )).
case(with('a. "b". ', terms(_), _)).
case(\+ \+ ( with([0xe9, 0x20ac], sizes(S), _), write(S) )).
case(( member(G, [twice, bytes, edit]), with(abc, G, _) )).
case(with(abc, beyond, _)).
case(with(abcd, part(_), _)).
case(with('ab\ncd', place(_, _, 4), _)).
case(with('ab\ncd', place(2, 1, _), _)).
case(size_memory_file(a, _)).
case(\+ \+ ( atom_to_memory_file(abc, F), memory_file_to_codes(F, C), write(C),
             catch(open_memory_file(F, write, _), error(permission_error(A, _, _), _), write(A)) )).
case(paired(_, _)).
