% Commands for the top level in the manner of a Unix shell.
:- module(shell, [cd/0, cd/1, dirs/0, ls/0, ls/1, mv/2, popd/0, pushd/0, pushd/1, pwd/0, rm/1]).

:- dynamic pushed_/1.

%! cd
%! cd(+Folder)
%  Makes Folder, or the home folder, the working folder.
cd :- getenv('HOME', Home), cd(Home).

cd(Folder) :- path_(Folder, Path), working_directory(_, Path).

% A path may be written without quotes, as in cd(src/lib).
path_(Given, Path) :-
    must_be(ground, Given),
    (   atomic(Given)
    ->  Path = Given
    ;   Given = _/_
    ->  format(atom(Path), "~w", [Given])
    ;   absolute_file_name(Given, Path)
    ).

%! pwd
%  Writes the working folder.
pwd :- working_directory(Folder, Folder), writeln(Folder).

%! pushd
%! pushd(+Folder)
%  Goes to Folder, or to the one that was pushed last, and remembers the working folder for popd/0.
pushd :- popped_(Folder), pushd(Folder).

pushd(Folder) :-
    working_directory(Former, Former),
    cd(Folder),
    asserta(pushed_(Former)).

%! popd
%  Goes back to the folder that pushd/1 has left.
popd :- popped_(Folder), cd(Folder).

popped_(Folder) :- ( retract(pushed_(Folder)) -> true ; existence_error(directory, pushed) ).

%! dirs
%  Writes the working folder and those that pushd/1 has left.
dirs :-
    working_directory(Folder, Folder),
    findall(Each, pushed_(Each), Others),
    atomic_list_concat([Folder|Others], ' ', Line),
    writeln(Line).

%! ls
%! ls(+Pattern)
%  Writes the names in a folder, or those that match Pattern.
ls :- ls('.').

ls(Pattern) :-
    path_(Pattern, Path),
    (   exists_directory(Path)
    ->  directory_files(Path, All),
        exclude([Name]>>sub_atom(Name, 0, _, _, '.'), All, Names),
        Folder = Path
    ;   expand_file_name(Path, Names),
        Folder = '.'
    ),
    msort(Names, Sorted),
    forall(member(Each, Sorted),
           ( directory_file_path(Folder, Each, Full),
             ( exists_directory(Full) -> format("~w/~n", [Each]) ; writeln(Each) ) )).

%! mv(+From, +To)
%  Renames a file, or moves it into the folder To.
mv(From, To) :-
    maplist(path_, [From, To], [Source, Given]),
    (   exists_directory(Given)
    ->  file_base_name(Source, Name),
        directory_file_path(Given, Name, Target)
    ;   Target = Given
    ),
    rename_file(Source, Target).

%! rm(+File)
%  Deletes File.
rm(File) :- path_(File, Path), delete_file(Path).
