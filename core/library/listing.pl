% Writing the predicates of a program back as text.
:- module(listing,
          [ listing/0, listing/1, listing/2, portray_clause/1, portray_clause/2,
            portray_clause/3, print_term/2
          ]).

:- meta_predicate listing(:), listing(:, +), portray_clause(+, +, :), print_term(+, :).

%! listing
%  Writes the clauses of all the predicates in the module user.
listing :- listing(user:_).

%! listing(:Predicates)
%! listing(:Predicates, +Options)
%  Writes the clauses of Name, Name/Arity, those that match a head, or a list of these. Variables keep the names
%  that they have in the source, unless variable_names(generated) is given. source(true) writes the source's own text.
listing(Predicates) :- listing(Predicates, []).
listing(Qualified, Given) :-
    '$check_options'(Given, listing_option, [variable_names([source, generated]), source(bool)], Options),
    strip_module(Qualified, Module, Wanted),
    (   is_list(Wanted)
    ->  forall(member(One, Wanted), listing(Module:One, Options))
    ;   selected_heads_(Module, Wanted, Heads),
        without_iso_(forall(member(Head, Heads), predicate_(Head, Module, Options)))
    ).

% Heads are the terms Module:Head that the argument of listing/1 selects.
selected_heads_(Module, Wanted, Heads) :-
    (   var(Wanted)
    ->  findall(Module:Head, current_predicate(_, Module:Head), Heads)
    ;   ( Wanted = Owner:Pattern -> must_be(var, Owner) ; Owner = Module, Pattern = Wanted ),
        pattern_(Pattern, Name, Arity, Head),
        (   findall(Owner-Name/Arity-Head, defined_(Owner, Name, Arity, Head), Found), Found \== []
        ->  true
        ;   atom(Name), var(Arity), atom(Owner),
            findall(Owner-Name/Arity-Head, ( between(0, 12, Arity), defined_(Owner, Name, Arity, Head) ), Found),
            Found \== []
        ->  true
        ;   existence_error(procedure, Wanted)
        ),
        msort(Found, Sorted),
        findall(Owner:Head, member(Owner-_-Head, Sorted), Heads)
    ).

