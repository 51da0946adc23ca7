% listing/1 and portray_clause/1 lay clauses out as SWI-Prolog does.
:- dynamic fact/1, rule/1, empty/0.

clause_text("fact(['A b', \"s\", X, _|X])").
clause_text("fact(f(a:b, (a, b), {x, y}, -a, \\+a, (a:-b), 1-2, a- -1, a is b))").
clause_text("rule(X) :- X > 1, !, \\+ a, \\+ (a, b), (a -> b ; c, d -> e ; f), (a *-> b ; c), (a -> b), Y is X+1, m:g(Y)").
clause_text("rule(_) :- ((a ; b) ; c), \\+ (a ; b), (\\+ (a, b) -> true ; (x ; y), z)").
clause_text("rule(X) :- findall(Y, (a(Y), b ; c), X), forall(a, b), catch((a, b), _, (c ; d)), once((a, b))").
clause_text("rule(X) :- a_rather_long_name(a_long_first_argument, g([an_element_that_is_long, another_element_that_is_long, a_third|X]), [a])").

main :-
    forall(clause_text(Text), ( term_string(Clause, Text), assertz(Clause) )),
    listing([fact, rule/1, empty]),
    maplist(portray_clause, [a, +, [1, 2], (:- a, b), (a --> b, c), (a, g => b), (a :- true), (a :- b -> c -> d), (a :- {b, c}), f(A, _, A)]),
    portray_clause(current_output, f(V, V), [variable_names(['Name'=V])]).
