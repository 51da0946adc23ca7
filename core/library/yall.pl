% Lambda expressions: Params>>Body, Shared/Params>>Body and Shared/Goal.
%
% A lambda is copied before each call, so that one call does not see the
% bindings of another. The variables in Shared, written {X,Y}, are not copied.
:- module(yall,
          [ (>>)/2, (>>)/3, (>>)/4, (>>)/5, (>>)/6, (>>)/7, (>>)/8, (>>)/9,
            (/)/2, (/)/3, (/)/4, (/)/5, (/)/6, (/)/7, (/)/8, (/)/9,
            is_lambda/1, lambda_calls/2, lambda_calls/3
          ]).

:- meta_predicate
    '>>'(?, 0),
    '>>'(?, :, ?),
    '>>'(?, :, ?, ?),
    '>>'(?, :, ?, ?, ?),
    '>>'(?, :, ?, ?, ?, ?),
    '>>'(?, :, ?, ?, ?, ?, ?),
    '>>'(?, :, ?, ?, ?, ?, ?, ?),
    '>>'(?, :, ?, ?, ?, ?, ?, ?, ?),
    '/'(?, 0),
    '/'(?, 1, ?),
    '/'(?, 2, ?, ?),
    '/'(?, 3, ?, ?, ?),
    '/'(?, 4, ?, ?, ?, ?),
    '/'(?, 5, ?, ?, ?, ?, ?),
    '/'(?, 6, ?, ?, ?, ?, ?, ?),
    '/'(?, 7, ?, ?, ?, ?, ?, ?, ?).

%! >>(?Params, :Body)
%! >>(?Params, :Body, ?A1)
%! >>(?Params, :Body, ?A1, ?A2)
%! >>(?Params, :Body, ?A1, ?A2, ?A3)
%! >>(?Params, :Body, ?A1, ?A2, ?A3, ?A4)
%! >>(?Params, :Body, ?A1, ?A2, ?A3, ?A4, ?A5)
%! >>(?Params, :Body, ?A1, ?A2, ?A3, ?A4, ?A5, ?A6)
%! >>(?Params, :Body, ?A1, ?A2, ?A3, ?A4, ?A5, ?A6, ?A7)
%  Calls a fresh copy of Body with the list Params bound to the arguments, as
%  in maplist([X,Y]>>(Y is 2*X), [1,2], Ys). Arguments left over are added to
%  Body. Write {V}/[X]>>Body to share the variable V with the clause around it.
'>>'(Params, Body) :-
    call_lambda_(Params, Body, []).
'>>'(Params, Body, A1) :-
    instance_(Params, Body, Ps, Goal),
    (   Ps = [P1]
    ->  P1 = A1,
        call(Goal)
    ;   bind_(Ps, [A1], Params>>Body, Extra),
        apply(Goal, Extra)
    ).
'>>'(Params, Body, A1, A2) :-
    instance_(Params, Body, Ps, Goal),
    (   Ps = [P1, P2]
    ->  P1 = A1, P2 = A2,
        call(Goal)
    ;   bind_(Ps, [A1, A2], Params>>Body, Extra),
        apply(Goal, Extra)
    ).
'>>'(Params, Body, A1, A2, A3) :-
    instance_(Params, Body, Ps, Goal),
    (   Ps = [P1, P2, P3]
    ->  P1 = A1, P2 = A2, P3 = A3,
        call(Goal)
    ;   bind_(Ps, [A1, A2, A3], Params>>Body, Extra),
        apply(Goal, Extra)
    ).
'>>'(Params, Body, A1, A2, A3, A4) :-
    instance_(Params, Body, Ps, Goal),
    (   Ps = [P1, P2, P3, P4]
    ->  P1 = A1, P2 = A2, P3 = A3, P4 = A4,
        call(Goal)
    ;   bind_(Ps, [A1, A2, A3, A4], Params>>Body, Extra),
        apply(Goal, Extra)
    ).
'>>'(Params, Body, A1, A2, A3, A4, A5) :-
    call_lambda_(Params, Body, [A1, A2, A3, A4, A5]).
'>>'(Params, Body, A1, A2, A3, A4, A5, A6) :-
    call_lambda_(Params, Body, [A1, A2, A3, A4, A5, A6]).
'>>'(Params, Body, A1, A2, A3, A4, A5, A6, A7) :-
    call_lambda_(Params, Body, [A1, A2, A3, A4, A5, A6, A7]).

call_lambda_(Params, Body, Arguments) :-
    instance_(Params, Body, Ps, Goal),
    bind_(Ps, Arguments, Params>>Body, Extra),
    apply(Goal, Extra).

