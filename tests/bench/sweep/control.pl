:- include('../sweep').

case(call_built_goal, 30000, N) :- forall(between(1, N, I), ( G =.. [double, I, _], G )).
case(call_with_arguments, 50000, N) :- closure(G), forall(between(1, N, I), call(G, I, _)).
case(built_loop, 20000, N) :- run(( between(1, N, I), double(I, J), J > 0, \+ J = 1, fail ; true )).
case(built_forall, 20000, N) :- run(forall(between(1, N, I), ( J is I + 1, J > 0 ))).
case(catch, 30000, N) :- forall(between(1, N, I), catch(double(I, _), _, true)).
case(throw, 10000, N) :- forall(between(1, N, I), catch(throw(ball(I)), ball(_), true)).
case(caught_errors, 5000, N) :- forall(between(1, N, _), ( catch(double(a, _), error(_, _), true), catch(atom_length(_, _), _, true) )).
case(unknown_procedure, 2000, N) :- forall(between(1, N, _), catch(run(missing), _, true)).
case(cleanup, 10000, N) :- forall(between(1, N, I), setup_call_cleanup(true, double(I, _), true)).
case(findall_short, 10000, N) :- forall(between(1, N, _), findall(X, member(X, [a, b, c]), _)).
case(setof_short, 3000, N) :- forall(between(1, N, _), setof(X, Y^member(X-Y, [c-1, a-2, b-3]), _)).
case(bagof_groups, 5000, N) :- forall(bagof(I, ( between(1, N, I), _Key is I mod 100 ), _), true).
case(bagof_open_groups, 1000, N) :- forall(bagof(I, J^( between(1, N, I), J is I mod 100, _Key = f(J, _) ), _), true).
case(aggregate_all, 20000, N) :- aggregate_all(count, between(1, N, _), _), aggregate_all(max(I, a), between(1, N, I), _).
case(aggregate_short, 5000, N) :- forall(between(1, N, _), ( aggregate_all(count, member(_, [a, b]), _), aggregate(sum(X), member(X, [1, 2]), _) )).
case(distinct, 3000, N) :- forall(distinct(K, ( between(1, N, I), K is I // 2 )), true).
case(limit_and_order, 5000, N) :- forall(limit(N, order_by([desc(I)], between(1, N, I))), true).
case(findnsols, 5000, N) :- forall(findnsols(10, I, between(1, N, I), _), true).
case(foreach, 5000, N) :- foreach(between(1, N, I), dif(I, 0)).
case(deep_recursion, 100000, N) :- depth(N, _).
case(many_choice_points, 50000, N) :- choices(N), !.
case(meta_interpreter, 300, N) :- numlist(1, 50, L), forall(between(1, N, _), prove(joined(L, [x], _))).
case(depth_limit, 100, N) :- numlist(1, 500, L), forall(between(1, N, _), call_with_depth_limit(joined(L, [], _), 1000, _)).
case(inference_limit, 5000, N) :- forall(between(1, N, I), call_with_inference_limit(double(I, _), 100, _)).
case(time_limit, 500, N) :- forall(between(1, N, I), call_with_time_limit(10, double(I, _))).
case(freeze, 10000, N) :- forall(between(1, N, I), ( freeze(X, double(X, _)), X = I )).
case(dif, 3000, N) :- forall(between(1, N, I), ( dif(X, Y), dif(f(X, a), f(0, Z)), X = I, Y = 0, Z = a )).
case(dif_on_one_variable, 100, N) :- forall(between(1, N, _), ( numlist(1, 50, L), maplist(dif(X), L), X = 0 )).
case(when, 3000, N) :- forall(between(1, N, I), ( when(ground(X-Y), true), X = I, Y = a )).
case(attributes, 20000, N) :- forall(between(1, N, I), ( put_attr(X, user, I), get_attr(X, user, _), del_attr(X, user) )).
case(continuations, 5000, N) :- forall(between(1, N, I), ( reset(( shift(I), true ), _, K), K )).
case(engines, 5000, N) :- engine_create(I, between(1, N, I), E), forall(between(1, N, _), engine_next(E, _)), engine_destroy(E).
case(table_many_goals, 2000, N) :- forall(between(1, N, I), steps(I, _)).
case(table_hits, 20000, N) :- forall(between(1, N, _), steps(5, _)).
case(table_left_recursion, 5000, N) :- forall(reach(N, _), true).
case(table_best_answer, 2000, N) :- forall(cheapest(N, _, _), true).
case(table_abolish_all, 1000, N) :- forall(between(1, N, _), ( steps(3, _), abolish_all_tables )).
case(table_abolish_one, 1000, N) :- forall(between(1, N, I), steps(I, _)), forall(between(1, N, I), abolish_table_subgoals(steps(I, _))).
case(table_after_a_change, 100, N) :-
    retractall(weight(_, _)),
    forall(between(1, N, I), assertz(weight(I, 1))),
    forall(between(1, N, I), ( retract(weight(I, _)), assertz(weight(I, 2)), subtree(1, _) )).
case(statistics, 5000, N) :- forall(between(1, N, _), ( statistics(inferences, _), get_time(_), current_prolog_flag(bounded, _) )).
case(operators, 3000, N) :- forall(between(1, N, _), ( current_op(_, _, mod), \+ current_op(_, _, foo) )).
case(operators_by_priority, 500, N) :- forall(( between(1, N, _), current_op(200, _, _) ), true).
case(set_flag_and_operator, 2000, N) :- forall(between(1, N, _), ( set_prolog_flag(double_quotes, codes), op(700, xfx, ===>) )).
case(debug_off, 20000, N) :- forall(between(1, N, I), run(( debug(topic, "~w", [I]), assertion(I > 0) ))).

:- table steps/2, reach/2, cheapest(_, _, min).

steps(0, 0).
steps(N, S) :- N > 0, M is N - 1, steps(M, R), S is R + 1.
reach(N, N).
reach(N, Y) :- reach(N, X), X > 0, Y is X - 1.
cheapest(N, N, 0).
cheapest(N, Y, C) :- cheapest(N, X, B), X > 1, member(Step-Cost, [1-1, 2-1]), Y is X - Step, C is B + Cost.

:- dynamic weight/2 as incremental.
:- table subtree/2 as incremental.
subtree(I, Sum) :- ( weight(I, W) -> L is 2 * I, R is L + 1, subtree(L, A), subtree(R, B), Sum is W + A + B ; Sum = 0 ).

closure(add(1)).
run(Goal) :- Goal.
depth(0, 0) :- !.
depth(N, D) :- M is N - 1, depth(M, E), D is E + 1.
choices(0).
choices(N) :- N > 0, member(_, [a, b]), M is N - 1, choices(M).

:- dynamic joined/3.
joined([], L, L).
joined([X|Xs], L, [X|Ys]) :- joined(Xs, L, Ys).
prove(true) :- !.
prove((A, B)) :- !, prove(A), prove(B).
prove(Goal) :- clause(Goal, Body), prove(Body).
