% Reloading what has been edited.
:- module(make, [make/0]).

%! make
%  Loads every source file again whose text has changed since it was loaded.
make :-
    '$changed_sources'(Files),
    forall(member(Module:File, Files),
           ( consult(Module:File),
             format(user_error, "% Reloaded ~w~n", [File])
           )).
