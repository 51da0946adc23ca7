% Constraints beside the rest of the language: errors, coroutines, copying, and what is left over.
:- use_module(library(clpfd)).

% Compiled, these take the path of plain arithmetic when they can.
quotient(X, Y, Z) :- Z #= X // Y.
nested(X, Y, Z) :- Z #= X mod (1 // Y).
power(X, Y, Z) :- Z #= X ^ Y.
sign(X, Sign) :- ( X #< 0 -> Sign = minus ; X #= 0 -> Sign = zero ; Sign = plus ).
capped(X, Y) :- X #> 9, !, Y #= 9.
capped(X, X).

:- table tabled/1.

tabled(X) :- X #> 0.

case(division_by_zero, Z, quotient(1, 0, Z)).
case(nested_division_by_zero, Z, ( member(Y, [0, 1, 2]), nested(5, Y, Z) )).
case(negative_power, Z, ( member(X, [-1, 1, 2]), power(X, -3, Z) )).
case(big_power, Z, power(2, 200, Z)).
case(big_logarithm, Y, ( Z is 3 ^ 200, power(3, Y, Z) )).
case(expression_as_value, Z, quotient(3 + 4, 2, Z)).
case(expression_as_result, x, quotient(7, 2, 1 + 2)).
case(float_operand, Z, quotient(1.0, 1, Z)).
case(atom_result, x, quotient(1, 1, a)).
case(condition, S, ( member(X, [-1, 0, 1, _]), sign(X, S) )).
case(guard, Y, ( member(X, [3, 12, _]), capped(X, Y) )).
case(source_is_kept, Body, clause(quotient(_, _, _), Body)).
case(marks, X, #(X) #= ?(2) + 1).
case(marked_expression, X, X #= #(1 + 1)).

case(unknown_function, X, X #= 6 / 2).
case(bad_domain, X, X in 1..a).
case(open_domain, X, X in 1.._).
case(bad_binding, X, ( X in 1..3, X = a )).
case(bad_formula, B, B #<==> all_different([])).
case(bad_relation, X, sum([X], =, 1)).
case(bad_option, X, labeling([quick], [X, a])).
case(unknown_option, x, labeling([quick], [])).
case(clashing_options, x, labeling([up, down], [])).
case(repeated_option, x, labeling([ff, ff], [])).
case(open_cost, X, ( X in 1..2, labeling([min(X + _)], [X]) )).

case(with_dif, X, ( X in 1..3, dif(X, 2), label([X]) )).
case(with_freeze, Y, ( freeze(X, Y = woken(X)), X #= Z + 1, Z = 1 )).
case(frozen_constraint, X-Y, ( [X, Y] ins 1..3, freeze(X, Y #> X), label([X, Y]) )).
case(with_when, R, ( when(ground(X + Y), R is X * Y), X + Y #= 7, X - Y #= 1, Y in 0..9, label([Y]) )).
case(bound_together, x, ( X #< Y, f(X, Y) = f(2, 1) )).
case(not_unifiable, V, ( X in 1..3, member(V, [0, 2]), X \= V )).
case(copies_are_apart, X-Y, ( X in 1..2, X #< Z, Z #< 4, copy_term(X, Y), label([X, Y]) )).
case(through_findall, Y, ( findall(X-Y, ( X in 1..2, Y #= 2 * X ), [X-Y]), indomain(X) )).
case(through_exception, X, ( catch(( Y in 4..5, throw(ball(Y)) ), ball(X), true), indomain(X) )).
case(undone_by_exception, D, ( X in 1..9, catch(( X #> 5, throw(ball) ), ball, true), fd_dom(X, D) )).
case(tabled_call, T, ( X in 1..2, catch(tabled(X), error(type_error(T, _), _), true) )).
case(tabled_answer, T, catch(tabled(_), error(type_error(T, _), _), true)).
case(residue, N, ( call_residue_vars(_ in 1..2, Vs), length(Vs, N) )).

case(unbounded, X-Y, ( X #> Y, Y #> X )).
case(aliased, X, ( X in 1..3, Y in 2..5, X = Y )).
case(aliased_apart, X, ( X #\= Y, X = Y )).
case(aliased_sum, X-Z, ( X #= Y + Z, X = Y )).
case(roots, X, X * X #= 144).
case(factors, X-Y, X * Y #= 12).
case(equation, X-Y, 2 * X + 3 * Y #= 10).
case(parity, X-Y, 2 * X + 4 * Y #= 11).
case(holes, X, ( X #= Y + 2, Y in 0\/5, X #\= 7 )).
case(choice, X, X #= 1 #\/ X #= 3).
case(reified, B-X, B #<==> X #> 3).
case(entailed, X, ( X #< Y, X in 1..2, Y in 5..6 )).
case(reflection, [D, I, S, N], ( X in inf..3\/5, fd_dom(X, D), fd_inf(X, I), fd_sup(X, S), fd_size(X, N) )).
case(order, O, ( zcompare(O, X, 2), X in 3..5 )).
case(order_given, X, ( zcompare(O, X, 2), O = (<) )).

case(min_first, X-Y, ( [X, Y] ins 1..3, labeling([min], [X, Y]) )).
case(bisected, X-Y, ( X in -3.. -1, Y in -2..0, labeling([max, bisect, down], [X, Y]) )).
case(most_constrained, X-Y, ( [X, Y] ins 1..2, Y #\= _, labeling([ffc], [X, Y]) )).
case(two_costs, X-Y, ( X in 1..3, Y in 1..2, labeling([max(X + Y), min(Y)], [X, Y]) )).
case(cost_matrix, C, ( global_cardinality([X, _], [1-1, 2-1], [cost(C, [[1, 5], [2, 3]])]), indomain(X) )).
case(counters, S, automaton([4, 5], V, [1, 1], [source(a), sink(a)], [arc(a, 1, a, [C + V])], [C], [0], S)).

case(set_algebra, Lists,
     ( list_to_fdset([5, 1, 2, 3], A), range_to_fdset(3..6, B),
       fdset_union(A, B, U), fdset_intersection(A, B, I), fdset_subtract(A, B, S),
       fdset_add_element(S, 9, More), fdset_del_element(U, 4, Fewer), fdset_union([I, S], All),
       maplist(fdset_to_list, [U, I, S, More, Fewer, All], Lists) )).
case(set_parts, [Low, High, Rest, Min, Max, Size, Outside],
     ( range_to_fdset(1..3\/5, Set), fdset_parts(Set, Low, High, Later), fdset_to_range(Later, Rest),
       fdset_min(Set, Min), fdset_max(Set, Max), fdset_size(Set, Size),
       fdset_complement(Set, Complement), fdset_to_range(Complement, Outside) )).
case(set_tests, Test,
     ( fdset_interval(A, 1, 4), fdset_singleton(B, 2), empty_fdset(E), X in_set A, fd_set(X, C),
       member(Test-Goal, [subset-fdset_subset(B, A), superset-fdset_subset(A, B), equal-fdset_eq(A, C),
                          meet-fdset_intersect(A, B), apart-fdset_disjoint(A, E), set-is_fdset(A),
                          junk-is_fdset(junk), member-fdset_member(5, A), empty-empty_interval(3, 1)]),
       Goal )).

shown(X, Goal, Copy-Goals) :-
    Goal,
    copy_term(X, Copy, Qualified),
    maplist([Q, G]>>strip_module(Q, _, G), Qualified, Goals).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(Shown, shown(X, Goal, Shown), R), error(R, _), true),
             numbervars(R, 0, _),
             format("~w: ~q~n", [Name, R]) )).
