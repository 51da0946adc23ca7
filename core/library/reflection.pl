% The rules, atoms and functors that a program has, and the calls that it is making.
:- module(reflection,
          [ current_atom/1, current_blob/2, current_functor/2, non_terminal/1,
            prolog_frame_attribute/3, rule/2, rule/3
          ]).

:- meta_predicate non_terminal(:), rule(:, -), rule(:, -, ?).

%! rule(:Head, -Rule)
%! rule(:Head, -Rule, ?Reference)
%  Rule is a whole fact, :- rule or => rule whose head unifies with Head. Head stays as it is.
rule(Head, Rule) :- rule(Head, Rule, _).
rule(Qualified, Rule, Reference) :-
    strip_module(Qualified, Module, Head),
    ( var(Reference) -> copy_term_nat(Head, Pattern), clause(Module:Pattern, _, Reference) ; true ),
    '$written_clause'(Reference, Written),
    (   Written = (Left => _)
    ->  ( Left = (Own, _) -> true ; Own = Left ),
        \+ Own \= Head,
        Rule = Written
    ;   Written = (Fact :- true)
    ->  Rule = Fact
    ;   Rule = Written
    ).

%! non_terminal(:Indicators)
%  Declares that predicates are grammar rules, which predicate_property/2 then tells.
non_terminal(Indicators) :- '$mark_predicates'(Indicators, non_terminal).

%! current_atom(?Atom)
%  Atom is one of the atoms that exist at present.
current_atom(Atom) :-
    ( var(Atom) -> '$all_atoms'(Atoms), member(Atom, Atoms) ; atom(Atom) ).

%! current_blob(?Atom, ?Type)
%  Like current_atom/1. Type is text.
current_blob(Atom, text) :- current_atom(Atom).

%! current_functor(?Name, ?Arity)
%  A predicate has this name and arity, or a compound term in a clause of the program has.
current_functor(Name, Arity) :- distinct(Name/Arity, functor_in_use_(Name, Arity)).

functor_in_use_(Name, Arity) :-
    predicate_property(Module:Head, defined),
    (   functor(Head, Name, Arity)
    ;   module_property(Module, class(user)),
        predicate_property(Module:Head, interpreted),
        \+ predicate_property(Module:Head, imported_from(_)),
        rule(Module:Head, Rule),
        acyclic_term(Rule),
        sub_term(Term, Rule),
        compound(Term),
        compound_name_arity(Term, Name, Arity)
    ).

%! prolog_frame_attribute(+Frame, +Key, -Value)
%  An active call has this level, parent, predicate_indicator, context_module, top, hidden, goal or argument(N).
%  With parent_goal or parent_goal(Parent), Value is the nearest call from Frame outwards that unifies with it.
prolog_frame_attribute(Frame, Key, Value) :-
    must_be(integer, Frame),
    must_be(nonvar, Key),
    (   Frame > 0, '$frames'(Frame, 1, [frame(_, Module:Indicator, _)])
    ->  frame_attribute_(Key, Frame, Module, Indicator, Value)
    ;   existence_error(frame, Frame)
    ).

frame_attribute_(level, Frame, _, _, Level) :- !, Level = Frame.
frame_attribute_(parent, Frame, _, _, Parent) :- !, Frame > 1, Parent is Frame - 1.
frame_attribute_(top, Frame, _, _, IsTop) :- !, ( Frame =:= 1 -> IsTop = true ; IsTop = false ).
frame_attribute_(hidden, _, _, _, IsHidden) :- !, IsHidden = false.
frame_attribute_(context_module, _, Module, _, Context) :- !, Context = Module.
frame_attribute_(predicate_indicator, _, Module, Indicator, Value) :- !, in_module_(Module, Indicator, Value).
frame_attribute_(goal, Frame, Module, Indicator, Value) :- !,
    nearest_goal_(Frame, Module:Indicator, _, Goal),
    in_module_(Module, Goal, Value).
frame_attribute_(argument(N), Frame, Module, Indicator, Value) :- !,
    must_be(integer, N),
    nearest_goal_(Frame, Module:Indicator, _, Goal),
    compound(Goal),
    arg(N, Goal, Value).
frame_attribute_(parent_goal, Frame, Module, _, Value) :- !, parent_goal_(Frame, Module:Value, _).
frame_attribute_(parent_goal(Parent), Frame, Module, _, Value) :- !,
    parent_goal_(Frame, Module:Value, Found),
    Found > 1,
    Parent is Found - 1.
frame_attribute_(Key, _, _, _, _) :- domain_error(frame_attribute, Key).

parent_goal_(Frame, Qualified, Found) :-
    strip_module(Qualified, Module, Goal),
    must_be(callable, Goal),
    functor(Goal, Name, Arity),
    nearest_goal_(Frame, Module:Name/Arity, Level, Own),
    (   Goal = Own
    ->  Found = Level
    ;   Outer is Level - 1,
        parent_goal_(Outer, Qualified, Found)
    ).

nearest_goal_(Frame, Indicator, Found, Goal) :-
    '$frame_goal'(Frame, Indicator, Found, Goal),
    (   nonvar(Goal)
    ->  true
    ;   Indicator = _:Goal/0
    ->  true
    ;   throw(error(existence_error(frame_goal, Indicator),
                    context(system:prolog_frame_attribute/3, 'this call has not kept its arguments')))
    ).

in_module_(Module, Term, Shown) :-
    ( Module == user, \+ subsumes_term(_:_, Shown) -> Shown = Term ; Shown = Module:Term ).
