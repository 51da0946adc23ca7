% Taking Prolog code apart and putting it together.
:- module(prolog_code,
          [comma_list/2, extend_goal/3, mkconj/3, mkdisj/3, pi_head/2, semicolon_list/2]).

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
