% Rewriting terms and goals through the program's term_expansion/2 and goal_expansion/2.
:- module(expansion, [expand_goal/2, expand_term/2]).

%! expand_term(+Term, -Expanded)
%  Expanded is the clause or list of clauses that loading Term would add.
expand_term(Term, Expanded) :-
    source_module(Module),
    (   var(Term)
    ->  Expanded = Term
    ;   hook_modules(Module, Modules),
        foldl(rewrite_terms, Modules, Term, Rewritten),
        (   is_list(Rewritten)
        ->  maplist(finish_term(Modules), Rewritten, Expanded)
        ;   finish_term(Modules, Rewritten, Expanded)
        )
    ).

%! expand_goal(+Goal, -Expanded)
%  Expanded is Goal with goal_expansion/2 applied to each of its goals for as long as that changes it.
expand_goal(Goal, Expanded) :-
    source_module(Module),
    hook_modules(Module, Modules),
    expand_body(Modules, [], Goal, Expanded).

source_module(Module) :- ( prolog_load_context(module, Own) -> Module = Own ; Module = user ).

hook_modules(Module, Modules) :-
    '$lineage'(Module, Lineage),
    append(Lineage, [user, system], All),
    list_to_set(All, Modules).

hook(Module, Name, Term, Result) :-
    '$defines'(Module, Name/2),
    call(Module:Name, Term, Result).

% Each module's hook gets what those before it have made.
rewrite_terms(Module, Terms, Rewritten) :-
    (   is_list(Terms)
    ->  maplist(rewrite_terms(Module), Terms, Nested),
        flatten(Nested, Rewritten)
    ;   hook(Module, term_expansion, Terms, Own)
    ->  Rewritten = Own
    ;   Rewritten = Terms
    ).

finish_term(Modules, Term, Expanded) :-
    ( nonvar(Term), dcg_translate_rule(Term, Own) -> Clause = Own ; Clause = Term ),
    (   nonvar(Clause),
        with_body(Clause, Body, Expanded, NewBody)
    ->  expand_body(Modules, [], Body, NewBody)
    ;   Expanded = Clause
    ).

with_body((Head :- Body), Body, (Head :- New), New).
with_body((Left => Body), Old, (NewLeft => NewBody), New) :-
    (   subsumes_term((_, _), Left)
    ->  Left = (Head, Guard), NewLeft = (Head, NewGuard),
        Old = (Guard, Body), New = (NewGuard, NewBody)
    ;   NewLeft = Left, Old = Body, New = NewBody
    ).
with_body((:- Body), Body, (:- New), New).

% Ancestors holds the goals that Goal was expanded from, so that a goal may expand to itself.
expand_body(Modules, Ancestors, Goal, Expanded) :-
    (   var(Goal)
    ->  Expanded = Goal
    ;   \+ ( member(Earlier, Ancestors), Earlier == Goal ),
        member(Module, Modules),
        hook(Module, goal_expansion, Goal, Rewritten),
        Rewritten \== Goal
    ->  expand_body(Modules, [Goal|Ancestors], Rewritten, Expanded)
    ;   functor(Goal, Name, Arity),
        functor(Modes, Name, Arity),
        has_goals(Modes)
    ->  Goal =.. [_|Arguments],
        Modes =.. [_|Kinds],
        maplist(expand_argument(Modules, Ancestors), Kinds, Arguments, NewArguments),
        Expanded =.. [Name|NewArguments]
    ;   Expanded = Goal
    ).

expand_argument(Modules, Ancestors, Kind, Argument, Expanded) :-
    ( Kind == goal -> expand_body(Modules, Ancestors, Argument, Expanded) ; Expanded = Argument ).

has_goals((goal, goal)).
has_goals((goal ; goal)).
has_goals((goal -> goal)).
has_goals((goal *-> goal)).
has_goals(\+ goal).
has_goals(_ ^ goal).
has_goals(call(goal)).
has_goals(not(goal)).
has_goals(once(goal)).
has_goals(ignore(goal)).
has_goals(forall(goal, goal)).
has_goals(catch(goal, _, goal)).
has_goals(findall(_, goal, _)).
has_goals(findall(_, goal, _, _)).
has_goals(bagof(_, goal, _)).
has_goals(setof(_, goal, _)).
has_goals(aggregate_all(_, goal, _)).
has_goals(setup_call_cleanup(goal, goal, goal)).
