% Goals that wait for a variable to be bound.
%
% The attribute is a goal with its module, or both(Earlier, Later) of two such attributes.
:- module(freeze, [call_residue_vars/2, freeze/2, frozen/2]).

:- meta_predicate
    call_residue_vars(0, -),
    freeze(?, 0).

%! freeze(?Variable, :Goal)
%  Runs Goal as soon as Variable is bound, which may be at once.
freeze(Variable, Goal) :-
    (   var(Variable)
    ->  strip_module(Goal, Module, Plain),
        add_(Variable, Module:Plain)
    ;   call(Goal)
    ).

add_(Variable, Goals) :-
    (   get_attr(Variable, freeze, Earlier)
    ->  put_attr(Variable, freeze, both(Earlier, Goals))
    ;   put_attr(Variable, freeze, Goals)
    ).

attr_unify_hook(Goals, Value) :-
    (   var(Value)
    ->  add_(Value, Goals)
    ;   wake_(Goals)
    ).

wake_(both(Earlier, Later)) :- wake_(Earlier), wake_(Later).
wake_(Module:Goal) :- call(Module:Goal).

attribute_goals(Variable) -->
    { get_attr(Variable, freeze, Goals) },
    goals_(Goals, Variable).

goals_(both(Earlier, Later), Variable) --> goals_(Earlier, Variable), goals_(Later, Variable).
goals_(Module:Goal, Variable) --> [freeze(Variable, Module:Goal)].

%! frozen(@Term, -Goal)
%  Goal is the conjunction of the goals and constraints that wait on the
%  variables of Term, or true if there are none.
frozen(Term, Goal) :-
    term_attvars(Term, Constrained),
    term_variables(Term, Own),
    maplist(get_attrs, Constrained, Attributes),
    term_variables(Own-Constrained-Attributes, Variables),
    copy_term(Variables, Copies, Goals),
    Copies = Variables,
    sort(Goals, Distinct),
    conjunction_(Distinct, Goal).

conjunction_([], true).
conjunction_([Goal|Goals], Conjunction) :-
    (   Goals == []
    ->  Conjunction = Goal
    ;   Conjunction = (Goal, Rest),
        conjunction_(Goals, Rest)
    ).

%! call_residue_vars(:Goal, -Variables)
%  Runs Goal. Variables are those that it gave attributes and left with some,
%  even if they cannot be reached from Goal.
call_residue_vars(Goal, Variables) :-
    % put_attr/3 adds its variable to '$attributed' whenever that global variable holds a list.
    (   nb_current('$attributed', Outer), Outer \== false
    ->  true
    ;   Outer = false
    ),
    b_setval('$attributed', []),
    call(Goal),
    b_getval('$attributed', Touched),
    (   Outer == false
    ->  b_setval('$attributed', false)
    ;   append(Touched, Outer, All),
        b_setval('$attributed', All)
    ),
    reverse(Touched, InOrder),
    include(attvar, InOrder, Remaining),
    term_variables(Remaining, Variables).
