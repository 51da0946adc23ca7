% Rewriting terms and goals through the program's term_expansion and goal_expansion hooks.
:- module(expansion,
          [ compile_aux_clauses/1, dcg_translate_rule/4, expand_goal/2, expand_goal/4, expand_term/2,
            expand_term/4, var_property/2
          ]).

:- dynamic wrapper_count/1.

%! expand_term(+Term, -Expanded)
%! expand_term(+Term, ?Layout, -Expanded, -NewLayout)
%  Expanded is the clause or list of clauses that loading Term would add.
expand_term(Term, Expanded) :- expand_term(Term, _, Expanded, _).

expand_term(Term, Layout, Expanded, NewLayout) :-
    prolog_load_context(module, Module),
    '$expansion_hooks'(Module, term_expansion, Hooks),
    rewrite(Hooks, Term, Layout, Rewritten, RewrittenLayout),
    scope(Module, Scope),
    each_term(finish(Scope), Rewritten, Result),
    ( Result == Rewritten -> NewLayout = RewrittenLayout ; true ),
    Expanded = Result.

% The hook of each module gets what those before it have made.
rewrite([], Term, Layout, Term, Layout).
rewrite([Module/Arity|Hooks], Term, Layout, Rewritten, NewLayout) :-
    (   nonvar(Term),
        hook(Arity, Module:term_expansion, Term, Layout, Own, OwnLayout)
    ->  ( Hooks = [Module/_|Later] -> true ; Later = Hooks ),
        (   ( is_list(Own) ; subsumes_term('$source_location'(_, _):_, Own) )
        ->  each_term(rewrite(Later), Own, Rewritten)
        ;   rewrite(Later, Own, OwnLayout, Rewritten, NewLayout)
        )
    ;   rewrite(Hooks, Term, Layout, Rewritten, NewLayout)
    ).

rewrite(Hooks, Term, Rewritten) :- rewrite(Hooks, Term, _, Rewritten, _).

hook(2, Hook, Term, Layout, Result, Layout) :- call(Hook, Term, Result).
hook(4, Hook, Term, Layout, Result, NewLayout) :- call(Hook, Term, Layout, Result, NewLayout).

% Applies Step to a term, or to each of a list. The lists that Step makes are spliced in.
each_term(Step, Terms, Results) :-
    (   var(Terms)
    ->  Results = Terms
    ;   is_list(Terms)
    ->  foldl(splice(Step), Terms, Results, [])
    ;   Terms = Place:Term,
        subsumes_term('$source_location'(_, _), Place)
    ->  each_term(Step, Term, Own),
        ( is_list(Own) -> maplist(placed(Place), Own, Results) ; Results = Place:Own )
    ;   call(Step, Terms, Results)
    ).

splice(Step, Term, Results, Rest) :-
    each_term(Step, Term, Own),
    ( is_list(Own) -> append(Own, Rest, Results) ; Results = [Own|Rest] ).

placed(Place, Term, Place:Term).

finish(Scope, Term, Expanded) :-
    ( Term = (_ --> _), dcg_translate_rule(Term, Own) -> Clause = Own ; Clause = Term ),
    Scope = scope(Module, Hooks, _),
    (   Hooks = [_|_],
        with_goals(Clause, Goals, Hooked, NewGoals)
    ->  maplist(expand(Scope), Goals, NewGoals)
    ;   Hooked = Clause
    ),
    '$expand_dict_clause'(Module, Hooked, Expanded).

with_goals((Head :- Body), [Body], (Head :- New), [New]).
with_goals((:- Body), [Body], (:- New), [New]).
with_goals((Left => Body), Goals, (NewLeft => NewBody), NewGoals) :-
    (   subsumes_term((_, _), Left)
    ->  Left = (Head, Guard), NewLeft = (Head, NewGuard),
        Goals = [Guard, Body], NewGoals = [NewGuard, NewBody]
    ;   NewLeft = Left, Goals = [Body], NewGoals = [NewBody]
    ).

