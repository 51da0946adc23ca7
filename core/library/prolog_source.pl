% Reading a Prolog file without loading it. Each file is read in a module of its own, which gets the
% operators that the file declares and imports.
:- module(prolog_source,
          [ directory_source_files/3, path_segments_atom/2, prolog_canonical_source/2,
            prolog_close_source/1, prolog_open_source/2, prolog_read_source_term/4,
            read_source_term_at_location/3, source_exports/2
          ]).

% With these an editor gives the text of a source that is not a file.
:- multifile prolog:xref_close_source/2, prolog:xref_open_source/2, prolog:xref_source_identifier/2.

:- dynamic open_source_/3.

%! prolog_canonical_source(+Spec, -Source)
%  Source is the absolute name of the Prolog file that Spec names.
prolog_canonical_source(Spec, Source) :-
    (   var(Spec)
    ->  Source = Spec
    ;   prolog:xref_source_identifier(Spec, Own)
    ->  Source = Own
    ;   absolute_file_name(Spec, Path, [file_type(prolog), access(read), file_errors(fail)])
    ->  Source = Path
    ;   atom(Spec),
        Source = Spec
    ).

%! prolog_open_source(+Source, -Stream)
%  Opens Source for prolog_read_source_term/4.
prolog_open_source(Source, Stream) :-
    ( prolog:xref_open_source(Source, Stream) -> true ; open(Source, read, Stream) ),
    ( peek_string(Stream, 2, "#!") -> skip(Stream, 0'\n) ; true ),
    once(( between(1, inf, N), atom_concat('source reader ', N, Module), \+ open_source_(_, _, Module) )),
    asserta(open_source_(Stream, Source, Module)).

%! prolog_close_source(+Stream)
%  Closes a stream of prolog_open_source/2, and forgets its operators.
prolog_close_source(Stream) :-
    (   retract(open_source_(Stream, Source, Module))
    ->  '$reset_syntax'(Module),
        ( prolog:xref_close_source(Source, Stream) -> true ; close(Stream) )
    ;   close(Stream)
    ).

%! prolog_read_source_term(+Stream, -Term, -Expanded, +Options)
%  Reads Term with the options of read_term/3, and with the operators that earlier terms have declared
%  or imported. Expanded is what expand_term/2 makes of it, unless it is a directive.
prolog_read_source_term(Stream, Term, Expanded, Options) :-
    ( open_source_(Stream, Source, Module) -> true ; Source-Module = '.'-user ),
    append(Options, [module(Module), syntax_errors(dec10)], All),
    read_term(Stream, Term, All),
    (   nonvar(Term), Term = (:- Directive)
    ->  Expanded = Term,
        forall(( Module \== user, declared_operator_(Directive, Source, op(Priority, Type, Given)) ),
               ( strip_module(Given, _, Names), catch(op(Priority, Type, Module:Names), error(_, _), true) ))
    ;   Term == end_of_file
    ->  Expanded = Term
    ;   expand_term(Term, Expanded)
    ).

declared_operator_(Directive, Source, Operator) :-
    nonvar(Directive),
    (   Directive = (First, Rest)
    ->  ( declared_operator_(First, Source, Operator) ; declared_operator_(Rest, Source, Operator) )
    ;   Directive = op(_, _, _)
    ->  Operator = Directive
    ;   Directive = module(_, Exports)
    ->  is_list(Exports),
        member(Operator, Exports)
    ;   Directive =.. [Name, Specs|Lists],
        memberchk(Name, [use_module, ensure_loaded, reexport]),
        ( is_list(Specs) -> member(Spec, Specs) ; Spec = Specs ),
        interface_(Spec, Source, _, _, Exports),
        member(Operator, Exports),
        \+ ( Lists = [Imports], is_list(Imports), \+ memberchk(Operator, Imports) )
    ),
    subsumes_term(op(_, _, _), Operator).

% Path is library(Name) for a library that is part of the engine.
interface_(Spec, From, Path, Module, Exports) :-
    ground(Spec),
    (   catch(absolute_file_name(Spec, Path, [file_type(prolog), access(read), file_errors(fail), relative_to(From)]),
              error(_, _), fail),
        exists_file(Path)
    ->  setup_call_cleanup(open(Path, read, Stream), header_(Stream, Module, Exports), close(Stream))
    ;   Spec = library(Segments),
        path_segments_atom(Segments, Name),
        '$library_exports'(Name, Exports),
        Path = library(Name),
        file_base_name(Name, Module)
    ).

header_(Stream, Module, Exports) :-
    ( peek_string(Stream, 2, "#!") -> skip(Stream, 0'\n) ; true ),
    read_term(Stream, Term, [syntax_errors(quiet)]),
    (   subsumes_term((:- encoding(_)), Term)
    ->  header_(Stream, Module, Exports)
    ;   subsumes_term((:- module(_, _)), Term),
        Term = (:- module(Module, Exports)),
        is_list(Exports)
    ).

%! source_exports(+Spec, ?Export)
%  The module in the file or library Spec exports Export, which is a predicate or an operator.
source_exports(Spec, Export) :-
    interface_(Spec, '.', _, _, Exports),
    ( ground(Export) -> memberchk(Export, Exports) ; member(Export, Exports) ).

%! read_source_term_at_location(+Stream, -Term, +Options)
%  Reads the clause that holds line(N) or offset(N), or else the next one. Further options are module(M),
%  operators(List), error(Offset:Message) for a syntax error, and those of read_term/3.
read_source_term_at_location(Stream, Term, Given) :-
    partition([Option]>>memberchk(Option, [line(_), offset(_), operators(_), error(_)]), Given, Own, Options),
    option(operators(Operators), Own, []),
    option(module(Module), Options, user),
    ( ( memberchk(line(_), Own) ; memberchk(offset(_), Own) ) -> seek(Stream, 0, bof, _) ; true ),
    setup_call_cleanup(push_operators(Module:Operators, Undo), read_at_(Stream, Own, Options, Read), pop_operators(Undo)),
    (   Read = term(Found)
    ->  Term = Found
    ;   Read = error(Offset, Message),
        memberchk(error(Offset:Message), Own)
    ).

read_at_(Stream, Own, Options, Read) :-
    copy_term(Options, Fresh),
    catch(( read_term(Stream, Term, Fresh), Next = term(Term) ),
          error(syntax_error(Message), _),
          ( character_count(Stream, Where), Next = error(Where, Message) )),
    (   Next \== term(end_of_file),
        (   memberchk(line(Line), Own)
        ->  line_count(Stream, Reached), line_position(Stream, Column),
            ( Reached < Line ; Reached =:= Line, Column =:= 0 )
        ;   memberchk(offset(Offset), Own),
            character_count(Stream, Count),
            Count =< Offset
        )
    ->  read_at_(Stream, Own, Options, Read)
    ;   Options-Read = Fresh-Next
    ).

%! path_segments_atom(?Segments, ?Path)
%  The atom Path spells the term Segments, such as http/json.
path_segments_atom(Segments, Path) :-
    (   var(Segments)
    ->  atomic_list_concat([First|Rest], /, Path),
        foldl([Name, Front, Front/Name]>>true, Rest, First, Segments)
    ;   Segments = Left/Right
    ->  maplist(path_segments_atom, [Left, Right], Parts),
        atomic_list_concat(Parts, /, Path)
    ;   atom_string(Path, Segments)
    ).

%! directory_source_files(+Folder, -Files, +Options)
%  Files are the Prolog files in Folder. Options are recursive(Bool), and if(true) for all of them in
%  place of those that are loaded.
directory_source_files(Folder, Files, Options) :-
    absolute_file_name(Folder, Path, [file_type(directory), access(read)]),
    option(recursive(Recursive), Options, false),
    option(if(Condition), Options, loaded),
    findall(File,
            ( directory_member(Path, File, [recursive(Recursive), extensions([pl, prolog])]),
              ( Condition == loaded -> source_file(File) ; true ) ),
            Found),
    sort(Found, Files).
