% The constraint that two terms are different.
%
% A constraint is differ(Left, Right, Watched, Retired). Each variable of Watched keeps it in a list,
% newest first. The terms cannot become equal until one of those variables is bound, and then the
% constraint is retired and posted again for what is left of it.
:- module(dif, [dif/2]).

%! dif(?Left, ?Right)
%  Left and Right are different terms, now and whatever is bound later. Unlike
%  \=/2, it may come before the goals that bind them.
dif(Left, Right) :-
    (   var(Left)
    ->  Left \== Right,
        suspend_(Left, Right)
    ;   var(Right)
    ->  suspend_(Right, Left)
    ;   atomic(Left)
    ->  Left \== Right
    ;   unifiable(Left, Right, Bindings)
    ->  forbid_unifier_(Bindings)
    ;   true
    ).

suspend_(Variable, Term) :-
    (   var(Term)
    ->  Watched = [Variable, Term]
    ;   Watched = [Variable]
    ),
    watch_(Watched, differ(Variable, Term, Watched, _)).

% At least one of the bindings must not be made. Fails if there are none.
forbid_unifier_([Variable = Term|Bindings]) :-
    (   Bindings == []
    ->  suspend_(Variable, Term)
    ;   sides_([Variable = Term|Bindings], [], Variables, [], Terms, Aliases),
        Left =.. [f|Variables],
        Right =.. [f|Terms],
        term_variables(Variables-Aliases, Watched),
        watch_(Watched, differ(Left, Right, Watched, _))
    ).

sides_([], Variables, Variables, Terms, Terms, []).
sides_([Variable = Term|Bindings], Variables0, Variables, Terms0, Terms, Aliases0) :-
    (   var(Term)
    ->  Aliases0 = [Term|Aliases]
    ;   Aliases0 = Aliases
    ),
    sides_(Bindings, [Variable|Variables0], Variables, [Term|Terms0], Terms, Aliases).

watch_([], _).
watch_([Variable|Variables], Constraint) :-
    (   get_attr(Variable, dif, Constraints)
    ->  put_attr(Variable, dif, [Constraint|Constraints])
    ;   put_attr(Variable, dif, [Constraint])
    ),
    watch_(Variables, Constraint).

attr_unify_hook([], _).
attr_unify_hook([differ(Left, Right, Watched, Retired)|Constraints], Value) :-
    (   nonvar(Retired)
    ->  true
    ;   atomic(Left), atomic(Right)
    ->  Left \== Right
    ;   nonvar(Value), ( var(Left) ; var(Right) )
    ->  true                            % The unbound side still watches.
    ;   Retired = true,
        drop_retired_(Watched),
        dif(Left, Right)
    ),
    attr_unify_hook(Constraints, Value).

drop_retired_([]).
drop_retired_([Variable|Variables]) :-
    (   get_attr(Variable, dif, Constraints)
    ->  active_(Constraints, Kept),
        (   Kept == []
        ->  del_attr(Variable, dif)
        ;   put_attr(Variable, dif, Kept)
        )
    ;   true
    ),
    drop_retired_(Variables).

active_([], []).
active_([Constraint|Constraints], Kept0) :-
    Constraint = differ(_, _, _, Retired),
    (   var(Retired)
    ->  Kept0 = [Constraint|Kept]
    ;   Kept0 = Kept
    ),
    active_(Constraints, Kept).

attribute_goals(Variable) -->
    { get_attr(Variable, dif, Constraints) },
    goals_(Constraints, Variable).

% Only the first variable that watches a constraint gives its residual goal, so that it is shown once.
goals_([], _) --> [].
goals_([differ(Left, Right, Watched, Retired)|Constraints], Variable) -->
    goals_(Constraints, Variable),
    (   { var(Retired), first_unbound_(Watched, First), First == Variable }
    ->  [dif(Left, Right)]
    ;   []
    ).

first_unbound_([Term|Terms], First) :-
    (   var(Term)
    ->  First = Term
    ;   first_unbound_(Terms, First)
    ).
