% Aliases for folders, as in data(cities), and the hooks of `user` that define them.
:- module(search_paths, [expand_file_search_path/2]).

%! file_search_path(?Alias, ?Folder)
%  A hook of `user`, to which a program adds: Alias(Name) may mean Name in Folder, which may itself
%  have an alias.

%! library_directory(?Folder)
%  A hook of `user`, to which a program adds: library(Name) is looked for in Folder first.

%! prolog_file_type(?Extension, ?Type)
%  A hook of `user`, to which a program adds: files of Type, such as prolog, may have this extension.
:- dynamic user:file_search_path/2, user:library_directory/1, user:prolog_file_type/2.

user:file_search_path(library, Folder) :- user:library_directory(Folder).
% This clause marks the place of the embedded libraries in the order of the search.
user:file_search_path(library, swi(library)).
user:file_search_path(Alias, Folder) :- standard_folder(Alias, Folder).

user:prolog_file_type(pl, prolog).
user:prolog_file_type(prolog, prolog).
user:prolog_file_type(qlf, qlf).
user:prolog_file_type(so, executable).

standard_folder(library, Folder) :-
    '$library_folders'(Folders),
    member(Folder, Folders).
standard_folder(Alias, Folder) :-
    Alias \== library,
    '$project_aliases'(Pairs),
    member(Alias-Folder, Pairs),
    Alias \== library.
standard_folder(path, Folder) :-
    variable('PATH', Value),
    current_prolog_flag(path_sep, Separator),
    atomic_list_concat(Folders, Separator, Value),
    member(Folder, Folders).
standard_folder(user_app_data, Folder) :- personal_folder('XDG_DATA_HOME', '.local/share', Folder).
standard_folder(user_app_config, Folder) :- personal_folder('XDG_CONFIG_HOME', '.config', Folder).
standard_folder(app_data, user_app_data('.')).
standard_folder(app_config, user_app_config('.')).
standard_folder(pack, app_data(pack)).

personal_folder(Variable, Default, Folder) :-
    (   variable(Variable, Base)
    ->  true
    ;   variable('HOME', Home),
        directory_file_path(Home, Default, Base)
    ),
    directory_file_path(Base, 'swi-prolog', Folder).

% A sandbox hides the environment, and then these aliases stand for no folder.
variable(Name, Value) :- catch(getenv(Name, Value), error(permission_error(_, _, _), _), fail).

%! expand_file_search_path(+Spec, -Path)
%  Path is a file name that Spec, such as data(maps/europe), may mean. The file need not exist.
expand_file_search_path(Spec, Path) :- expand(Spec, Spec, 0, Path).

expand(Spec, Whole, Depth, Path) :-
    (   compound(Spec), compound_name_arguments(Spec, Alias, [Inner])
    ->  ( Depth < 16 -> Deeper is Depth + 1 ; throw(error(loop_error(Whole), _)) ),
        segments(Inner, Name),
        user:file_search_path(Alias, Place),
        expand(Place, Whole, Deeper, Folder),
        joined(Folder, Name, Path)
    ;   segments(Spec, Path)
    ).

segments(Spec, Path) :-
    must_be(nonvar, Spec),
    (   atomic(Spec)
    ->  atom_concat(Spec, '', Path)
    ;   Spec = Front/Last,
        segments(Front, Folder),
        segments(Last, Name),
        atomic_list_concat([Folder, Name], /, Path)
    ).

joined(Folder, Name, Path) :-
    (   Name == '.' -> Path = Folder
    ;   atom_concat(_, /, Folder) -> atom_concat(Folder, Name, Path)
    ;   atomic_list_concat([Folder, Name], /, Path)
    ).
