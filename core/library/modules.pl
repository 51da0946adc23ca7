% Modules that last as long as a goal runs.
:- module(modules, [current_temporary_module/1, in_temporary_module/3]).

:- meta_predicate in_temporary_module(?, 0, 0).
:- dynamic temporary/1.

%! in_temporary_module(?Module, :Setup, :Goal)
%  Makes the new module Module, runs Setup and Goal with it as their context, and then removes it.
in_temporary_module(Module, Setup, Goal) :-
    setup_call_cleanup(create(Module),
                       ( @(Setup, Module) -> @(Goal, Module) ),
                       destroy(Module)).

%! current_temporary_module(?Module)
%  Module belongs to a call of in_temporary_module/3 that has not ended.
current_temporary_module(Module) :- temporary(Module).

% A name is used again once it is free, so that a loop does not fill the table of predicates.
create(Module) :-
    (   var(Module)
    ->  once(( between(1, inf, Number), atom_concat('tmp-', Number, Module), \+ current_module(Module) ))
    ;   current_module(Module)
    ->  permission_error(make_temporary, module, Module)
    ;   must_be(atom, Module)
    ),
    '$set_bases'(Module, [user]),
    assertz(temporary(Module)).

destroy(Module) :-
    retractall(temporary(Module)),
    '$remove_module'(Module).
