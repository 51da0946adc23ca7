% Dynamic predicates whose changes are recorded in a file, from which a later run gets them back.
%
% A change goes to the journal first and to the database second, so one that cannot be written is not made.
% server/analysis/src/model/records.rs lists the generated names again, because analysis runs no directive.
:- module(persistency,
          [ op(1150, fx, persistent),
            current_persistent_predicate/1, db_assert/1, db_asserta/1, db_attach/2, db_attached/1, db_detach/0,
            db_retract/1, db_retractall/1, db_sync/1, db_sync_all/1, (persistent)/1
          ]).

:- meta_predicate
    current_persistent_predicate(:), db_assert(:), db_asserta(:), db_attach(:, +), db_attached(:),
    db_retract(:), db_retractall(:), db_sync(:), persistent(:).
:- module_transparent db_detach/0.

% declared_(Module, Head): the facts that fit Head are persistent.
% attached_(Module, Name, File, Sync): the program calls the journal Name, and File is its absolute path.
:- dynamic declared_/2, attached_/4.

%! persistent(:Declarations)
%  As a directive, persistent role(name:atom, level:integer) makes role/2 dynamic, and defines assert_role/2,
%  asserta_role/2, retract_role/2 and retractall_role/2, which also write to the file of db_attach/2.
persistent(Qualified) :-
    strip_module(Qualified, Module, Declarations),
    (   prolog_load_context(module, _)
    ->  declare_(Declarations, Module)
    ;   throw(error(context_error(nodirective, persistent(Declarations)), _))
    ).

declare_(Declaration, Module) :-
    must_be(callable, Declaration),
    (   Declaration = (First, Rest)
    ->  declare_(First, Module),
        declare_(Rest, Module)
    ;   Declaration = Other:Inner
    ->  declare_(Inner, Other)
    ;   Declaration =.. [Name|Fields],
        foldl(check_, Fields, Arguments, Checks, []),
        Head =.. [Name|Arguments],
        length(Arguments, Arity),
        dynamic(Module:Name/Arity),
        retractall(declared_(Module, Head)),
        assertz(declared_(Module, Head)),
        forall(accessor_(Module:Head, Checks, Clause), '$add_expanded'(Module:Clause, []))
    ).

check_(Field, Argument, Checks, Rest) :-
    ( nonvar(Field), Field = _:Type, Type \== any -> Checks = [must_be(Type, Argument)|Rest] ; Checks = Rest ).

accessor_(Module:Fact, Checks, (Head :- Body)) :-
    member(Action-Guards, [assert-Checks, asserta-Checks, retract-[], retractall-[]]),
    Fact =.. [Name|Arguments],
    atomic_list_concat([Action, '_', Name], Accessor),
    Head =.. [Accessor|Arguments],
    atom_concat(db_, Action, Change),
    Goal =.. [Change, Module:Fact],
    append(Guards, [persistency:Goal], Goals),
    comma_list(Body, Goals).

%! current_persistent_predicate(:Indicator)
%  The predicate Name/Arity is persistent, or changes one that is.
current_persistent_predicate(Module:Accessor/Arity) :-
    declared_(Module, Head),
    functor(Head, Name, Arity),
    member(Prefix, ['', assert_, retract_, retractall_]),
    atom_concat(Prefix, Name, Accessor).

%! db_attach(:File, +Options)
%  Loads the persistent facts of the calling module from File, and records their changes there. With sync(flush),
%  the default, and sync(close), each change is written at once. With sync(none) it may wait in a buffer.
db_attach(Qualified, Given) :-
    strip_module(Qualified, Module, Name),
    '$check_options'(Given, db_option, [sync([close, flush, none])], Options),
    option(sync(Sync), Options, flush),
    absolute_file_name(Name, File, [relative_to('.')]),
    (   attached_(Module, _, Other, _)
    ->  ( Other == File -> true ; permission_error(attach, db, Name) ),
        close_journal_(Module),
        retractall(attached_(Module, _, _, _))
    ;   load_journal_(Module, File)
    ),
    assertz(attached_(Module, Name, File, Sync)).

