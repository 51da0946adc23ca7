% Tabling: a predicate remembers its answers, so left and mutual recursion come to an end.
:- module(tabling, [abolish_module_tables/1, abolish_table_subgoals/1, (table)/1, tnot/1]).

:- meta_predicate abolish_table_subgoals(:), table(:), tnot(0).
:- dynamic table_goal/3.

%! table(:Specs)
%  Tables the predicates Name/Arity. A head such as path(_, _, min) keeps only the best answer for
%  its other arguments: by min, max, first, last, sum, lattice(Join/3) or po(Better/2).
table(Specs) :-
    '$table_items'(Specs, Items),
    forall(member(item(Module, Spec, Options), Items),
           ( maplist(check_option, Options), must_be(callable, Spec), table_(Spec, Module) )).

table_(Name//Arity, Module) :- !, Full is Arity + 2, table_(Name/Full, Module).
table_(Qualified/Arity, Outer) :-
    !,
    strip_module(Outer:Qualified, Module, Name),
    functor(Modes, Name, Arity),
    wrap(Modes, Module).
table_(Modes, Module) :- wrap(Modes, Module).

% The accepted options change only how fast the answers come. Others, such as incremental, would
% change the answers.
check_option(Option) :- var(Option), !, instantiation_error(Option).
check_option(Option) :- memberchk(Option, [variant, subsumptive, shared, private]), !.
check_option(Option) :-
    format(atom(Reason), "tabling `as ~q` is not supported", [Option]),
    throw(error(domain_error(table_option, Option), context(_, Reason))).

%! tnot(:Goal)
%  The tabled Goal has no answer. It is an error if that depends on a table which is still being filled.
tnot(Goal) :- findall(found, Goal, []).

%! abolish_table_subgoals(:Goal)
%  Forgets the answers of the tabled calls that unify with Goal.
abolish_table_subgoals(Qualified) :-
    strip_module(Qualified, Module, Goal),
    must_be(callable, Goal),
    ( predicate_property(Module:Goal, imported_from(Home)) -> true ; Home = Module ),
    forall(table_goal(Goal, Home, Variant), abolish_tables(Home:Variant)).

%! abolish_module_tables(+Module)
%  Forgets the answers of the tabled predicates of Module.
abolish_module_tables(Module) :- must_be(atom, Module), abolish_tables(Module:_).

abolish_tables(Pattern) :-
    '$tables'(Tables),
    findall(Table, member(Table-Pattern, Tables), Matching),
    '$abolish_tables'(Matching).

wrap(Spec, Module) :-
    Spec =.. [Name|Modes],
    split_arguments(Modes, Module, Given, Own, Keys, Joins, Wanted, Values),
    Head =.. [Name|Given],
    atom_concat(Name, ' tabled', WorkerName),
    Worker =.. [WorkerName|Own],
    Variant =.. [Name|Keys],
    (   Joins == []
    ->  Body = all_answers(Module:Variant, Module:Worker)
    ;   Body = best_answers(Module:Variant, Module:Worker, Joins, Values, Wanted)
    ),
    '$wrap_predicate'(Module:Worker, (Head :- '$tabling':Body)),
    retractall(table_goal(Head, Module, _)),
    assertz(table_goal(Head, Module, Variant)).

% An argument with a mode is left out of the table's goal, and unified only with the best answer.
split_arguments([], _, [], [], [], [], [], []).
split_arguments([Mode|Modes], Module, [Given|Givens], [Own|Owns], Keys, Joins, Wanted, Values) :-
    (   ( var(Mode) ; Mode == index ; Mode == (+) )
    ->  Own = Given, Keys = [Given|Keys1], Joins = Joins1, Wanted = Wanted1, Values = Values1
    ;   join_for(Mode, Module, Join),
        Keys = Keys1, Joins = [Join|Joins1], Wanted = [Given|Wanted1], Values = [Own|Values1]
    ),
    split_arguments(Modes, Module, Givens, Owns, Keys1, Joins1, Wanted1, Values1).

join_for(lattice(Spec), Module, lattice(Closure)) :- !, closure(Module:Spec, Closure).
join_for(po(Spec), Module, po(Closure)) :- !, closure(Module:Spec, Closure).
join_for(-, _, first) :- !.
join_for(Mode, _, Mode) :-
    ( memberchk(Mode, [first, last, min, max, sum]) -> true ; domain_error(tabled_mode, Mode) ).

closure(Qualified, Module:Name) :-
    strip_module(Qualified, Module, Spec),
    must_be(callable, Spec),
    ( Spec = Name/_ -> true ; functor(Spec, Name, _) ).

all_answers(Goal, Worker) :-
    '$unconstrained'(Goal),
    '$table_for'(Goal, Table, Answer, IsNew),
    ( IsNew == true -> fill(Table, produce(Table, Worker, Answer)) ; true ),
    consume(Table, Answer, Goal).

best_answers(Goal, Worker, Joins, Values, Wanted) :-
    '$unconstrained'(Goal),
    '$table_for'(Goal, Table, Key, IsNew),
    ( IsNew == true -> fill(Table, produce_best(Table, Worker, Joins, Key, Values)) ; true ),
    consume(Table, Key-Wanted, Goal).

consume(Table, Answer, Goal) :-
    (   '$completed_answers'(Table, Count)
    ->  '$each_answer'(Table, 0, Count, Answer)
    ;   '$suspend'(Table, Answer, Goal)
    ).

fill(Table, Producer) :-
    catch(fill_(Table, Producer), Ball, ( '$abandon'(Table), throw(Ball) )).

fill_(_, Producer) :- call(Producer).
fill_(Table, _) :-
    repeat,
    ( '$has_work'(Table) -> '$resume_consumer', fail ; ! ).

produce(Table, Worker, Answer) :-
    '$delimit',
    call(Worker),
    '$unconstrained'(Answer),
    '$add_answer'(Table, Answer),
    fail.

produce_best(Table, Worker, Joins, Key, Values) :-
    '$delimit',
    call(Worker),
    '$unconstrained'(Key-Values),
    '$mark_uses'(Own),
    (   '$best_answer'(Table, Key, Key-Olds)
    ->  once(maplist(join, Joins, Olds, Values, Bests)),
        Bests \=@= Olds,
        % The proof of the old answer stays only if the new one is made from it.
        ( Bests == Values, \+ combines(Joins) -> '$drop_uses'(Own) ; true )
    ;   Bests = Values
    ),
    '$replace_answer'(Table, Key, Key-Bests),
    fail.

combines(Joins) :- member(Join, Joins), ( Join == sum ; Join = lattice(_) ).

join(first, Old, _, Old).
join(last, _, New, New).
join(min, Old, New, Best) :- ( New @< Old -> Best = New ; Best = Old ).
join(max, Old, New, Best) :- ( New @> Old -> Best = New ; Best = Old ).
join(sum, Old, New, Sum) :- Sum is Old + New.
join(lattice(Join), Old, New, Best) :- call(Join, Old, New, Best).
join(po(Better), Old, New, Best) :- ( call(Better, Old, New) -> Best = Old ; Best = New ).
