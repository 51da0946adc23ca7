% Choosing, ordering and grouping the solutions of a goal, as SQL does for rows.
:- module(solution_sequences,
          [ call_nth/2, distinct/1, distinct/2, group_by/4, limit/2, offset/2,
            order_by/2, reduced/1, reduced/3
          ]).

:- meta_predicate
    call_nth(0, ?),
    distinct(0),
    distinct(?, 0),
    group_by(?, ?, 0, -),
    limit(+, 0),
    offset(+, 0),
    order_by(+, 0),
    reduced(0),
    reduced(?, 0, +).

%! limit(+Count, :Goal)
%  The first Count solutions of Goal. Count may be infinite.
limit(Count, Goal) :-
    (   ( Count == infinite ; Count == inf )
    ->  call(Goal)
    ;   Count > 0,
        numbered_(Goal, N),
        (   N =:= Count
        ->  !
        ;   true
        )
    ).

%! offset(+Count, :Goal)
%  The solutions of Goal after the first Count.
offset(Count, Goal) :-
    (   Count < 0
    ->  domain_error(not_less_than_zero, Count)
    ;   numbered_(Goal, N),
        N > Count
    ).

%! call_nth(:Goal, ?N)
%  Goal succeeds for the Nth time. With N unbound, it numbers the solutions from 1.
call_nth(Goal, N) :-
    (   var(N)
    ->  numbered_(Goal, N)
    ;   must_be(integer, N),
        N < 1
    ->  domain_error(not_less_than_one, N)
    ;   numbered_(Goal, Count),
        Count =:= N
    ->  true
    ).

numbered_(Goal, N) :-
    Cell = cell(0),
    call(Goal),
    arg(1, Cell, Before),
    Count is Before + 1,
    nb_setarg(1, Cell, Count),
    N = Count.

%! distinct(:Goal)
%  The solutions of Goal without repeats. Each is given as soon as it is found.
distinct(Goal) :-
    term_variables(Goal, Variables),
    distinct(Variables, Goal).

%! distinct(?Witness, :Goal)
%  The solutions of Goal that bind Witness as no earlier one did.
distinct(Witness, Goal) :-
    empty_nb_set(Seen),
    call(Goal),
    add_nb_set(Witness, Seen, true).

%! reduced(:Goal)
%  As distinct/1 in bounded memory, so a repeat may slip through.
reduced(Goal) :-
    term_variables(Goal, Variables),
    reduced(Variables, Goal, []).

%! reduced(?Witness, :Goal, +Options)
%  As distinct/2, but it forgets what it has seen after size_limit(N) solutions,
%  10000 by default.
reduced(Witness, Goal, Options) :-
    must_be(list, Options),
    forall(member(Option, Options), check_option_(Option)),
    option(size_limit(Limit), Options, 10000),
    empty_nb_set(First),
    Cell = cell(First),
    call(Goal),
    arg(1, Cell, Seen),
    add_nb_set(Witness, Seen, true),
    size_nb_set(Seen, Size),
    (   Size > Limit
    ->  empty_nb_set(Empty),
        nb_setarg(1, Cell, Empty)
    ;   true
    ).

check_option_(Option) :-
    ( option(size_limit(Limit), [Option]) -> must_be(nonneg, Limit) ; domain_error(reduced_option, Option) ).

%! order_by(+Orders, :Goal)
%  The solutions of Goal, sorted by a list of asc(Term) and desc(Term), the most
%  significant first. Solutions that tie keep their order.
order_by(Orders, Goal) :-
    must_be(list, Orders),
    (   Orders == []
    ->  domain_error(non_empty_list, Orders)
    ;   maplist(order_, Orders, Keys, Directions)
    ),
    term_variables(Goal, Variables),
    Row =.. [row, Variables|Keys],
    findall(Row, Goal, Rows),
    sort_columns_(Directions, 2, Rows, Sorted),
    member(Found, Sorted),
    arg(1, Found, Variables).

order_(Order, Key, Direction) :-
    (   var(Order)
    ->  instantiation_error(Order)
    ;   Order = asc(Key)
    ->  Direction = (@=<)
    ;   Order = desc(Key)
    ->  Direction = (@>=)
    ;   domain_error(order_specifier, Order)
    ).

% sort/4 is stable, so the most significant column is sorted last.
sort_columns_([], _, Rows, Rows).
sort_columns_([Direction|Directions], Column, Rows, Sorted) :-
    Next is Column + 1,
    sort_columns_(Directions, Next, Rows, ByRest),
    sort(Column, Direction, ByRest, Sorted).

%! group_by(?By, ?Template, :Goal, -Bag)
%  Bag lists Template for the solutions of Goal that agree on By. Backtracking
%  gives each value of By.
group_by(By, Template, Goal, Bag) :-
    term_variables(By-Template, Named),
    term_variables(Named-Goal, Variables),
    append(Named, Others, Variables),
    bagof(Template, Others^Goal, Bag).
