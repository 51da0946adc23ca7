% Taking Prolog code apart and putting it together.
:- module(prolog_code,
          [ body_term_calls/2, comma_list/2, extend_goal/3, head_name_arity/3, is_control_goal/1,
            is_predicate_indicator/1, mkconj/3, mkdisj/3, most_general_goal/2, pi_head/2,
            predicate_label/2, predicate_sort_key/2, semicolon_list/2
          ]).

:- meta_predicate body_term_calls(:, -).

%! comma_list(?Conjunction, ?Goals)
%  Goals lists the members of Conjunction, in either direction.
comma_list(Conjunction, Goals) :- joined_(',', Conjunction, Goals).

%! semicolon_list(?Disjunction, ?Goals)
%  Goals lists the members of Disjunction, in either direction.
semicolon_list(Disjunction, Goals) :- joined_(;, Disjunction, Goals).

joined_(Operator, Term, Members) :-
    (   var(Term), is_list(Members)
    ->  Members = [First|Rest],
        join_(Rest, First, Operator, Term)
    ;   members_(Term, Operator, Members, [])
    ).

join_([], Last, _, Last).
join_([Next|Rest], First, Operator, Term) :-
    Term =.. [Operator, First, Others],
    join_(Rest, Next, Operator, Others).

members_(Term, Operator) -->
    (   { compound(Term), compound_name_arguments(Term, Operator, [Left, Right]) }
    ->  members_(Left, Operator),
        members_(Right, Operator)
    ;   [Term]
    ).

%! mkconj(@A, @B, -Conjunction)
%  Conjunction is (A, B), without a side that is true.
mkconj(A, B, Conjunction) :-
    ( A == true -> Conjunction = B ; B == true -> Conjunction = A ; Conjunction = (A, B) ).

%! mkdisj(@A, @B, -Disjunction)
%  Disjunction is (A ; B), without a side that is false.
mkdisj(A, B, Disjunction) :-
    ( never_(A) -> Disjunction = B ; never_(B) -> Disjunction = A ; Disjunction = (A ; B) ).

never_(Goal) :- ( Goal == false ; Goal == fail ).

%! extend_goal(+Goal0, +Extra, -Goal)
%  Goal is Goal0 with the elements of Extra as further arguments.
extend_goal(Goal0, Extra, Goal) :-
    (   var(Goal0)
    ->  Goal =.. [call, Goal0|Extra]
    ;   Goal0 = Module:Plain0
    ->  Goal = Module:Plain,
        extend_goal(Plain0, Extra, Plain)
    ;   Goal0 =.. Parts0,
        append(Parts0, Extra, Parts),
        Goal =.. Parts
    ).

%! pi_head(?Indicator, ?Head)
%  Head is a goal for the predicate Name/Arity or Name//Arity, in either direction.
pi_head(Indicator, Head) :-
    (   ( nonvar(Indicator) -> Indicator = _:_ ; nonvar(Head), Head = _:_ )
    ->  Indicator = Module:Local,
        Head = Module:Plain,
        pi_head(Local, Plain)
    ;   nonvar(Indicator), Indicator = Name//Shown
    ->  Arity is Shown + 2,
        functor(Head, Name, Arity)
    ;   Indicator = Name/Arity,
        functor(Head, Name, Arity)
    ).

%! head_name_arity(?Head, ?Name, ?Arity)
%  Like functor/3, but a module before Head goes with Name.
head_name_arity(Head, Name, Arity) :-
    (   ( nonvar(Head) -> Head = _:_ ; nonvar(Name), Name = _:_ )
    ->  Head = Module:Plain,
        Name = Module:Local,
        head_name_arity(Plain, Local, Arity)
    ;   compound(Head)
    ->  compound_name_arity(Head, Name, Arity)
    ;   functor(Head, Name, Arity)
    ).

%! most_general_goal(+Goal, -General)
%  General calls the same predicate as Goal, with new variables as its arguments.
most_general_goal(Goal, General) :-
    must_be(callable, Goal),
    head_name_arity(Goal, Name, Arity),
    head_name_arity(Own, Name, Arity),
    General = Own.

%! is_predicate_indicator(@Term)
%  Term is Name/Arity or Name//Arity, with or without a module.
is_predicate_indicator(Term) :-
    nonvar(Term),
    (   Term = Module:Local
    ->  atom(Module), is_predicate_indicator(Local)
    ;   ( Term = Name/Arity -> true ; Term = Name//Arity ),
        atom(Name), integer(Arity), Arity >= 0
    ).

%! is_control_goal(@Goal)
%  Goal is a conjunction, a disjunction, a conditional or a negation.
is_control_goal(Goal) :-
    nonvar(Goal),
    \+ \+ memberchk(Goal, [(_, _), (_ ; _), (_ -> _), (_ *-> _), '|'(_, _), \+ _]).

%! body_term_calls(:Body, -Goal)
%  Goal is Body, or a goal that a control construct or a meta-predicate in it calls.
body_term_calls(Qualified, Goal) :-
    strip_module(Qualified, Module, Body),
    calls_(Body, Module, Module, Goal).

calls_(Term, Outer, Context, Goal) :-
    strip_module(Outer:Term, Module, Body),
    callable(Body),
    (   ( Module == Context -> Goal = Body ; Goal = Module:Body )
    ;   predicate_property(Module:Body, meta_predicate(Modes)),
        arg(Position, Modes, Mode),
        arg(Position, Body, Argument),
        called_(Mode, Argument, Called),
        calls_(Called, Module, Context, Goal)
    ).

called_(^, Argument, Goal) :-
    ( nonvar(Argument), Argument = _^Inner -> called_(^, Inner, Goal) ; Goal = Argument ).
called_(Count, Closure, Goal) :-
    integer(Count), callable(Closure),
    length(Extra, Count),
    extend_goal(Closure, Extra, Goal).

%! predicate_label(+Indicator, -Label)
%  Label is an atom that names the predicate, without its module if that is user, system or a library.
predicate_label(Indicator, Label) :-
    must_be(ground, Indicator),
    ( is_predicate_indicator(Indicator) -> true ; type_error(predicate_indicator, Indicator) ),
    strip_module(user:Indicator, Module, Local),
    (   Module \== user, \+ module_property(Module, class(system)), \+ module_property(Module, class(library))
    ->  format(atom(Label), "~q", [Module:Local])
    ;   format(atom(Label), "~q", [Local])
    ).

%! predicate_sort_key(+Indicator, -Key)
%  Key is the name of the predicate.
predicate_sort_key(Indicator, Key) :-
    strip_module(Indicator, _, Local),
    pi_head(Local, Head),
    functor(Head, Key, _).
