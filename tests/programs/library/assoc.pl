% library(assoc): the tree stays balanced and in order through every kind of change.
key(Step, Key) :- between(1, 100, N), Key is N * Step mod 101.

put(Key, A0, A) :- put_assoc(Key, A0, Key, A), is_assoc(A).
remove(Key, A0, A) :- del_assoc(Key, A0, Key, A), is_assoc(A).

survivors(PutStep, RemoveStep, Left) :-
    findall(K, key(PutStep, K), Keys),
    findall(K, (key(RemoveStep, K), K mod 20 =\= 0), Unwanted),
    empty_assoc(Empty),
    foldl(put, Keys, Empty, Full),
    foldl(remove, Unwanted, Full, Assoc),
    assoc_to_keys(Assoc, Left).

sample(A) :- list_to_assoc([d-4, b-2, c-3, a-1], A).

case(churn, L, (member(P-R, [1-1, 100-37, 37-100, 59-23]), survivors(P, R, L))).
case(shape, A, sample(A)).
case(repeated_key, A, list_to_assoc([a-1, a-2], A)).
case(out_of_order, A, ord_list_to_assoc([b-1, a-2], A)).
case(not_an_assoc, V, get_assoc(a, foo, V)).
case(delete_absent, B, (sample(A), del_assoc(z, A, _, B))).
case(delete_ends, K-J-L, (sample(A), del_min_assoc(A, K, _, B), del_max_assoc(B, J, _, C), assoc_to_list(C, L))).
case(update, V-L, (sample(A), get_assoc(b, A, V, B, new), assoc_to_values(B, L))).
case(map, L, (sample(A), map_assoc(integer, A), map_assoc(succ, A, B), assoc_to_values(B, L))).
case(keys_out_of_order, yes, is_assoc(t(b, 1, >, t, t(a, 2, -, t, t)))).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
