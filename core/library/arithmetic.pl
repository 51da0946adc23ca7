% Arithmetic functions that a program defines. They are turned into calls while a clause is loaded.
:- module(arithmetic, [arithmetic_expression_value/2, arithmetic_function/1]).

:- meta_predicate arithmetic_expression_value(:, -), arithmetic_function(:).

% function_(Name, Arity, Module) holds each declaration.
:- dynamic function_/3.

%! arithmetic_function(:Indicator)
%  Lets the later clauses of the module use Name/Arity in is/2 and comparisons. Its value is the last argument
%  of the predicate Name/Arity+1. A built-in function of that name goes first.
arithmetic_function(Qualified) :-
    strip_module(Qualified, Module, Indicator),
    must_be(ground, Indicator),
    ( Indicator = Name/Arity -> true ; type_error(predicate_indicator, Indicator) ),
    must_be(atom, Name),
    must_be(nonneg, Arity),
    ( function_(Name, Arity, Module) -> true ; assertz(function_(Name, Arity, Module)) ).

%! arithmetic_expression_value(:Expression, -Value)
%  Like is/2, but Expression may use the declared functions although it was made at run time.
arithmetic_expression_value(Qualified, Value) :-
    strip_module(Qualified, Module, Expression),
    must_be(acyclic, Expression),
    phrase(calls_(Expression, Module, Plain), Calls),
    maplist(call_in_(Module), Calls),
    Value is Plain.

% Programs call this as arithmetic:evaluable/1. Term is made of numbers, functions and variables.
evaluable(Term) :-
    (   ( var(Term) ; number(Term) ; string(Term) ; Term = [_] )
    ->  true
    ;   current_arithmetic_function(Term),
        forall(( compound(Term), arg(_, Term, Argument) ), evaluable(Argument))
    ).

call_in_(Module, Goal) :- call(Module:Goal).

system:goal_expansion(Goal, Expanded) :- expanded_(Goal, Expanded).

expanded_(Goal, Expanded) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, [Left, Right]),
    memberchk(Name, [is, =:=, =\=, <, =<, >, >=]),
    prolog_load_context(module, Module),
    (   Name == (is)
    ->  NewLeft = Left,
        phrase(calls_(Right, Module, NewRight), Calls)
    ;   phrase(( calls_(Left, Module, NewLeft), calls_(Right, Module, NewRight) ), Calls)
    ),
    Calls \== [],
    (   Name == (is), var(NewRight)
    ->  Last = (Left = NewRight)
    ;   Last =.. [Name, NewLeft, NewRight]
    ),
    append(Calls, [Last], Goals),
    comma_list(Expanded, Goals).

% Describes the calls for the declared functions in Expression. Plain has their results in their place.
calls_(Expression, Module, Plain) -->
    (   { callable(Expression), current_arithmetic_function(Expression) }
    ->  { Expression =.. [Name|Arguments] },
        foldl(argument_calls_(Module), Arguments, Plains),
        { Plain =.. [Name|Plains] }
    ;   { callable(Expression), declared_(Expression, Module, Home) }
    ->  { Expression =.. [Name|Arguments] },
        foldl(argument_calls_(Module), Arguments, Plains),
        foldl(evaluated_, Plains, Values),
        { append(Values, [Plain], All), Call =.. [Name|All] },
        ( { Home == Module } -> [Call] ; [Home:Call] )
    ;   { Plain = Expression }
    ).

argument_calls_(Module, Expression, Plain) --> calls_(Expression, Module, Plain).

evaluated_(Plain, Value) --> ( { number(Plain) } -> { Value = Plain } ; [Value is Plain] ).

declared_(Expression, Module, Home) :-
    functor(Expression, Name, Arity),
    function_(Name, Arity, Home),
    ( Home == Module ; Home == user ),
    !.
