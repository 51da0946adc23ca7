% Control constructs and exceptions.
%
% The compiler makes code for most of these in place. The clauses here serve goals that are built
% at run time, which are interpreted and never compiled.

:- meta_predicate
    ','(0, 0), ;(0, 0), ->(0, 0), *->(0, 0), \+(0), ^(?, 0),
    call(0), call(1, ?), call(2, ?, ?), call(3, ?, ?, ?), call(4, ?, ?, ?, ?),
    call(5, ?, ?, ?, ?, ?), call(6, ?, ?, ?, ?, ?, ?), call(7, ?, ?, ?, ?, ?, ?, ?),
    not(0), once(0), ignore(0), forall(0, 0), apply(:, +), catch(0, ?, 0), at_halt(0),
    setup_call_cleanup(0, 0, 0), call_cleanup(0, 0), phrase(//, ?), phrase(//, ?, ?).

%! ,(:First, :Second)
%  Both goals hold.

%! ;(:Either, :Or)
%  One of the goals holds. As ( If -> Then ; Else ), it is a conditional.

%! ->(:Condition, :Then)
%  Runs Then for the first solution of Condition.

%! *->(:Condition, :Then)
%  Runs Then for every solution of Condition. An else branch runs only if there is none.

%! \+(:Goal)
%  Goal has no solution. Binds nothing.

%! call(:Goal)
%! call(:Goal, ?A)
%! call(:Goal, ?A, ?B)
%! call(:Goal, ?A, ?B, ?C)
%! call(:Goal, ?A, ?B, ?C, ?D)
%! call(:Goal, ?A, ?B, ?C, ?D, ?E)
%! call(:Goal, ?A, ?B, ?C, ?D, ?E, ?F)
%! call(:Goal, ?A, ?B, ?C, ?D, ?E, ?F, ?G)
%  Runs Goal, with any further arguments added to its own. A cut in Goal stays inside it.

%! !
%  Commits to the clause that it is in, and to the choices made in that clause so far.
!.

% '$interpret'(+Body, +Module, +CutLevel) runs a body without compiling it. A cut in Body returns to
% the choice level CutLevel.
'$interpret'((First, Second), Module, Cut) :- !,
    '$interpret'(First, Module, Cut),
    '$interpret'(Second, Module, Cut).
'$interpret'(!, _, Cut) :- !,
    '$cut'(Cut).
'$interpret'((Either ; Or), Module, Cut) :- !,
    '$interpret_or'(Either, Or, Module, Cut).
'$interpret'('|'(Either, Or), Module, Cut) :- !,
    '$interpret_or'(Either, Or, Module, Cut).
'$interpret'((Condition -> Then), Module, Cut) :- !,
    '$interpret_or'((Condition -> Then), fail, Module, Cut).
'$interpret'((Condition *-> Then), Module, Cut) :- !,
    '$interpret_opaque'(Condition, Module),
    '$interpret'(Then, Module, Cut).
'$interpret'(\+ Goal, Module, _) :- !,
    \+ '$interpret_opaque'(Goal, Module).
'$interpret'(Module:Goal, _, Cut) :- atom(Module), nonvar(Goal), !,
    '$interpret'(Goal, Module, Cut).
'$interpret'(Goal, Module, _) :-
    call(Module:Goal).

'$interpret_or'((Condition -> Then), Else, Module, Cut) :- !,
    (   '$interpret_opaque'(Condition, Module)
    ->  '$interpret'(Then, Module, Cut)
    ;   '$interpret'(Else, Module, Cut)
    ).
'$interpret_or'((Condition *-> Then), Else, Module, Cut) :- !,
    (   '$interpret_opaque'(Condition, Module)
    *-> '$interpret'(Then, Module, Cut)
    ;   '$interpret'(Else, Module, Cut)
    ).
'$interpret_or'(Either, Or, Module, Cut) :-
    (   '$interpret'(Either, Module, Cut)
    ;   '$interpret'(Or, Module, Cut)
    ).

'$interpret_opaque'(Goal, Module) :-
    '$choice_level'(Cut),
    '$interpret'(Goal, Module, Cut).

'$call_each'([]).
'$call_each'([Goal|Goals]) :- call(Goal), '$call_each'(Goals).

%! not(:Goal)
%  The old name of \+.
not(Goal) :- \+ Goal.

%! once(:Goal)
%  The first solution of Goal.
once(Goal) :- Goal, !.

%! ignore(:Goal)
%  The first solution of Goal, or true if it has none.
ignore(Goal) :- ( Goal -> true ; true ).

%! forall(:Condition, :Action)
%  Action holds for every solution of Condition. Binds nothing.
forall(Condition, Action) :- \+ ( Condition, \+ Action ).

%! ^(?Variables, :Goal)
%  Runs Goal. In bagof/3 and setof/3, solutions are not grouped by Variables.
_ ^ Goal :-
    (   '$iso'                          % ISO has no predicate (^)/2.
    ->  current_prolog_flag(unknown, error),
        throw(error(existence_error(procedure, (^)/2), _))
    ;   Goal
    ).

%! apply(:Goal, +Arguments)
%  Runs Goal with the elements of Arguments added to its own.
apply(Goal, Arguments) :- Call =.. [call, Goal|Arguments], Call.

%! repeat
%  Succeeds again each time that it is backtracked into.
repeat.
repeat :- repeat.

%! halt
%  Ends the program. Under `resolvent run`, the exit status is 2 if loading met an error, and else 0.
halt :- '$usual_status'(Status), halt(Status).

%! at_halt(:Goal)
%  Runs Goal when the program ends. Goals from directives run last, in the order of their text.
:- dynamic '$at_halt'/1.
at_halt(Goal) :-
    ( source_location(_, _) -> assertz('$at_halt'(Goal)) ; asserta('$at_halt'(Goal)) ).

'$halt'(Status) :- '$run_halt_goals', '$exit'(Status).

% Each goal is retracted before it runs, as it may itself halt.
'$run_halt_goals' :-
    (   retract('$at_halt'(Goal))
    ->  ignore(catch(Goal, Ball, print_message(warning, Ball))),
        '$run_halt_goals'
    ;   true
    ).

%! catch(:Goal, ?Catcher, :Recovery)
%  Runs Goal. If that throws a term which unifies with Catcher, runs Recovery in its place.
catch(Goal, Catcher, Recovery) :-
    '$catch_point'(Catcher, Recovery, []),
    Goal,
    '$leave_guard'.

% Like catch/3, and Place is the place of the goal that threw. If it is `true`, an error gets a backtrace.
'$catch_at'(Goal, Catcher, Place, Recovery) :-
    '$catch_point'(Catcher, Recovery, Place),
    Goal,
    '$leave_guard'.

%! setup_call_cleanup(:Setup, :Goal, :Cleanup)
%  Runs Setup once and then Goal. Cleanup runs as soon as Goal is over, however that comes about.
setup_call_cleanup(Setup, Goal, Cleanup) :-
    once(Setup),
    % A call of call_cleanup/2 would let a limit strike before the cleanup is in place.
    strip_module(Cleanup, _, Plain),
    ( callable(Plain) -> true ; must_be(callable, Plain) ),
    '$cleanup_point'(Cleanup),
    Goal,
    '$leave_guard'.

%! call_cleanup(:Goal, :Cleanup)
%  Like setup_call_cleanup/3 with nothing to set up.
call_cleanup(Goal, Cleanup) :-
    strip_module(Cleanup, _, Plain),
    ( callable(Plain) -> true ; must_be(callable, Plain) ),
    '$cleanup_point'(Cleanup),
    Goal,
    '$leave_guard'.

'$clean_up'(Cleanup) :- ignore(Cleanup).

% Runs Cleanup while an exception is under way. That exception wins over any that Cleanup throws.
'$clean_up_quietly'(Cleanup) :- ignore(catch(Cleanup, _, true)).

%! phrase(:Body, ?List)
%  The grammar rule body Body describes List.
phrase(Body, List) :- phrase(Body, List, []).

%! phrase(:Body, ?List, ?Rest)
%  The grammar rule body Body describes List up to Rest.
phrase(Qualified, List, Rest) :-
    strip_module(Qualified, Module, Body),
    ( var(Body) -> throw(error(instantiation_error, context(system:phrase/3, _))) ; true ),
    '$could_be_list'(List),
    '$could_be_list'(Rest),
    '$grammar_body'(Body, List0, Rest0, Goal),
    List0 = List,
    Rest0 = Rest,
    call(Module:Goal).

'$could_be_list'(Term) :-
    (   var(Term) -> true
    ;   Term == [] -> true
    ;   Term = [_|_] -> true
    ;   throw(error(type_error(list, Term), context(system:phrase/3, _)))
    ).

'$no_matching_rule'(Goal) :-
    strip_module(Goal, _, Head),
    functor(Head, Name, Arity),
    throw(error(existence_error(matching_rule, Goal), context(Name/Arity, _))).

% While a test runs, the first assertion that fails is kept, since the test may catch the error.
:- dynamic '$watching_assertions'/0, '$failed_assertion'/1.
'$note_assertion'(Ball) :-
    ( retract('$watching_assertions') -> assertz('$failed_assertion'(Ball)) ; true ).
