% What dif/2, freeze/2 and when/2 leave behind, and how it is shown.
left(Term, Copy-Goals) :- copy_term(Term, Copy, Goals).

apart([]).
apart([X|Xs]) :- maplist(dif(X), Xs), apart(Xs).

case(dif_atom, R, (dif(a, X), left(X, R))).
case(dif_shown_once, R, (dif(X, Y), left(X-Y, R))).
case(dif_from_either_side, R, (dif(_, Y), left(Y, R))).
case(dif_arguments, R, (dif([A, B, C], [1, 2, 3]), B = 2, left(A-C, R))).
case(dif_narrows, R, (dif(f(X, Y), f(1, 2)), X = 1, left(Y, R))).
case(dif_is_dropped, R, (dif(f(X, Y), f(1, 2)), X = 2, left(Y, R))).
case(dif_both_at_once, A-B, (dif(X, Y), member(A-B, [1-1, 1-2, g(a)-g(a)]), X-Y = A-B)).
case(dif_through_alias, V, (dif(X, Y), X-Y = a-Z, member(V, [a, b]), Z = V)).
case(dif_later_structure, B, (dif(X, Y), X = f(A), Y = f(B), A = 1, member(B, [1, 2]))).
case(dif_cyclic, X, (A = f(A, 1), B = f(B, X), dif(A, B), member(X, [1, 2]))).
case(dif_counts_permutations, N,
     (length(L, 5), apart(L), aggregate_all(count, maplist(between(1, 5), L), N))).
case(freeze_shown, R, (freeze(X, write(a)), freeze(X, write(b)), left(X, R))).
case(freeze_joins_in_order, S,
     with_output_to(string(S), (freeze(X, write(a)), freeze(Y, write(b)), Y = X, X = 1))).
case(frozen, R, (freeze(X, write(Y)), frozen(X, G), copy_term_nat(X-Y-G, R))).
case(frozen_reaches_others, L, (freeze(X, a), freeze(Y, b(X)), frozen(Y, G), comma_list(G, Gs), length(Gs, L))).
case(frozen_nothing, G, frozen(_, G)).
case(when_conjunction, R, (when((nonvar(X), nonvar(Y)), true), X = 1, left(Y, R))).
case(when_shown_once, R, (when((nonvar(X) ; nonvar(Y)), true), left(X-Y, R))).
case(when_releases, R, (when((nonvar(X) ; nonvar(Y)), true), X = 1, left(Y, R))).
case(when_aliased, R, (when(?=(X, Y), R = same), X = Y)).
case(when_bad_condition, _, when(atom(_), true)).
case(residue, N, (call_residue_vars((freeze(_, true), freeze(X, true), freeze(_, true), X = b), Vs), length(Vs, N))).
case(residue_nested, N,
     (call_residue_vars((freeze(_, true), call_residue_vars(freeze(_, true), [_])), Vs), length(Vs, N))).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true),
             numbervars(R, 0, _),
             format("~w: ~q~n", [Name, R]) )).