instance_(Params, Body, Ps, Goal) :-
    (   is_list(Params)
    ->  copy_term_nat(Params-Body, Ps-Goal)
    ;   nonvar(Params), Params = Shared/List
    ->  copy_sharing_(Shared, List-Body, Ps-Goal),
        (   is_list(List)
        ->  true
        ;   must_be(list, List)
        )
    ;   must_be(list, Params)
    ).

bind_([], Extra, _, Extra).
bind_([P|Ps], Arguments, Lambda, Extra) :-
    (   Arguments = [A|As]
    ->  bind_(Ps, As, Lambda, Extra),
        P = A
    ;   domain_error(lambda_parameters, Lambda)
    ).

copy_sharing_(Shared, Term, Copy) :-
    (   var(Shared)
    ->  instantiation_error(Shared)
    ;   shared_(Shared)
    ->  copy_term_nat(Shared-Term, Shared-Copy)
    ;   type_error(lambda_free, Shared)
    ).

shared_({}).
shared_({_}).

%! /(?Shared, :Goal)
%! /(?Shared, :Goal, ?A1)
%! /(?Shared, :Goal, ?A1, ?A2)
%! /(?Shared, :Goal, ?A1, ?A2, ?A3)
%! /(?Shared, :Goal, ?A1, ?A2, ?A3, ?A4)
%! /(?Shared, :Goal, ?A1, ?A2, ?A3, ?A4, ?A5)
%! /(?Shared, :Goal, ?A1, ?A2, ?A3, ?A4, ?A5, ?A6)
%! /(?Shared, :Goal, ?A1, ?A2, ?A3, ?A4, ?A5, ?A6, ?A7)
%  Calls a fresh copy of Goal with the arguments added. Only the variables in
%  Shared, written {X,Y}, keep the bindings that the call makes.
'/'(Shared, Goal) :-
    copy_sharing_(Shared, Goal, Copy),
    call(Copy).
'/'(Shared, Goal, A1) :-
    copy_sharing_(Shared, Goal, Copy),
    call(Copy, A1).
'/'(Shared, Goal, A1, A2) :-
    copy_sharing_(Shared, Goal, Copy),
    call(Copy, A1, A2).
'/'(Shared, Goal, A1, A2, A3) :-
    copy_sharing_(Shared, Goal, Copy),
    call(Copy, A1, A2, A3).
'/'(Shared, Goal, A1, A2, A3, A4) :-
    copy_sharing_(Shared, Goal, Copy),
    call(Copy, A1, A2, A3, A4).
'/'(Shared, Goal, A1, A2, A3, A4, A5) :-
    copy_sharing_(Shared, Goal, Copy),
    call(Copy, A1, A2, A3, A4, A5).
'/'(Shared, Goal, A1, A2, A3, A4, A5, A6) :-
    copy_sharing_(Shared, Goal, Copy),
    call(Copy, A1, A2, A3, A4, A5, A6).
'/'(Shared, Goal, A1, A2, A3, A4, A5, A6, A7) :-
    copy_sharing_(Shared, Goal, Copy),
    call(Copy, A1, A2, A3, A4, A5, A6, A7).

%! is_lambda(@Term)
%  Term is a well-formed lambda expression.
is_lambda(Term) :-
    nonvar(Term),
    lambda_parts_(Term, Shared, Params, Body),
    nonvar(Shared),
    shared_(Shared),
    is_list(Params),
    callable(Body).

lambda_parts_(Shared/Body, Shared, [], Body).
lambda_parts_(Head>>Body, Shared, Params, Body) :-
    (   nonvar(Head), Head = Shared/Params
    ->  true
    ;   Shared = {},
        Params = Head
    ).

%! lambda_calls(+Call, -Goal)
%  Goal is what Call runs, where Call is a >> or / term with its arguments.
lambda_calls(Call, Goal) :-
    Call =.. [Name, Head, Body|Arguments],
    Lambda =.. [Name, Head, Body],
    lambda_calls(Lambda, Arguments, Goal).

%! lambda_calls(+Lambda, +Arguments, -Goal)
%  Goal is what Lambda runs when it is called with Arguments, which is a list
%  or the number of arguments.
lambda_calls(Lambda, Arguments, Goal) :-
    (   integer(Arguments)
    ->  length(List, Arguments)
    ;   must_be(list, Arguments),
        List = Arguments
    ),
    must_be(compound, Lambda),
    lambda_parts_(Lambda, Shared, Params, Body),
    instance_(Shared/Params, Body, Ps, Copy),
    bind_(Ps, List, Lambda, Extra),
    extended_(Copy, Extra, Goal).

extended_(Closure, Extra, Goal) :-
    must_be(callable, Closure),
    (   Closure = Module:Plain
    ->  Goal = Module:Inner,
        extended_(Plain, Extra, Inner)
    ;   Closure =.. Parts,
        append(Parts, Extra, All),
        Goal =.. All
    ).
