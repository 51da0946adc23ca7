% Searching, rewriting and numbering terms.
double(X, Y) :- number(X), Y is 2 * X.
add(X, Sum0, Sum) :- number(X), Sum is Sum0 + X.

case(sub_term, S, sub_term(S, f(a, g(b)))).
case(occurrences, A-B, (T = f(a, _, a), occurrences_of_term(a, T, A), occurrences_of_var(a, T, B))).
case(free_of, N, (member(N-T, [1-f(X), 2-f(_)]), free_of_var(X, T))).
case(mapsubterms, T, mapsubterms(double, f(1, _, [2, a]), T)).
case(foldsubterms, S, foldsubterms(add, f(1, _, [2, a]), 0, S)).
case(mapargs, T, mapargs(succ, f(1, 2), T)).
case(subsumer, G, term_subsumer(f(a, b, a, g(1)), f(c, b, c, g(2)), G)).
case(factorized, T-S, term_factorized(f(g(h(a)), g(h(a)), h(a), c, c), T, S)).
case(same_functor, T, same_functor(T, f(a, b))).
case(varnumbers, yes, (T = f(X, _, X), copy_term(T, U), numbervars(U), varnumbers(U, V), V =@= T)).
case(varnumbers_names, T-B, varnumbers_names(f('$VAR'('Y'), '$VAR'('X'), '$VAR'('Y')), T, B)).
case(max_var_number, M, max_var_number(f('$VAR'(3), '$VAR'(1)), 0, M)).
case(comma_list, L-C, (comma_list((a, (b, c), d), L), comma_list(C, [a, b, c]))).
case(pi_head, H-P, (pi_head(m:f//1, H), pi_head(P, g(_)))).
case(extend_goal, G, once(extend_goal(m:f(a), [b], G))).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true),
             numbervars(R, 0, _),
             format("~w: ~q~n", [Name, R]) )).
