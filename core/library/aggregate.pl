% Counting, summing and collecting the solutions of a goal.
:- module(aggregate,
          [ aggregate/3, aggregate/4, aggregate_all/3, aggregate_all/4,
            foreach/2, free_variables/4
          ]).

:- meta_predicate
    aggregate(?, ^, -),
    aggregate(?, ?, ^, -),
    aggregate_all(?, 0, -),
    aggregate_all(?, ?, 0, -),
    foreach(0, 0).

%! aggregate_all(+Spec, :Goal, -Result)
%  Result sums up all solutions of Goal. Spec is count, sum(Expr), max(Expr),
%  min(Expr), max(Number,Witness), min(Number,Witness), bag(Term), set(Term),
%  or a term with several of these as its arguments. With no solutions, a
%  maximum or minimum fails.
aggregate_all(Spec, Goal, Result) :-
    (   var(Spec)
    ->  instantiation_error(Spec)
    ;   operation_(Spec, _, _)
    ->  all_(Spec, Goal, Result)
    ;   plan_(Spec, Row, Plan),
        findall(Row, Goal, Rows),
        summary_(Plan, Rows, Result)
    ).

% The running value is kept in a cell that backtracking does not reset, so no
% list of solutions is built.
all_(count, Goal, Count) :-
    Cell = cell(0),
    (   call(Goal),
        arg(1, Cell, Count0),
        Count1 is Count0 + 1,
        nb_setarg(1, Cell, Count1),
        fail
    ;   arg(1, Cell, Count)
    ).
all_(sum(Expr), Goal, Sum) :-
    Cell = cell(0),
    (   call(Goal),
        arg(1, Cell, Sum0),
        Sum1 is Sum0 + Expr,
        nb_setarg(1, Cell, Sum1),
        fail
    ;   arg(1, Cell, Sum)
    ).
all_(max(Expr), Goal, Max) :-
    Cell = cell(none),
    (   call(Goal),
        arg(1, Cell, Max0),
        (   Max0 == none
        ->  Max1 is Expr
        ;   Max1 is max(Max0, Expr)
        ),
        nb_setarg(1, Cell, Max1),
        fail
    ;   found_(Cell, Max)
    ).
all_(min(Expr), Goal, Min) :-
    Cell = cell(none),
    (   call(Goal),
        arg(1, Cell, Min0),
        (   Min0 == none
        ->  Min1 is Expr
        ;   Min1 is min(Min0, Expr)
        ),
        nb_setarg(1, Cell, Min1),
        fail
    ;   found_(Cell, Min)
    ).
all_(max(Number, Witness), Goal, Max) :-
    Cell = cell(none),
    (   call(Goal),
        arg(1, Cell, Best),
        (   Best = max(Max0, _)
        ->  Number > Max0
        ;   must_be(number, Number)
        ),
        nb_setarg(1, Cell, max(Number, Witness)),
        fail
    ;   found_(Cell, Max)
    ).
all_(min(Number, Witness), Goal, Min) :-
    Cell = cell(none),
    (   call(Goal),
        arg(1, Cell, Best),
        (   Best = min(Min0, _)
        ->  Number < Min0
        ;   must_be(number, Number)
        ),
        nb_setarg(1, Cell, min(Number, Witness)),
        fail
    ;   found_(Cell, Min)
    ).
all_(bag(Term), Goal, Bag) :-
    findall(Term, Goal, Bag).
all_(set(Term), Goal, Set) :-
    findall(Term, Goal, Bag),
    sort(Bag, Set).

found_(cell(Value), Result) :-
    Value \== none,
    Result = Value.

%! aggregate_all(+Spec, +Key, :Goal, -Result)
%  As aggregate_all/3, but solutions that agree on both Key and the terms in
%  Spec count only once.
aggregate_all(Spec, Key, Goal, Result) :-
    plan_(Spec, Row, Plan),
    findall(Key-Row, Goal, Pairs),
    sort(Pairs, Distinct),
    pairs_values(Distinct, Rows),
    summary_(Plan, Rows, Result).

%! aggregate(+Spec, :Goal, -Result)
%  As aggregate_all/3, but like bagof/3 it gives one Result for each binding of
%  the other variables of Goal, and fails if there is no solution. Write
%  Var^Goal to leave Var out of the grouping.
aggregate(Spec, Goal, Result) :-
    plan_(Spec, Row, Plan),
    bagof(Row, Goal, Rows),
    summary_(Plan, Rows, Result).

%! aggregate(+Spec, +Key, :Goal, -Result)
%  As aggregate/3, but solutions that agree on both Key and the terms in Spec
%  count only once.
aggregate(Spec, Key, Goal, Result) :-
    plan_(Spec, Row, Plan),
    setof(Key-Row, Goal, Pairs),
    pairs_values(Pairs, Rows),
    summary_(Plan, Rows, Result).

% Row is what to collect from each solution, and Plan what to do with the rows.
plan_(Spec, Row, Plan) :-
    (   nonvar(Spec), \+ operation_(Spec, _, _), compound(Spec)
    ->  compound_name_arguments(Spec, Name, Specs),
        maplist(single_plan_, Specs, Row, Plans),
        Plan = several(Name, Plans)
    ;   single_plan_(Spec, Row, Plan)
    ).

