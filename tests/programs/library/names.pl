% New atoms from gensym/2, and the old names of library(backcomp).
case(gensym, A, (member(B, [n, n, m, n]), gensym(B, A))).
case(reset_one, A-B, (reset_gensym(n), gensym(n, A), gensym(m, B))).
case(reset_all, A, (reset_gensym, gensym(m, A))).
case(sumlist, S, sumlist([1, 2, 3], S)).
case(concat_atom, A, concat_atom([a, 1, b], A)).
case(concat_atom_rest, X, concat_atom([a, X], abc)).
case(concat_atom_splits, L, concat_atom(L, ',', 'a,b')).
case(merge, L, merge([1, 3], [1, 2], L)).
case(merge_set, L, merge_set([1, 3], [1, 2], L)).
case(sublist, L, sublist(atom, [a, 1, b], L)).
case(substring, S, substring("hello", 2, 3, S)).
case(sformat, S, sformat(S, "~w!", [hi])).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
