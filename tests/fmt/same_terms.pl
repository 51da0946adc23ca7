% For SWI-Prolog: reads the files of a folder and their formatted copies side
% by side. Names each file whose terms or comments differ, then counts the terms.

:- use_module(library(prolog_xref)).

compare_folders(Old, New) :-
    forall(directory_member(Old, File, [recursive(true), extensions([pl])]),
           (   atom_concat(Old, Name, File),
               atom_concat(New, Name, Copy),
               in_temporary_module(Module, true, same_files(File, Copy, Module))
           ->  true
           ;   format("~w differs~n", [File])
           )),
    flag(terms, Count, Count),
    format("~d~n", [Count]).

same_files(File, Copy, Module) :-
    open(File, read, Old, [encoding(utf8)]),
    open(Copy, read, New, [encoding(utf8)]),
    call_cleanup(same_terms(Old, New, File, Module), (close(Old), close(New))).

same_terms(Old, New, File, Module) :-
    next(Old, Module, Term, Written),
    next(New, Module, Copy, CopyWritten),
    Term-Written =@= Copy-CopyWritten,
    flag(terms, Count, Count+1),
    (   Term == end_of_file
    ->  true
    ;   forall(operator(Term, File, op(Priority, Type, Names)),
               catch(op(Priority, Type, Module:Names), _, true)),
        same_terms(Old, New, File, Module)
    ).

next(Stream, Module, Term, Names-Texts) :-
    Options = [module(Module), variable_names(Names), comments(Comments)],
    (   catch(read_term(Stream, Term, Options), error(_, _), fail)
    ->  pairs_values(Comments, Texts)
    ;   Term = unreadable
    ).

operator((:- Directive), File, Operator) :-
    nonvar(Directive),
    (   Directive = module(_, Exports)
    ;   Directive = use_module(Library),
        xref_public_list(Library, File, [exports(Exports), silent(true)])
    ;   Exports = [Directive]
    ),
    member(Operator, Exports).
