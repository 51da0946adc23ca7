% Reloading what has been edited.
:- module(make, [make/0]).

%! make
%  Loads every source file again whose text has changed since it was loaded, and each changed file
%  that a source is derived from.
make :-
    '$changed_sources'(Files),
    findall(Module:Original, changed_original_(Module, Original), Originals),
    forall(( member(Module:File, Files) ; member(Module:File, Originals) ),
           ( consult(Module:File),
             format(user_error, "% Reloaded ~w~n", [File])
           )).

changed_original_(Module, Original) :-
    source_file_property(File, derived_from(Original, Then)),
    exists_file(Original),
    time_file(Original, Now),
    Now =\= Then,
    source_file_property(File, load_context(Module, _, _)).