%! dcg_translate_rule(+Rule, ?Layout, -Clause, -NewLayout)
%  Like dcg_translate_rule/2. NewLayout stays unbound, which stands for an unknown layout.
dcg_translate_rule(Rule, _, Clause, _) :- dcg_translate_rule(Rule, Clause).

%! expand_goal(+Goal, -Expanded)
%! expand_goal(+Goal, ?Layout, -Expanded, -NewLayout)
%  Expanded is Goal with goal_expansion/2 applied to each of its goals for as long as that changes it.
expand_goal(Goal, Expanded) :- expand_goal(Goal, _, Expanded, _).

expand_goal(Goal, Layout, Expanded, NewLayout) :-
    prolog_load_context(module, Module),
    scope(Module, Scope),
    ( Scope = scope(_, [], _) -> Hooked = Goal ; expand(Scope, Goal, Hooked) ),
    '$expand_dict_goal'(Module, Hooked, Result),
    ( Result == Goal -> NewLayout = Layout ; true ),
    Expanded = Result.

% The engine calls this for a query.
expand_in(Module, Goal, Expanded) :- expand_in(Module, [], 0, Goal, Expanded).

% A scope has the module of a goal, the hooks that it sees, and the goals that the goal was expanded
% from. Those are not expanded again, so a goal may expand to itself.
scope(Module, scope(Module, Hooks, [])) :- '$expansion_hooks'(Module, goal_expansion, Hooks).

expand(Scope, Goal, Expanded) :-
    Scope = scope(Module, Hooks, Ancestors),
    (   \+ callable(Goal)
    ->  Expanded = Goal
    ;   \+ ( member(Earlier, Ancestors), Earlier == Goal ),
        member(Home/Arity, Hooks),
        hook(Arity, Home:goal_expansion, Goal, _, Rewritten, _),
        Rewritten \== Goal
    ->  expand(scope(Module, Hooks, [Goal|Ancestors]), Rewritten, Expanded)
    ;   Goal = _:_
    ->  expand_closure(0, Scope, Goal, Expanded)
    ;   Goal = (Left ; Right)
    ->  expand(Scope, Left, Own),
        % A goal that has become a conditional must not take the other branch as its else.
        ( is_conditional(Own), \+ is_conditional(Left) -> NewLeft = (Own, true) ; NewLeft = Own ),
        expand(Scope, Right, NewRight),
        Expanded = (NewLeft ; NewRight)
    ;   '$goal_arguments'(Module, Goal, Kinds)
    ->  Goal =.. [Name|Arguments],
        maplist(expand_argument(Scope), Kinds, Arguments, NewArguments),
        Expanded =.. [Name|NewArguments]
    ;   Expanded = Goal
    ).

is_conditional(Goal) :- nonvar(Goal), ( Goal = (_ -> _) -> true ; Goal = (_ *-> _) ).

expand_argument(Scope, Kind, Argument, Expanded) :-
    (   Kind == (?) -> Expanded = Argument
    ;   Kind == 0 -> expand(Scope, Argument, Expanded)
    ;   Kind == (^) -> expand_quantified(Scope, Argument, Expanded)
    ;   expand_closure(Kind, Scope, Argument, Expanded)
    ).

% The variables that expansion brings in must not split the solutions of bagof/3.
expand_quantified(Scope, Goal, Expanded) :-
    (   nonvar(Goal), Goal = Variable^Inner
    ->  Expanded = Variable^NewInner,
        expand_quantified(Scope, Inner, NewInner)
    ;   expand(Scope, Goal, New),
        term_variables(Goal, Old),
        term_variables(Old-New, All),
        append(Old, Added, All),
        ( Added == [] -> Expanded = New ; Expanded = Added^New )
    ).

