:- include('../sweep').

case(assert_facts, 10000, N) :- forall(between(1, N, I), assertz(d(I, a, f(I)))).
case(asserta_facts, 10000, N) :- forall(between(1, N, I), asserta(d(I))).
case(assert_large_terms, 500, N) :- numlist(1, 200, L), forall(between(1, N, I), assertz(d(I, L))).
case(assert_rules, 3000, N) :- forall(between(1, N, I), assertz((d(I, Y) :- Y is I * 2, Y > 0))), forall(between(1, N, I), d(I, _)).
case(counter, 10000, N) :- assertz(d(0)), forall(between(1, N, _), ( retract(d(C)), D is C + 1, assertz(d(D)) )).
case(retractall_and_assert, 10000, N) :- forall(between(1, N, I), ( retractall(d(key, _)), assertz(d(key, I)) )).
case(retractall_by_key, 5000, N) :- fill(N), forall(between(1, N, I), retractall(d(I, _, _))).
case(retractall_whole, 10000, N) :- fill(N), retractall(d(_, _, _)).
case(queue, 5000, N) :- forall(between(1, N, I), assertz(d(I))), forall(between(1, N, _), ( once(retract(d(X))), assertz(d(X)) )).
case(stack, 5000, N) :- forall(between(1, N, I), asserta(d(I))), forall(between(1, N, _), ( once(retract(d(X))), asserta(d(X)) )).
case(stack_under_a_call, 3000, N) :- forall(between(1, N, I), assertz(d(I))), forall(d(_), ( once(retract(d(X))), asserta(d(X)) )).
case(retract_while_iterating, 5000, N) :- fill(N), forall(retract(d(I, _, _)), assertz(d(I))).
case(first_argument, 5000, N) :- fill(N), forall(( between(1, 5, _), between(1, N, I) ), d(I, _, _)).
case(third_argument, 5000, N) :- fill(N), forall(between(1, N, I), d(_, _, f(I))).
case(two_arguments, 4000, N) :- K is truncate(sqrt(N)), forall(( between(1, K, X), between(1, K, Y) ), ( \+ d(X, Y, _), assertz(d(X, Y, v)) )).
case(three_arguments, 4000, N) :- forall(( between(1, N, I), X is I mod 7, Y is I // 7 mod 50, Z is I // 350 ), ( \+ d(X, Y, Z, _), assertz(d(X, Y, Z, v)) )).
case(two_inner_arguments, 4000, N) :- K is truncate(sqrt(N)), forall(( between(1, K, X), between(1, K, Y) ), ( \+ d(at(X, Y, _)), assertz(d(at(X, Y, v))) )).
case(deep_key, 1000, N) :- forall(between(1, N, I), assertz(d(f(g(h(I), _))))), forall(between(1, N, I), d(f(g(h(I), _)))).
case(list_key, 1000, N) :- forall(between(1, N, I), ( \+ d([a, b, I, c]), assertz(d([a, b, I, c])) )).
case(string_key, 3000, N) :- forall(( between(1, N, I), number_string(I, S) ), ( \+ d(S), assertz(d(S)) )).
case(long_string_argument, 5000, N) :- format(string(S), "~*c", [10000, 0'a]), forall(between(1, N, _), \+ empty(S)).
case(keys_among_open_clauses, 1000, N) :- forall(between(1, 50, I), assertz((d(_, I) :- fail))), forall(between(1, N, I), assertz(d(I, 0))), forall(between(1, N, I), d(I, _)).
case(scan, 2000, N) :- fill(N), forall(between(1, 20, _), findall(X, d(X, _, _), _)).
case(small_dynamic, 30000, N) :- fill(4), forall(between(1, N, _), d(3, _, _)).
case(large_fact_other_argument, 3000, N) :- numlist(1, 2000, L), assertz(d(1, L)), forall(between(1, N, _), d(1, _)).
case(dynamic_recursion, 30000, N) :- assertz((d(0) :- !)), assertz((d(X) :- Y is X - 1, d(Y))), d(N).
case(clause_bodies, 20000, N) :- assertz((d(X, Y) :- d(X), d(Y), X < Y)), forall(between(1, N, I), clause(d(I, _), _)).
case(clause_references, 5000, N) :- fill(N), forall(clause(d(_, _, _), true, R), erase(R)).
case(count_clauses, 3000, N) :- forall(between(1, N, I), ( assertz(d(I)), predicate_property(d(_), number_of_clauses(_)) )).
case(many_predicates, 500, N) :- forall(( between(1, N, I), format(atom(P), 'p~d_~d', [N, I]) ), ( G =.. [P, 1], assertz(G), G, current_predicate(P/_) )).
case(many_modules, 500, N) :- forall(between(1, N, I), ( atomic_list_concat([m, N, I], '_', M), assertz(M:a(I)), M:a(_) )).
case(current_predicate, 20000, N) :- forall(between(1, N, _), current_predicate(fill/1)).
case(predicate_property, 10000, N) :- forall(between(1, N, _), ( predicate_property(d(_), dynamic), \+ predicate_property(fill(_), built_in) )).
case(abolish_and_declare, 1000, N) :- forall(between(1, N, I), ( assertz(gone(I)), G = gone(_), G, abolish(gone/1) )).
case(recorded, 10000, N) :- forall(between(1, N, I), recorda(key, v(I))), forall(recorded(key, _, R), erase(R)).
case(flag, 20000, N) :- forall(between(1, N, _), flag(key, X, X + 1)).
case(global_integer, 30000, N) :- nb_setval(k, 0), forall(between(1, N, _), ( nb_getval(k, X), Y is X + 1, nb_setval(k, Y) )).
case(global_term, 20000, N) :- forall(between(1, N, I), ( nb_setval(k, f(I, [a, b], 1.5)), b_getval(k, _) )).
case(gensym, 5000, N) :- forall(between(1, N, _), gensym(g, _)).
case(transaction, 2000, N) :- forall(between(1, N, I), transaction(assertz(d(I)))).
case(snapshot, 2000, N) :- fill(N), forall(between(1, N, I), snapshot(retract(d(I, _, _)))).
case(trie, 10000, N) :- trie_new(T), forall(between(1, N, I), ( trie_insert(T, f(I, a), I), trie_lookup(T, f(I, a), _) )).
case(load_clauses, 500, N) :- with_output_to(string(S), forall(between(1, N, I), format("q~d_~d(X) :- X > ~d, d(X).~n", [N, I, I]))), open_string(S, In), atom_number(Name, N), load_files(Name, [stream(In)]).

fill(N) :- forall(between(1, N, I), assertz(d(I, a, f(I)))).
empty("").
empty([]).
