% Random small constraint models, and what each constraint means in plain arithmetic.
%
% A model is model(Vars, Values, Goals). Values has a short list of candidates for each variable,
% and Goals has their domains and a few constraints in any order.
:- use_module(library(clpfd)).

% check_models(+Topic, +Seed, +Count): prints each model that is solved wrongly, and then a tally.
check_models(Topic, Seed, Count) :-
    set_random(seed(Seed)),
    findall(Outcome, ( between(1, Count, _), model(Topic, Model), check(Model, Outcome) ), Outcomes),
    aggregate_all(count, member(solvable, Outcomes), Solvable),
    aggregate_all(count, member(wrong, Outcomes), Wrong),
    format("~d wrong, ~d solvable~n", [Wrong, Solvable]).

check(Model, Outcome) :-
    Model = model(Vars, Values, Goals),
    findall(Vars, ( maplist(member, Vars, Values), maplist(holds, Goals) ), Expected),
    (   member(Way, [posted, compiled, copied, residual, values_last, values_first, cheapest]),
        catch(findall(Vars, solved(Way, Model), Found), Error, Found = Error),
        \+ ( is_list(Found), msort(Found, Expected) )
    ->  format("~q~n", [wrong(Way, Vars, Goals, expected(Expected), found(Found))]),
        Outcome = wrong
    ;   Expected == []
    ->  Outcome = unsolvable
    ;   Outcome = solvable
    ).

:- dynamic compiled/1.

solved(posted, model(Vars, _, Goals)) :- maplist(call, Goals), strategy(Options), labeling(Options, Vars).
solved(compiled, model(Vars, Values, Goals)) :-
    foldl([Goal, Rest, (Rest, Goal)]>>true, Goals, true, Body),
    retractall(compiled(_)),
    assertz((compiled(Vars) :- Body)),
    random_between(0, 4, Known),
    bind_first(Known, Vars, Values),
    compiled(Vars),
    label(Vars).
solved(copied, model(Vars, _, Goals)) :-
    findall(Vars, maplist(call, Goals), [Copy]), label(Copy), Vars = Copy.
solved(residual, model(Vars, _, Goals)) :-
    findall(Copy-Left, ( maplist(call, Goals), copy_term(Vars, Copy, Left) ), [Vars-Residual]),
    maplist(call, Residual),
    label(Vars).
solved(values_last, model(Vars, Values, Goals)) :-
    maplist(call, Goals), maplist(member, Row, Values), Vars = Row.
solved(values_first, model(Vars, Values, Goals)) :-
    maplist(member, Vars, Values), maplist(call, Goals).
solved(cheapest, model(Vars, _, Goals)) :-
    Vars = [A, B|_],
    findall(Cost-Vars, ( maplist(call, Goals), labeling([min(A - B)], Vars), Cost is A - B ), Pairs),
    keysort(Pairs, Pairs),
    member(_-Vars, Pairs).

bind_first(Count, [Var|Vars], [Values|More]) :-
    Count > 0, !, member(Var, Values), Rest is Count - 1, bind_first(Rest, Vars, More).
bind_first(_, _, _).

strategy([Selection, Order, Branching]) :-
    random_member(Selection, [leftmost, ff, ffc, min, max]),
    random_member(Order, [up, down]),
    random_member(Branching, [step, enum, bisect]).

% check_distinct(+Seed, +Count): all_distinct/1 leaves no value that is not in a solution.
check_distinct(Seed, Count) :-
    set_random(seed(Seed)),
    aggregate_all(count, ( between(1, Count, _), \+ distinct_is_exact ), Wrong),
    format("~d wrong~n", [Wrong]).

distinct_is_exact :-
    random_between(3, 6, Length),
    length(Vars, Length),
    random_member(Scale, [small, small, wide]),
    maplist(candidates(Scale), Vars, Values, Domains),
    findall(Vars, ( maplist(member, Vars, Values), is_set(Vars) ), Solutions),
    (   all_distinct(Vars), maplist(call, Domains)
    ->  transpose(Solutions, Columns),
        maplist(list_to_fdset, Columns, Sets),
        maplist(fd_set, Vars, Sets)
    ;   Solutions == []
    ).

% write_cases(+Seed, +Count): a program that prints the solutions of models, in the order of label/1
% or its reverse. The domains come first, as some constraints of SWI-Prolog demand.
write_cases(Seed, Count) :-
    set_random(seed(Seed)),
    portray_clause((:- use_module(library(clpfd)))),
    portray_clause((main :- forall(case(Vs, G), ( findall(Vs, G, All), print(All), nl )))),
    forall(between(1, Count, _),
           ( random_member(Topic, [linear, arithmetic, logic, global]), write_case(Topic) )).