single_plan_(Spec, Row, Plan) :-
    (   var(Spec)
    ->  instantiation_error(Spec)
    ;   operation_(Spec, Row, Plan)
    ->  true
    ;   domain_error(aggregate_template, Spec)
    ).

operation_(count, 1, count).
operation_(sum(X), X, sum).
operation_(max(X), X, max).
operation_(min(X), X, min).
operation_(max(X, Witness), X-Witness, max_witness).
operation_(min(X, Witness), X-Witness, min_witness).
operation_(bag(X), X, bag).
operation_(set(X), X, set).

summary_(count, Rows, Count) :- length(Rows, Length), Count = Length.
summary_(sum, Rows, Sum) :- sum_list(Rows, Sum).
summary_(max, Rows, Max) :- max_list(Rows, Max).
summary_(min, Rows, Min) :- min_list(Rows, Min).
summary_(max_witness, [X-W|Rows], max(Max, Witness)) :-
    Value is X,
    best_(Rows, 1, Value, W, Max, Witness).
summary_(min_witness, [X-W|Rows], min(Min, Witness)) :-
    Value is X,
    best_(Rows, -1, Value, W, Min, Witness).
summary_(bag, Rows, Rows).
summary_(set, Rows, Set) :- sort(Rows, Set).
summary_(several(Name, Plans), Rows, Result) :-
    summaries_(Plans, Rows, Results),
    compound_name_arguments(Summary, Name, Results),
    Result = Summary.

best_([], _, Best, Witness, Best, Witness).
best_([X-W|Rows], Sign, Best0, Witness0, Best, Witness) :-
    Value is X,
    (   Sign * Value > Sign * Best0
    ->  best_(Rows, Sign, Value, W, Best, Witness)
    ;   best_(Rows, Sign, Best0, Witness0, Best, Witness)
    ).

summaries_([], _, []).
summaries_([Plan|Plans], Rows, [Result|Results]) :-
    first_column_(Rows, Column, Rests),
    summary_(Plan, Column, Result),
    summaries_(Plans, Rests, Results).

first_column_([], [], []).
first_column_([[X|Rest]|Rows], [X|Xs], [Rest|Rests]) :- first_column_(Rows, Xs, Rests).

%! foreach(:Generator, :Goal)
%  Goal holds for every solution of Generator. Unlike forall/2 it runs the
%  goals as one conjunction, so their bindings and constraints remain.
foreach(Generator, Goal) :-
    term_variables(Generator, Varying),
    skeleton_(Varying, Goal, Skeleton, Gaps, []),
    pairs_keys_values(Gaps, Holes, Fixed),
    findall(Holes-Skeleton, Generator, Instances),
    call_all_(Instances, Fixed).

% Skeleton is Term with a new variable, Hole, for each part that no solution changes. The list has
% Hole-Part for each. Such a part is then shared and never copied, which matters if it is large or
% is changed in place.
skeleton_(Varying, Term, Skeleton) -->
    (   { atom(Term) ; integer(Term) }
    ->  { Skeleton = Term }
    ;   { term_variables(Term, Variables),
          \+ ( member(Variable, Varying), member(Same, Variables), Same == Variable )
        }
    ->  [Skeleton-Term]
    ;   { var(Term) }
    ->  { Skeleton = Term }
    ;   { compound_name_arguments(Term, Name, Arguments) },
        foldl(skeleton_(Varying), Arguments, Skeletons),
        { compound_name_arguments(Skeleton, Name, Skeletons) }
    ).

call_all_([], _).
call_all_([Fixed-Goal|Instances], Fixed) :-
    call(Goal),
    call_all_(Instances, Fixed).

%! free_variables(+Goal, +Template, +Known, -Variables)
%  Variables lists the variables of Goal that are not in Template or Known, nor
%  bound by ^, \+, bagof/3 or setof/3, and then those of Known.
free_variables(Goal, Template, Known, Variables) :-
    free_in_(Goal, Template-Known, [], Free),
    append(Free, Known, Variables).

free_in_(Term, Bound, Known, Variables) :-
    (   var(Term)
    ->  term_variables(Bound-Known, Seen),
        (   member(Variable, Seen), Variable == Term
        ->  Variables = Known
        ;   append(Known, [Term], Variables)
        )
    ;   binder_(Term, Local, Scope)
    ->  free_in_(Scope, Local-Bound, Known, Variables)
    ;   compound(Term)
    ->  compound_name_arguments(Term, _, Arguments),
        free_in_all_(Arguments, Bound, Known, Variables)
    ;   Variables = Known
    ).

free_in_all_([], _, Variables, Variables).
free_in_all_([Term|Terms], Bound, Known, Variables) :-
    free_in_(Term, Bound, Known, Known1),
    free_in_all_(Terms, Bound, Known1, Variables).

binder_(\+ _, [], true).
binder_(Local^Goal, Local, Goal).
binder_(bagof(Local, Goal, Bag), Local, Goal-Bag).
binder_(setof(Local, Goal, Set), Local, Goal-Set).