%! db_attached(:File)
%  The calling module keeps its persistent facts in File.
db_attached(Module:Name) :- attached_(Module, Name, _, _).

%! db_detach
%  Closes the file of the calling module, and removes its persistent facts from memory only.
db_detach :- context_module(Module), persistency:db_sync(Module:detach).

%! db_assert(:Fact)
%! db_asserta(:Fact)
%  Adds a persistent Fact after the others, or before them, without checking its types.
db_assert(Qualified) :- fact_(Qualified, Module, Fact), change_(Module, assert(Fact)).
db_asserta(Qualified) :- fact_(Qualified, Module, Fact), change_(Module, asserta(Fact)).

%! db_retract(:Fact)
%  Removes the persistent facts that unify with Fact, one at a time.
db_retract(Qualified) :-
    fact_(Qualified, Module, Fact),
    clause(Module:Fact, true, Reference),
    % The fact is recorded as it is stored, because an instance of it could also fit an earlier one.
    clause(Module:Stored, true, Reference),
    write_record_(Module, retract(Stored)),
    erase(Reference).

%! db_retractall(:Fact)
%  Removes all persistent facts that unify with Fact.
db_retractall(Qualified) :-
    forall(fact_(Qualified, Module, Fact),
           ( aggregate_all(count, Module:Fact, Count),
             ( Count =:= 0 -> true ; change_(Module, retractall(Fact, Count)) )
           )).

fact_(Qualified, Module, Fact) :-
    strip_module(Qualified, Module, Fact),
    (   var(Fact)
    ->  declared_(Module, Fact)
    ;   must_be(acyclic, Fact),
        ( \+ declared_(Module, Fact) -> functor(Fact, Name, Arity), existence_error(persistent, Module:Name/Arity) ; true )
    ).

change_(Module, Record) :- write_record_(Module, Record), apply_record_(Record, Module).

%! db_sync(:Action)
%  Action is reload or update, to follow changes of the file; gc, gc(Percent) or gc(always), to rewrite the file
%  without the facts that were removed; close, detach or nop. A variable is bound to the one that is needed.
db_sync(Qualified) :-
    strip_module(Qualified, Module, Action),
    (   attached_(Module, _, File, _)
    ->  ( var(Action) -> needed_(Module, File, Action) ; true ),
        sync_(Action, Module, File)
    ;   ignore(Action = nop)
    ).

needed_(Module, File, Action) :-
    (   has_changed_(Module, File) -> Action = reload
    ;   has_garbage_(Module, 50) -> Action = gc
    ;   writing_(Module, _) -> Action = close
    ;   Action = nop
    ).

sync_(Action, Module, File) :-
    (   Action == nop -> true
    ;   Action == close -> close_journal_(Module)
    ;   Action == detach -> forget_(Module), retractall(attached_(Module, _, _, _))
    ;   memberchk(Action, [reload, update]) -> follow_(Module, File)
    ;   Action == gc -> sync_(gc(50), Module, File)
    ;   Action = gc(Percent)
    ->  % What another process has added must not be lost when the file is replaced.
        follow_(Module, File),
        ( ( Percent == always ; has_garbage_(Module, Percent) ) -> rewrite_journal_(Module, File) ; true )
    ;   domain_error(db_sync, Action)
    ).

follow_(Module, File) :- ( has_changed_(Module, File) -> forget_(Module), load_journal_(Module, File) ; true ).

forget_(Module) :-
    close_journal_(Module),
    forall(declared_(Module, Head), retractall(Module:Head)).

%! db_sync_all(+Action)
%  Calls db_sync/1 for every module that has a file.
db_sync_all(Action) :- forall(attached_(Module, _, _, _), db_sync(Module:Action)).
