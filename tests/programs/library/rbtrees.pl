% Red-black trees, also against an ordered set over a long run of changes.
sample(T) :- list_to_rbtree([c-3, a-1, e-5, b-2], T).

churn(0, _, Tree, Set, Set) :- !, rb_keys(Tree, Set).
churn(Steps, Seed0, Tree0, Set0, Set) :-
    Seed is (Seed0 * 1103515245 + 12345) mod 2147483648,
    Key is (Seed >> 8) mod 60,
    (   rb_delete(Tree0, Key, Tree)
    ->  ord_selectchk(Key, Set0, Set1)
    ;   rb_insert_new(Tree0, Key, Steps, Tree),
        ord_add_element(Set0, Key, Set1)
    ),
    is_rbtree(Tree),
    Left is Steps - 1,
    churn(Left, Seed, Tree, Set1, Set).

add(_-V, Sum0, Sum) :- Sum is Sum0 + V.

case(churn, Set, (rb_new(T), churn(2000, 1, T, [], Set))).
case(built_balanced, yes,
     forall(between(0, 40, N),
            (findall(K-K, between(1, N, K), L), ord_list_to_rbtree(L, T), is_rbtree(T), rb_visit(T, L)))).
case(lookup, K-V, (sample(T), member(K, [a, d, e]), rb_lookup(K, V, T))).
case(in, K-V, (sample(T), rb_in(K, V, T))).
case(next, K-N, (sample(T), member(K, [a, b, c, d, e]), rb_next(T, K, N, _))).
case(previous, K-P, (sample(T), member(K, [a, b, c, d, e]), rb_previous(T, K, P, _))).
case(insert_replaces, L, (sample(T), rb_insert(T, b, x, U), rb_visit(U, L))).
case(insert_new_refuses, U, (sample(T), rb_insert_new(T, b, x, U))).
case(apply, L, (sample(T), rb_apply(T, c, succ, U), rb_visit(U, L))).
case(ends, A-B-L, (sample(T), rb_del_min(T, A, _, U), rb_del_max(U, B, _, V), rb_keys(V, L))).
case(map, L, (sample(T), rb_map(T, succ, U), rb_partial_map(U, [a, e], succ, V), rb_visit(V, L))).
case(fold, S-N, (sample(T), rb_fold(add, T, 0, S), rb_size(T, N))).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true),
             numbervars(R, 0, _),
             format("~w: ~q~n", [Name, R]) )).
