% Reloading what has been edited.
:- module(make, [make/0]).

% A program may act before and after the reloading, with prolog:make_hook(When, Files).
:- multifile prolog:make_hook/2.

%! make
%  Loads every source file again whose text has changed since it was loaded, and each changed file
%  that a source is derived from.
make :-
    '$changed_sources'(Files),
    findall(Module:Original, changed_original_(Module, Original), Originals),
    append(Files, Originals, Changed),
    findall(Path, member(_:Path, Changed), Paths),
    ignore(prolog:make_hook(before, Paths)),
    forall(member(Module:File, Changed),
           ( consult(Module:File),
             format(user_error, "% Reloaded ~w~n", [File])
           )),
    ignore(prolog:make_hook(after, Paths)).

changed_original_(Module, Original) :-
    source_file_property(File, derived_from(Original, Then)),
    exists_file(Original),
    time_file(Original, Now),
    Now =\= Then,
    source_file_property(File, load_context(Module, _, _)).