write_case(Topic) :-
    length(Vars, 4),
    maplist(candidates(small), Vars, _, Domains),
    repeat,
    constraint(Topic, Vars, Goal),
    \+ ( sub_term(Part, Goal), nonvar(Part), is_disputed(Part) ),
    !,
    strategy([_|Options]),
    append(Domains, [Goal, labeling(Options, Vars)], Goals),
    portray_clause(case(Vars, maplist(call, Goals))).

% For some operands of these, SWI-Prolog raises errors, misses solutions or has another meaning.
is_disputed(Part) :-
    Part =.. [Name|Operands],
    (   memberchk(Name, [//, div])
    ->  \+ ( Operands = [_, Divisor], integer(Divisor), Divisor > 0 )
    ;   memberchk(Name, [^, <<, >>, rdiv, msb, lsb, popcount, disjoint2, cumulative])
    ).

% Models

model(Topic, model(Vars, Values, Goals)) :-
    length(Vars, 4),
    (   Topic == wide
    ->  random_member(Scale, [wide, huge]),
        Topics = [linear, linear, product, logic, global]
    ;   Scale = small,
        Topics = [Topic, Topic, Topic, linear]
    ),
    maplist(candidates(Scale), Vars, Values, Domains),
    random_between(1, 2, Count),
    length(Constraints, Count),
    maplist(some_constraint(Topics, Vars), Constraints),
    random_member(X, Vars),
    random_member(Y, Vars),
    random_member(Extra, [true, true, true, true, X = Y, dif(X, Y)]),
    append(Domains, [Extra|Constraints], Ordered),
    (   Scale == huge                   % Between such bounds, propagation could creep for ages.
    ->  Goals = Ordered
    ;   random_permutation(Ordered, Goals)
    ).

some_constraint(Topics, Vars, Goal) :- random_member(Topic, Topics), constraint(Topic, Vars, Goal).

candidates(Scale, Var, Values, Var in Domain) :-
    random_between(2, 5, Count),
    length(Drawn, Count),
    random_member(Least, [-4, -2, 0, 0, 1, 1]),
    maplist(value(Scale, Least), Drawn),
    sort(Drawn, Values),
    foldl([Value, Rest, Rest \/ Value]>>true, Values, 1..0, Domain).

value(small, Least, Value) :- random_between(Least, 4, Value).
value(wide, _, Value) :- near([0, 0, 59, -60, 120], Value).
value(huge, _, Value) :- near([0, 0, 1 << 60, -(1 << 60), 1 << 63, -(1 << 63), 1 << 120], Value).

near(Centres, Value) :- random_member(Centre, Centres), Value is Centre + random(3) - 1.

operand(Vars, X) :- ( maybe(0.8) -> random_member(X, Vars) ; random_between(-2, 4, X) ).

operands(Vars, Count, Xs) :- length(Xs, Count), maplist(operand(Vars), Xs).

% Mostly distinct variables.
row(Vars, Xs) :-
    (   maybe(0.7)
    ->  random_permutation(Vars, Xs)
    ;   operands(Vars, 4, Xs)
    ).

integers(Low, High, Count, Ns) :- length(Ns, Count), maplist(random_between(Low, High), Ns).

relation(Relation) :- random_member(Relation, [#=, #=, #=, #\=, #<, #=<, #>, #>=]).

functions(linear, [(+)/2, (+)/2, (-)/2, (-)/2, (-)/1, scale/1]).
functions(product, [(+)/2, (*)/2, (//)/2, (div)/2, (mod)/2, (rem)/2, min/2, max/2, abs/1]).
functions(arithmetic, [(-)/2, (*)/2, (*)/2, (^)/2, (^)/2, (rdiv)/2|Others]) :- functions(product, Others).
functions(bits, [(/\)/2, (\/)/2, (xor)/2, (\)/1, (<<)/2, (>>)/2, msb/1, lsb/1, popcount/1]).

expression(_, Vars, 0, X) :- !, operand(Vars, X).
expression(Topic, Vars, Depth, Expression) :-
    functions(Topic, Functions),
    random_member(Name/Arity, Functions),
    length(Operands, Arity),
    (   memberchk(Name, [^, <<, >>])
    ->  Below = 0
    ;   Below is random(Depth)
    ),
    maplist(expression(Topic, Vars, Below), Operands),
    (   Name == scale
    ->  random_between(-3, 3, Factor), Operands = [X], Expression = Factor * X
    ;   Expression =.. [Name|Operands]
    ).

constraint(logic, Vars, Goal) :- !, connective(Vars, 2, Goal).
constraint(partial, Vars, Truth #<==> Claim) :- !,
    random_member(Topic, [arithmetic, bits]),
    constraint(Topic, Vars, Claim),
    formula(Vars, 0, Truth).
constraint(global, Vars, Goal) :- !,
    findall(Name, clause(global(Name, _, _), _), Names),
    random_member(Name, Names),
    global(Name, Vars, Goal).
constraint(Topic, Vars, Goal) :-
    relation(Relation),
    expression(Topic, Vars, 2, Left),
    Depth is random(2),
    expression(Topic, Vars, Depth, Right),
    Goal =.. [Relation, Left, Right].

connective(Vars, Depth, Goal) :-
    random_member(Name/Arity, [(#\)/1, (#\)/2, (#/\)/2, (#\/)/2, (#==>)/2, (#<==)/2, (#<==>)/2]),
    length(Operands, Arity),
    Below is Depth - 1,
    maplist(formula(Vars, Below), Operands),
    Goal =.. [Name|Operands].

formula(Vars, Depth, Formula) :-
    random_member(Kind, [nested, nested, linear, linear, product, value, value, member, tuples, truth]),
    (   Kind == nested, Depth > 0 -> connective(Vars, Depth, Formula)
    ;   Kind == truth -> random_member(X, Vars), random_member(Formula, [0, 1, #(X), #(X)])
    ;   Kind == tuples -> global(tuples_in, Vars, Formula)
    ;   Kind == member -> operand(Vars, X), candidates(small, X, _, Formula)
    ;   Kind == value -> operands(Vars, 2, Xs), relation(Relation), Formula =.. [Relation|Xs]
    ;   Kind == nested -> constraint(linear, Vars, Formula)
    ;   constraint(Kind, Vars, Formula)
    ).

:- dynamic global/3.

global(all_different, Vars, all_different(Xs)) :- row(Vars, Xs).
global(all_distinct, Vars, all_distinct(Xs)) :- row(Vars, Xs).
global(distance, Vars, abs(X - Y) #\= N) :- operands(Vars, 2, [X, Y]), random_between(-1, 3, N).
global(sum, Vars, sum(Xs, Relation, X)) :- operands(Vars, 4, [X|Xs]), relation(Relation).
global(scalar_product, Vars, scalar_product(Factors, Xs, Relation, X)) :-
    operands(Vars, 5, [X|Xs]), integers(-3, 3, 4, Factors), relation(Relation).
global(element, Vars, element(N, Xs, X)) :- operands(Vars, 6, [N, X|Xs]).
global(tuples_in, Vars, tuples_in([[A, B], [C, D]], Rows)) :-
    row(Vars, [A, B, C, D]), length(Rows, 9), maplist(integers(0, 3, 2), Rows).
global(global_cardinality, Vars, global_cardinality([A, B, C], [0-P, 1-Q, 2-R, 3-S])) :-
    row(Vars, [A, B, C, D]),
    random_member(Counts, [[D, 1, 1, 0], [D, D, 1, 0], [A, B, C, D], [0, 1, 1, 1]]),
    random_permutation(Counts, [P, Q, R, S]).
global(circuit, Vars, circuit(Xs)) :- row(Vars, [X|Rest]), random_member(Xs, [Rest, [X|Rest]]).
global(chain, Vars, chain(Xs, Relation)) :-
    operands(Vars, 3, Xs), random_member(Relation, [#=, #<, #=<, #>, #>=]).
global(lex_chain, Vars, lex_chain(Lists)) :- length(Lists, 3), maplist(operands(Vars, 2), Lists).
global(zcompare, Vars, ( zcompare(Order, X, Y), dif(Order, Other) )) :-
    operands(Vars, 2, [X, Y]), random_member(Other, [<, =, >]).
global(serialized, Vars, serialized(Starts, Durations)) :-
    operands(Vars, 3, Starts), integers(0, 2, 3, Durations).
global(disjoint2, Vars, disjoint2([r(A, W, B, H), r(C, 2, D, 1), r(1, 1, 1, 2)])) :-
    row(Vars, [A, B, C, D]), integers(1, 3, 2, [W, H]).
global(cumulative, Vars, cumulative(Tasks, [limit(Limit)])) :-
    row(Vars, [A, B, C, D]),
    integers(1, 3, 3, [Long, Much, Limit]),
    random_member(Duration-Use, [D-1, 2-D, 1-1]),
    Tasks = [task(A, Long, _, 1, a), task(B, 2, _, Much, b), task(C, Duration, _, Use, c)].
global(automaton, Vars, automaton(Xs, [source(a), sink(a), sink(b)], Arcs)) :-
    row(Vars, Xs),
    findall(arc(From, X, To),
            ( member(From, [a, b, c]), between(0, 4, X), maybe(0.8), random_member(To, [a, b, c]) ),
            Arcs).

% Meanings

holds(true).
holds((P, Q)) :- holds(P), holds(Q).
holds(X = X).
holds(dif(X, Y)) :- X \== Y.
holds(Formula) :- truth(Formula, 1).
holds(all_different(Xs)) :- is_set(Xs).
holds(all_distinct(Xs)) :- is_set(Xs).
holds(sum(Xs, Relation, X)) :- sum_list(Xs, Sum), related(Relation, Sum, X).
holds(scalar_product(Factors, Xs, Relation, X)) :-
    foldl([F, Y, S0, S]>>(S is S0 + F * Y), Factors, Xs, 0, Sum), related(Relation, Sum, X).
holds(element(N, Xs, X)) :- between(1, 4, N), nth1(N, Xs, X).
holds(global_cardinality(Xs, Pairs)) :-
    forall(member(X, Xs), memberchk(X-_, Pairs)),
    forall(member(Key-Count, Pairs), aggregate_all(count, member(Key, Xs), Count)).
holds(circuit(Xs)) :-
    length(Xs, Length), numlist(1, Length, Nodes), msort(Xs, Nodes),
    foldl(successor(Xs), Nodes, Trip, 1, _), msort(Trip, Nodes).
holds(chain([X, Y, Z], Relation)) :- related(Relation, X, Y), related(Relation, Y, Z).
holds(lex_chain(Lists)) :- msort(Lists, Lists).
holds(zcompare(Order, X, Y)) :- compare(Order, X, Y).
holds(serialized(Starts, Durations)) :-
    pairs_keys_values(Tasks, Starts, Durations),
    forall(two_of(Tasks, A-M, B-N), apart(A, M, B, N)).
holds(disjoint2(Rectangles)) :-
    forall(two_of(Rectangles, r(A, M, B, N), r(C, O, D, P)), ( apart(A, M, C, O) ; apart(B, N, D, P) )).
holds(cumulative(Tasks, [limit(Limit)])) :-
    forall(member(task(Time, Duration, _, Use, _), Tasks),
           (   Duration > 0, Use >= 0,
               aggregate_all(sum(U), ( member(task(S, D, _, U, _), Tasks), S =< Time, Time < S + D ), Load),
               Load =< Limit
           )).
holds(automaton(Xs, Nodes, Arcs)) :- foldl(follow(Arcs), Xs, a, End), memberchk(sink(End), Nodes).

successor(Xs, _, Next, Node, Next) :- nth1(Node, Xs, Next).

follow(Arcs, X, From, To) :- memberchk(arc(From, X, To), Arcs).

two_of(List, X, Y) :- append(_, [X|Later], List), member(Y, Later).

apart(A, M, B, N) :- ( A + M =< B -> true ; B + N =< A ).

truth(0, 0).
truth(1, 1).
truth(#(N), Truth) :- truth(N, Truth).
truth(X in Domain, Truth) :- test(in_domain(X, Domain), Truth).
truth(tuples_in(Tuples, Rows), Truth) :- test(subset(Tuples, Rows), Truth).
truth(#\ P, Truth) :- truth(P #\ 1, Truth).
truth(Formula, Truth) :-
    Formula =.. [Name, P, Q],
    (   memberchk(Name-Value, [(#\)-(A xor B), (#/\)-(A /\ B), (#\/)-(A \/ B), (#==>)-max(1 - A, B),
                               (#<==)-max(A, 1 - B), (#<==>)-(1 - (A xor B))])
    ->  truth(P, A), truth(Q, B), Truth is Value
    ;   comparison(Name, _),
        test(( value(P, A), value(Q, B), related(Name, A, B) ), Truth)
    ).

test(Goal, Truth) :- ( Goal -> Truth = 1 ; Truth = 0 ).

in_domain(X, Rest \/ Y) :- ( X == Y -> true ; in_domain(X, Rest) ).

comparison(#=, =:=).
comparison(#\=, =\=).
comparison(#<, <).
comparison(#=<, =<).
comparison(#>, >).
comparison(#>=, >=).

related(Relation, X, Y) :- comparison(Relation, Test), call(Test, X, Y).

% Fails where the expression has no integer value.
value(N, N) :- integer(N), !.
value(Expression, Value) :-
    Expression =.. [Name|Operands],
    maplist(value, Operands, Values),
    Known =.. [Name|Values],
    \+ ( Known = popcount(N), N < 0 ),
    catch(Value is Known, error(_, _), fail),
    integer(Value).