% pattern_(+Wanted, -Name, -Arity, -Head) leaves unbound what Wanted leaves open.
pattern_(Wanted, _, _, _) :- var(Wanted), !.
pattern_(Name/Arity, Name, Arity, _) :- !.
pattern_(Name//Shown, Name, Arity, _) :- !, ( var(Shown) -> true ; Arity is Shown + 2 ).
pattern_(Name, Name, _, _) :- atom(Name), !.
pattern_(Head, Name, Arity, Head) :- functor(Head, Name, Arity).

defined_(Module, Name, Arity, Head) :-
    ( ground(Name/Arity) -> functor(Head, Name, Arity) ; true ),
    ( ground(Module:Name) -> IsOwn = false ; IsOwn = true ),
    predicate_property(Module:Head, defined),
    functor(Head, Name, Arity),
    \+ ( IsOwn == true, predicate_property(Module:Head, imported_from(_)) ).

% Writes the declarations of a predicate, and those of its clauses that match Head. Names are
% qualified unless the predicate belongs to the module Context.
predicate_(Module:Head, Context, Options) :-
    predicate_property(Module:Head, implementation_module(Home)),
    ( Home == Context -> Prefix = [] ; Prefix = Home ),
    functor(Head, Name, Arity),
    prefixed_(Prefix, Name/Arity, Indicator),
    (   predicate_property(Module:Head, built_in)
    ->  format("%   Foreign: ~q~n", [Indicator])
    ;   ( has_table_modes_(Module:Head) -> format("% tabled using answer subsumption~n") ; true ),
        findall(Line, declaration_(Module:Head, Prefix, Indicator, Line), Lines),
        forall(member(Format-Argument, Lines), format(":- ~@.~n", [format(Format, [Argument])])),
        ( Lines == [] -> true ; nl ),
        clauses_(Module:Head, Home, Prefix, Options)
    ),
    nl.

declaration_(Goal, Prefix, Indicator, Line) :-
    (   predicate_property(Goal, tabled), \+ has_table_modes_(Goal),
        (   predicate_property(Goal, tabled(incremental))
        ->  Line = "table ~q as (incremental,variant)"-Indicator
        ;   Line = "table ~q as variant"-Indicator
        )
    ;   member(Property, [thread_local, dynamic, volatile, multifile, public]),
        predicate_property(Goal, Property),
        atom_concat(Property, ' ~q', Format),
        Line = Format-Indicator
    ;   predicate_property(Goal, meta_predicate(Modes))
    ->  prefixed_(Prefix, Modes, Shown),
        Line = "meta_predicate ~q"-Shown
    ;   predicate_property(Goal, transparent),
        Line = "module_transparent ~q"-Indicator
    ).

% Only the clause that table/1 has put around a predicate tells whether it has modes.
has_table_modes_(Goal) :-
    predicate_property(Goal, tabled),
    \+ \+ ( '$rule'(Goal, _, Body), sub_term(Call, Body), compound(Call), functor(Call, best_answers, _) ).

prefixed_([], Term, Term) :- !.
prefixed_(Module, Term, Module:Term).

clauses_(Module:Head, Home, Prefix, Options) :-
    style_(clause, current_output, Home:[], Style),
    Origin = origin(none),
    (   predicate_property(Module:Head, non_terminal), predicate_property(Module:Head, static)
    ->  Folds = true
    ;   Folds = false
    ),
    forall(matching_clause_(Module:Head, Reference, Clause),
           (   option(source(true), Options)
           ->  source_(Reference, Origin, clause_in_(Prefix, Clause, [], Style))
           ;   Folds == true, with_terminals_in_head_(Clause, Folded)
           ->  clause_in_(Prefix, Folded, [], Style)
           ;   option(variable_names(source), Options, source),
               source_names_(Reference, Clause, Names)
           ->  clause_in_(Prefix, Clause, Names, Style)
           ;   clause_in_(Prefix, Clause, [], Style)
           )).

matching_clause_(Module:Head, Reference, Clause) :-
    copy_term(Head, Pattern),
    clause(Module:Pattern, _, Reference),
    '$written_clause'(Reference, Clause),
    \+ \+ with_head_(Clause, Head, _, _).

% with_head_(+Clause, ?Head, -Other, ?OtherHead): Other is Clause with OtherHead in place of Head.
with_head_((Head :- Body), Head, (Other :- Body), Other).
with_head_((Left => Body), Head, (OtherLeft => Body), Other) :-
    ( Left = (Own, Guard) -> Head = Own, OtherLeft = (Other, Guard) ; Head = Left, OtherLeft = Other ).

clause_in_(Prefix, Clause, Names, Style) :-
    with_head_(Clause, Head, Shown, Prefixed),
    prefixed_(Prefix, Head, Prefixed),
    portray_(current_output, Shown, Names, 0, 1200, Style).

% The terminals that a grammar rule starts with are shown in its head, as in SWI-Prolog.
with_terminals_in_head_((Head :- Body), (Head :- Rest)) :-
    comma_list(Body, [List = Terminals|Goals]),
    var(List), nonvar(Terminals),
    functor(Head, _, Arity),
    Position is Arity - 1,
    arg(Position, Head, Own), Own == List,
    occurrences_of_var(List, (Head :- Body), 2),
    List = Terminals,
    ( Goals == [] -> Rest = true ; comma_list(Rest, Goals) ).

% The source's names fit only if expansion has not changed the clause, except to part a lambda's
% parameters from other variables of their names.
source_names_(Reference, Clause, Names) :-
    term_variables(Clause, Variables),
    Variables \== [],
    '$source_clause'(Reference, Written, Names),
    subsumes_term(Clause, Written),
    Clause = Written,
    maplist(var, Variables).

% Writes the text of a clause, or calls Decompile if it has none. Origin remembers where the
% previous clause came from, so that a comment tells only of a change.
source_(Reference, Origin, Decompile) :-
    (   '$source_text'(Reference, Text), clause_property(Reference, file(File))
    ->  clause_property(Reference, line_count(Line)),
        ( arg(1, Origin, file(File)) -> true ; format("% From ~w:~d~n", [File, Line]) ),
        nb_setarg(1, Origin, file(File)),
        format("~w~n", [Text])
    ;   ( arg(1, Origin, database) -> true ; format("% From database (decompiled)~n") ),
        nb_setarg(1, Origin, database),
        call(Decompile)
    ).

% Runs Goal with the flag iso off. ISO mode hides static clauses, and cannot write a variable by a
% name.
without_iso_(Goal) :-
    (   current_prolog_flag(iso, true)
    ->  setup_call_cleanup(set_prolog_flag(iso, false), once(Goal), set_prolog_flag(iso, true))
    ;   once(Goal)
    ).
