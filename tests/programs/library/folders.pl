% Copying, searching and removing folders, and moving about in a file.
:- use_module(library(filesex)).
:- include('../builtins/show').

:- initialization(( tmp_file(folders, Folder), nb_setval(folder, Folder) )).

% Runs Goal in a new folder with a few files.
inside(Goal) :-
    nb_getval(folder, Folder),
    setup_call_cleanup(
        ( make_directory(Folder), working_directory(Old, Folder), fill ),
        once(Goal),
        ( working_directory(_, Old), delete_directory_and_contents(Folder) )).

fill :-
    make_directory_path('a/b'),
    put_bytes('a/one.pl', [0, 200, 13, 10, 255]),
    put_bytes('a/.hidden', []),
    put_bytes('a/b/two.txt', [104, 195, 169, 108, 111]).

put_bytes(File, Bytes) :- open(File, write, S, [type(binary)]), maplist(put_byte(S), Bytes), close(S).

bytes(File, Bytes) :- read_file_to_codes(File, Bytes, [type(binary)]).

members(Folder, Options, Paths) :- findall(P, directory_member(Folder, P, Options), All), msort(All, Paths).

% Each step gives the new position and the code there.
seeks(File, Options, Steps, Results) :-
    setup_call_cleanup(open(File, read, S, Options), maplist(step(S), Steps, Results), close(S)).

step(S, Offset-From, Position-Code) :- seek(S, Offset, From, Position), get_code(S, Code).

case(tmp_file(a, b)).
case(catch(tmp_file_stream(text, a, _), error(_, _), fail)).
case(inside(( copy_file('a/one.pl', copy), bytes(copy, _) ))).
case(inside(( copy_file('a/one.pl', 'a/b'), members('a/b', [], _) ))).
case(inside(copy_file(missing, copy))).
case(inside(( copy_directory(a, c), members(c, [recursive(true)], _), bytes('c/b/two.txt', _) ))).
case(inside(( ensure_directory(a), ensure_directory(d), members('.', [], _) ))).
case(inside(( delete_directory_contents(a), exists_directory(a), members(a, [], _) ))).
case(inside(( delete_directory_and_contents(a), \+ exists_directory(a) ))).
case(inside(members(a, [recursive(true), extensions([txt])], _))).
case(inside(members(a, [recursive(true), file_type(prolog)], _))).
case(inside(members(a, [file_type(directory)], _))).
case(inside(members(a, [hidden(false), exclude('*.pl')], _))).
case(inside(members(a, [recursive(true), matches('*o*'), exclude_directory(b)], _))).
case(relative_file_name('/a/b/c', '/a/d/e', _)).
case(relative_file_name('/a/b/c', '/a/', _)).
case(relative_file_name(_, '/a/d/e', '../b/c')).
case(inside(seeks('a/one.pl', [type(binary)], [1-bof, 0-current, -1-eof, 0-eof, -4-current, 9-bof], _))).
case(inside(seeks('a/b/two.txt', [encoding(utf8)], [1-bof, 0-current, -5-eof], _))).
case(inside(( put_bytes(f, [239, 187, 191, 97, 13, 10, 98]), seeks(f, [], [0-current, -1-eof, 3-bof], _) ))).
case(inside(seeks('a/one.pl', [], [-1-bof], _))).
case(inside(seeks('a/one.pl', [], [0-middle], _))).
