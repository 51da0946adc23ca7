% Goals and lambdas that are written as arguments are compiled, and mean what they do when they are interpreted.
age(ann, 30).
age(bob, 25).
age(cy, 30).

case(cut_stays_inside, X) :- member(X, [1, 2]), catch((member(_, [a, b]), !), _, fail).
case(cut_from_a_variable, X) :- Cut = !, catch((member(X, [1, 2]), Cut), _, fail).
case(bindings_are_undone, X-Ball) :- catch((X = 1, throw(ball(X))), Ball, true).
case(no_goal, Kind) :- catch((fail, 1), error(type_error(Kind, _), _), true).
case(unknown, What) :- catch((true, missing(1)), error(existence_error(_, What), _), true).
case(free_variables, Age-Names) :- setof(Name, (age(Name, Age), Age > 20), Names).
case(quantified, Names) :- setof(Name, Age^Twice^(age(Name, Age), Twice is 2 * Age), Names).
case(bound_quantifier, Names) :- Hidden = f(Age), bagof(Name, Hidden^(age(Name, Age), true), Names).
case(counted, N) :- aggregate_all(count, (between(1, 10, X), X mod 3 =:= 0), N).
case(limited, X) :- limit(2, (between(1, inf, X), X mod 2 =:= 0)).
case(cleanup, Text) :-
    with_output_to(atom(Text), setup_call_cleanup(write(a), (write(b), write(c)), write(d))).

case(lambda, Ys-Zs) :- maplist([X, Y]>>(Y is 2 * X), [1, 2], Ys), maplist([X, Y]>>(Y is X + 1), Ys, Zs).
case(ground_global, Ys) :- N = 10, maplist([X, Y]>>(Y is X + N), [1, 2], Ys).
case(unbound_global_is_copied, Z) :- var(Z), maplist([X]>>(Z = X), [1, 2]).
case(open_global_is_copied, Z) :- Z = f(_), maplist([X]>>(Z = f(X)), [1, 2]).
case(later_variable_is_local, Z) :- maplist([X]>>(Z = X), [1, 2]), var(Z).
case(variable_of_another_argument, Z) :- maplist([X]>>(X = Z, Z = 1), [Z, _]).
case(shared, Z) :- maplist({Z}/[X]>>(Z = X), [1, 1]).
case(shared_clashes, Z) :- maplist({Z}/[X]>>(Z = X), [1, 2]).
case(shared_and_copied, Z-W) :- W = g(_, Z), maplist({Z}/[X]>>(W = g(X, 7)), [1, 2]).
case(bound_parameter, Kept) :- X = 2, include([X]>>true, [1, 2, 3], Kept).
case(patterns, Sum) :- foldl([_-V, S0, S]>>(S is S0 + V), [a-1, b-2], 0, Sum).
case(cut_in_lambda, Ys) :- maplist([L, Y]>>(member(Y, L), !), [[1, 2], [3, 4]], Ys).
case(choices_in_lambda, Ys) :- maplist([L, Y]>>member(Y, L), [[1, 2], [3]], Ys).
case(fewer_parameters, Ys) :- maplist([X]>>succ(X), [1, 2], Ys).
case(nested, Rows) :- maplist([N, Row]>>maplist([X, Y]>>(Y is X * N), [1, 2], Row), [1, 10], Rows).
case(attributes_are_dropped, ok) :- freeze(Z, fail), maplist([X]>>(Z = X), [1]).
case(sorted, Sorted) :- predsort([O, _-A, _-B]>>compare(O, A, B), [a-2, b-1], Sorted).

main :-
    forall(clause(case(Name, _), _), show(Name)).

show(Name) :-
    findall(Result, case(Name, Result), Results),
    numbervars(Results, 0, _),
    format("~w: ~q~n", [Name, Results]).
