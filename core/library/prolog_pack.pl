% Packs that lie on this machine. A pack is a folder with a file pack.pl and its libraries in prolog/.
:- module(prolog_pack,
          [attach_packs/0, attach_packs/1, attach_packs/2, pack_attach/2, pack_property/2]).

:- dynamic attached/2.

%! attach_packs
%! attach_packs(+Folder)
%! attach_packs(+Folder, +Options)
%  Attaches each pack in Folder, or in the folders of the alias pack. With replace(true), the packs
%  that were attached before are dropped. The other options are those of pack_attach/2.
attach_packs :-
    forall(absolute_file_name(pack(.), Folder, [file_type(directory), solutions(all), file_errors(fail)]),
           attach_all(Folder, [duplicate(keep)])).

attach_packs(Folder) :- attach_packs(Folder, []).

attach_packs(Spec, Given) :-
    checked(Given, Options),
    ( option(replace(true), Options) -> forall(attached(Pack, _), detach(Pack)) ; true ),
    (   absolute_file_name(Spec, Folder, [file_type(directory), file_errors(fail)])
    ->  attach_all(Folder, Options),
        ( user:file_search_path(pack, Folder) -> true ; assertz(user:file_search_path(pack, Folder)) )
    ;   true
    ).

attach_all(Parent, Options) :-
    directory_files(Parent, Names),
    forall(( member(Name, Names),
             \+ sub_atom(Name, 0, _, _, '.'),
             directory_file_path(Parent, Name, Folder),
             is_pack(Folder)
           ),
           attach(Folder, Options)).

%! pack_attach(+Folder, +Options)
%  Lets library(Name) find the libraries of the pack in Folder. The options are search(first or last),
%  and duplicate(warning, keep or replace) for a pack whose name is attached already.
pack_attach(Spec, Given) :-
    checked(Given, Options),
    (   absolute_file_name(Spec, Folder, [file_type(directory), file_errors(fail)]),
        is_pack(Folder)
    ->  attach(Folder, Options)
    ;   domain_error(pack, Spec)
    ).

checked(Given, Options) :-
    '$check_options'(Given, pack_option,
                     [duplicate([warning, keep, replace]), search([first, last]), replace(bool)], Options).

is_pack(Folder) :- directory_file_path(Folder, 'pack.pl', File), exists_file(File).

attach(Given, Options) :-
    file_base_name(Given, Pack),
    file_directory_name(Given, Parent),
    directory_file_path(Parent, Pack, Folder),
    option(duplicate(Action), Options, warning),
    (   attached(Pack, Earlier),
        ( Earlier == Folder ; Action \== replace )
    ->  (   Earlier \== Folder, Action == warning
        ->  print_message(warning, format("the pack ~w is attached from ~w, so ~w is left out",
                                          [Pack, Earlier, Folder]))
        ;   true
        )
    ;   detach(Pack),
        assertz(attached(Pack, Folder)),
        search_path(Folder, Clause),
        ( option(search(first), Options) -> asserta(Clause) ; assertz(Clause) )
    ).

detach(Pack) :-
    forall(retract(attached(Pack, Folder)), ( search_path(Folder, Clause), ignore(retract(Clause)) )).

search_path(Folder, user:file_search_path(library, Libraries)) :-
    directory_file_path(Folder, prolog, Libraries).

%! pack_property(?Pack, ?Property)
%  An attached Pack has a directory(Folder), each library(Name), and what its pack.pl says, such as
%  version(Version) or title(Title).
pack_property(Pack, Property) :-
    findall(Pack-Property, ( attached(Pack, Folder), property(Property, Folder) ), Pairs),
    member(Pack-Property, Pairs).

property(directory(Folder), Folder).
property(Property, Folder) :-
    \+ subsumes_term(directory(_), Property),
    directory_file_path(Folder, 'pack.pl', File),
    read_file_to_terms(File, Terms, []),
    member(Property, Terms),
    Property \= name(_).
property(library(Name), Folder) :-
    directory_file_path(Folder, prolog, Libraries),
    exists_directory(Libraries),
    directory_member(Libraries, File, [recursive(true), extensions([pl])]),
    directory_file_path(Libraries, Relative, File),
    file_name_extension(Name, _, Relative).
