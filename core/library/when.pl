% Goals that wait for a condition.
%
% A suspension is waiting(Condition, Goal, Watched, Retired), kept by each variable of Watched in a
% list, oldest first. When a watched variable is bound, the suspension is retired and the condition
% is tried again.
:- module(when, [when/2]).

:- meta_predicate when(+, 0).

%! when(+Condition, :Goal)
%  Runs Goal as soon as Condition holds. That is nonvar(X), ground(X), ?=(X,Y),
%  or a conjunction or disjunction of conditions.
when(Condition, Goal) :-
    (   cyclic_skeleton_(Condition, [])
    ->  type_error(expression, Condition)
    ;   check_(Condition)
    ),
    strip_module(Goal, Module, Plain),
    try_(Condition, Module:Plain).

cyclic_skeleton_(Condition, Above) :-
    cyclic_term(Condition),
    ( Condition = (A, B) ; Condition = (A ; B) ),
    (   member(Outer, Above), Outer == Condition
    ;   cyclic_skeleton_(A, [Condition|Above])
    ;   cyclic_skeleton_(B, [Condition|Above])
    ).

check_(Condition) :- var(Condition), !, instantiation_error(Condition).
check_(nonvar(_)) :- !.
check_(ground(_)) :- !.
check_(?=(_, _)) :- !.
check_((A, B)) :- !, check_(A), check_(B).
check_((A ; B)) :- !, check_(A), check_(B).
check_(Condition) :- domain_error(when_condition, Condition).

try_(Condition, Goal) :-
    (   unmet_(Condition, Left, Blockers, [])
    ->  term_variables(Blockers, Watched),
        watch_(Watched, waiting(Left, Goal, Watched, _))
    ;   call(Goal)
    ).

% Fails if the condition holds. Otherwise Left is what remains of it, which cannot hold until one of
% the listed variables is bound.
unmet_(nonvar(X), nonvar(X)) --> { var(X) }, [X].
unmet_(ground(X), ground(X)) --> { term_variables(X, [First|_]) }, [First].
unmet_(?=(X, Y), ?=(X, Y)) --> { unifiable(X, Y, Bindings), Bindings \== [] }, [Bindings].
unmet_((A, B), Left) -->
    (   unmet_(A, LeftOfA)
    ->  { Left = (LeftOfA, B) }
    ;   unmet_(B, Left)
    ).
unmet_((A ; B), (LeftOfA ; LeftOfB)) --> unmet_(A, LeftOfA), unmet_(B, LeftOfB).

watch_([], _).
watch_([Variable|Variables], Suspension) :-
    (   get_attr(Variable, when, Earlier)
    ->  append(Earlier, [Suspension], Suspensions)
    ;   Suspensions = [Suspension]
    ),
    put_attr(Variable, when, Suspensions),
    watch_(Variables, Suspension).

attr_unify_hook([], _).
attr_unify_hook([waiting(Condition, Goal, Watched, Retired)|Suspensions], Value) :-
    (   var(Retired)
    ->  Retired = true,
        drop_retired_(Watched),
        try_(Condition, Goal)
    ;   true
    ),
    attr_unify_hook(Suspensions, Value).

drop_retired_([]).
drop_retired_([Variable|Variables]) :-
    (   get_attr(Variable, when, Suspensions)
    ->  exclude(retired_, Suspensions, Kept),
        (   Kept == []
        ->  del_attr(Variable, when)
        ;   put_attr(Variable, when, Kept)
        )
    ;   true
    ),
    drop_retired_(Variables).

retired_(waiting(_, _, _, Retired)) :- nonvar(Retired).

attribute_goals(Variable) -->
    { get_attr(Variable, when, Suspensions) },
    goals_(Suspensions, Variable).

% Only the first variable that watches a suspension gives its residual goal, so that it is shown once.
goals_([], _) --> [].
goals_([waiting(Condition, Goal, [First|_], Retired)|Suspensions], Variable) -->
    (   { var(Retired), First == Variable }
    ->  [when(Condition, Goal)]
    ;   []
    ),
    goals_(Suspensions, Variable).
