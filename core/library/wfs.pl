% The reasons why an answer is undefined in the well-founded semantics.
%
% A literal is Table-Number for an answer of a table, or Table for the negation of its goal.
:- module(wfs, [answer_residual/2, call_delays/2, call_residual_program/2, delays_residual_program/2]).

:- use_module(library(tabling)).

:- meta_predicate answer_residual(:, :), call_delays(0, :), call_residual_program(0, :),
                  delays_residual_program(:, :).

%! call_delays(:Goal, :Condition)
%  Runs Goal. Condition is true for a true answer, and else the undefined goals that it rests on.
call_delays(Goal, Module:Condition) :-
    with_literals(Goal, Literals),
    conjunction(Module, Literals, Condition).

%! call_residual_program(:Goal, :Clauses)
%  Runs Goal. Clauses are what is left of the program to show why the answer is undefined.
call_residual_program(Goal, Module:Clauses) :-
    with_literals(Goal, Literals),
    reverse(Literals, InOrder),
    program(InOrder, Module, Clauses).

%! delays_residual_program(:Condition, :Clauses)
%  Clauses are the residual program for a Condition from call_delays/2.
delays_residual_program(Condition, Module:Clauses) :-
    findall(Literal, literal_in(Condition, Literal), Literals),
    program(Literals, Module, Clauses).

%! answer_residual(:Goal, :Condition)
%  Goal is an answer in a table, and holds if Condition does.
answer_residual(Goal, Module:Condition) :-
    answer_of(Goal, Answer),
    body(Module, Answer, Condition).

% The literals stay delayed, because the answer is no truer for having been looked at.
with_literals(Goal, Literals) :-
    '$swap_delays'(Outer, []),
    call(Goal),
    '$swap_delays'(Literals, []),
    append(Literals, Outer, All),
    '$swap_delays'(_, All).

answer_of(Qualified, Table-Number) :-
    '$tabling':table_for_instance(Qualified, Table, Answer),
    '$answer_list'(Table, Answers),
    member(v(Answer, Number, _), Answers).

literal_in(Qualified, Literal) :-
    strip_module(Qualified, Module, Condition),
    must_be(callable, Condition),
    (   ( Condition = (First, Second) ; Condition = (First ; Second) )
    ->  ( literal_in(Module:First, Literal) ; literal_in(Module:Second, Literal) )
    ;   Condition = tnot(Goal)
    ->  current_table(Module:Goal, '<table>'(Literal))
    ;   once(answer_of(Module:Condition, Literal))
    ).

program(Literals, Module, Clauses) :-
    empty_assoc(Seen),
    program(Literals, Seen, Module, Clauses).

program([], _, _, []).
program([Literal|Literals], Seen0, Module, Clauses) :-
    (   get_assoc(Literal, Seen0, _)
    ->  program(Literals, Seen0, Module, Clauses)
    ;   put_assoc(Literal, Seen0, true, Seen),
        literal_clauses(Literal, Module, Reached, Clauses, Rest),
        append(Reached, Literals, Pending),
        program(Pending, Seen, Module, Rest)
    ).

% The clause of undefined/0 is left out, as it would explain nothing.
literal_clauses(Literal, Module, Reached, Clauses, Rest) :-
    goal(Module, Literal, Head),
    (   Head == undefined
    ->  Reached = [], Clauses = Rest
    ;   Literal = Table-Number
    ->  '$answer_conditions'(Table, Number, Conditions),
        append(Conditions, Reached),
        body(Module, Literal, Body),
        Clauses = [(Head :- Body)|Rest]
    ;   '$answer_list'(Literal, Answers),
        findall(Literal-Number, member(v(_, Number, true), Answers), Reached),
        Clauses = Rest
    ).

body(Module, Table-Number, Body) :-
    '$answer_conditions'(Table, Number, Conditions),
    list_to_set(Conditions, Distinct),
    maplist(conjunction(Module), Distinct, Conjunctions),
    join(Conjunctions, ;, Body).

conjunction(Module, Literals, Conjunction) :-
    list_to_set(Literals, Distinct),
    maplist(goal(Module), Distinct, Goals),
    join(Goals, ',', Conjunction).

join([], _, true).
join([Goal|Goals], Operator, Joined) :-
    (   Goals == []
    ->  Joined = Goal
    ;   join(Goals, Operator, Rest),
        Joined =.. [Operator, Goal, Rest]
    ).

% A literal whose table has been abolished can only be called undefined.
goal(Module, Literal, Goal) :-
    ( Literal = Table-Number -> true ; Table = Literal ),
    (   '$table_goal'(Table, Home:Plain, Variables)
    ->  ( memberchk(Home, [Module, system]) -> Own = Plain ; Own = Home:Plain ),
        (   var(Number)
        ->  Goal = tnot(Own)
        ;   '$stored_answer'(Table, Number, Variables),
            Goal = Own
        )
    ;   Goal = undefined
    ).