% Closure is called with Count more arguments.
expand_closure(Count, Scope, Closure, Expanded) :-
    (   \+ callable(Closure)
    ->  Expanded = Closure
    ;   Closure = Module:Inner
    ->  Expanded = Module:NewInner,
        Scope = scope(_, _, Ancestors),
        ( atom(Module) -> expand_in(Module, Ancestors, Count, Inner, NewInner) ; NewInner = Inner )
    ;   Count =:= 0
    ->  expand(Scope, Closure, Expanded)
    ;   Closure = (Head>>Body),
        ( nonvar(Head), Head = _/Parameters -> true ; Parameters = Head ),
        is_list(Parameters)
    ->  length(Parameters, Taken),
        Left is max(0, Count - Taken),
        Expanded = (Head>>NewBody),
        expand_closure(Left, Scope, Body, NewBody)
    ;   length(Extra, Count),
        extended(Closure, Extra, Goal),
        expand(Scope, Goal, New),
        New \== Goal,
        is_most_general_term(Extra),
        closure_for(New, Closure, Extra, Own)
    ->  Expanded = Own
    ;   Expanded = Closure
    ).

% Hooks learn the module of a goal from prolog_load_context/2.
expand_in(Module, Ancestors, Count, Closure, Expanded) :-
    scope(Module, scope(_, Hooks, _)),
    setup_call_cleanup('$set_source_module'(Old, Module),
                       once(expand_closure(Count, scope(Module, Hooks, Ancestors), Closure, Expanded)),
                       '$set_source_module'(_, Old)).

extended(Closure, Extra, Goal) :-
    ( atom(Closure) -> Name = Closure, Arguments = [] ; compound_name_arguments(Closure, Name, Arguments) ),
    append(Arguments, Extra, All),
    Goal =.. [Name|All].

% Calling Closure with Extra has the effect of Goal. If Goal does not end in those arguments, it
% becomes a predicate of its own, which takes a file to hold it.
closure_for(Goal, _, Extra, Closure) :-
    compound(Goal),
    Goal \= _:_,
    compound_name_arguments(Goal, Name, All),
    append(Arguments, Last, All),
    Last == Extra,
    term_variables(Arguments, Variables),
    append(Variables, Extra, Distinct),
    is_most_general_term(Distinct),
    !,
    Closure =.. [Name|Arguments].
closure_for(Goal, Written, Extra, Closure) :-
    source_location(_, _),
    ( retract(wrapper_count(Last)) -> Count is Last + 1 ; Count = 1 ),
    assertz(wrapper_count(Count)),
    atom_concat('__aux_wrapper_', Count, Name),
    term_variables(Written, Variables),
    Closure =.. [Name|Variables],
    extended(Closure, Extra, Head),
    '$add_auxiliary'((Head :- Goal)).

%! compile_aux_clauses(+Clauses)
%  Adds clauses to the file that is being loaded, and does not make the clauses around them discontiguous.
%  It fails if no file is being loaded.
compile_aux_clauses(Clauses) :-
    source_location(_, _),
    load_terms(Clauses, auxiliary).

%! var_property(+Variable, ?Property)
%  In the term that is being expanded, Variable has a name(Name), or is a singleton(true or false).
var_property(Variable, name(Name)) :-
    prolog_load_context(variable_names, Names),
    member(Name = Other, Names),
    Other == Variable,
    !.
var_property(Variable, singleton(Truth)) :-
    prolog_load_context(term, Term),
    ( occurrences_of_var(Variable, Term, 1) -> Truth = true ; Truth = false ).

% The loader calls this for each term that a hook could change.
load_expanded(Term, Names) :-
    b_setval('$term', Term),
    b_setval('$variable_names', Names),
    expand_term(Term, Expanded),
    load_terms(Expanded, named(Names)).

load_terms(Terms, Manner) :-
    (   is_list(Terms)
    ->  forall(member(Term, Terms), load_terms(Term, Manner))
    ;   Terms == begin_of_file
    ->  true
    ;   Terms == end_of_file
    ->  '$end_source'
    ;   subsumes_term('$source_location'(_, _):_, Terms)
    ->  Terms = _:Term,
        load_terms(Term, Manner)
    ;   nonvar(Terms), ( Terms = (:- Goal) ; Terms = (?- Goal) )
    ->  prolog_load_context(module, Module),
        '$current_site'(Site),
        '$run_directive'(Module:Goal, Site)
    ;   Manner = named(Names)
    ->  '$add_expanded'(Terms, Names)
    ;   '$add_auxiliary'(Terms)
    ).
