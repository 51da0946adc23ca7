% Files are found through file_search_path/2, prolog_file_type/2 and packs.
:- multifile user:file_search_path/2, user:prolog_file_type/2.

:- dynamic root/1.
:- prolog_load_context(directory, Folder), assertz(root(Folder)).

user:file_search_path(parts, Folder) :- root(Root), atom_concat(Root, '/parts', Folder).
user:file_search_path(deep, parts(nowhere)).
user:file_search_path(deep, parts(deep)).
user:file_search_path(circle, circle(on)).
user:prolog_file_type(rules, prolog).

:- use_module(deep(shapes), [side_count/2 as sides]).
:- ensure_loaded(parts(deep/advice)).
:- include(deep(included)).
:- load_files([absent, deep(absent)], [if(exists)]).
:- autoload(absent, [never_called/0]).

main :-
    show(sides(square, _)), show(rule_of(_)), show(included(_)),
    show(exists_source(deep(shapes))), show(exists_source(deep(circles))),
    show(consult(deep(circles))), show(consult(no_alias(shapes))), show(expand_file_search_path(circle(x), _)),
    paths(deep(shapes), []),
    paths(deep(shapes), [solutions(all), extensions([txt, '.pl'])]),
    paths(deep(shapes), [solutions(all), file_type(prolog), access(read)]),
    paths(deep(advice), [file_type(source), access(exist)]),
    paths(deep(.), [solutions(all), file_type(directory)]),
    paths(deep(circles), [access(read), file_errors(fail)]),
    paths(shapes, [relative_to('parts/deep/absent.pl')]),
    show(read_file_to_terms(deep('included.pl'), _, [])),
    show(exists_source(library(greeter))),
    attach_packs('parts/packs'),
    use_module(library(greeter)),
    show(greeting(_)), show(pack_property(_, version('1.2.0'))),
    pack_property(greeter, directory(Pack)), relative(Pack, Shown), writeln(Shown),
    paths(library(greeter/words), [file_type(prolog), access(read)]),
    show(pack_attach('parts/absent', [])),
    absolute_file_name(parts(deep), Deep), asserta(user:library_directory(Deep)),
    show(exists_source(library(included))).

show(Goal) :-
    catch(( Goal -> Shown = Goal ; Shown = failed(Goal) ), error(Shown, _), true),
    writeq(Shown), nl.

paths(Spec, Options) :-
    findall(Path, ( absolute_file_name(Spec, Whole, Options), relative(Whole, Path) ), Paths),
    writeq(Spec-Paths), nl.

relative(Whole, Path) :- root(Root), atom_concat(Root, Path, Whole).
