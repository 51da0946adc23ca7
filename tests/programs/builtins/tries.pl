% Tries. The expected output is SWI-Prolog's.

filled(Trie) :-
    trie_new(Trie),
    forall(member(Key-Value, [f(1, a)-one, f(2, a)-two, f(_, b)-any, g("s", 1.5)-[x], _-variable]),
           trie_insert(Trie, Key, Value)).

values(Trie, Key, Sorted) :- findall(Value, trie_gen(Trie, Key, Value), All), msort(All, Sorted).

error_of(Goal, Kind) :- catch(Goal, error(Error, _), functor(Error, Kind, _)).

case(variant, Value) :- filled(T), trie_lookup(T, f(_, b), Value), \+ trie_lookup(T, f(1, b), _).
case(gen, Values) :- filled(T), member(Key, [_, f(1, _), f(_, a), f(3, b), g("s", _), h]), values(T, Key, Values).
case(again, Kind) :- filled(T), \+ trie_insert(T, f(1, a), one), error_of(trie_insert(T, f(1, a), new), Kind).
case(update, Value) :- filled(T), \+ \+ trie_update(T, f(1, a), new), trie_lookup(T, f(1, a), Value).
case(delete, Value-Count) :- filled(T), trie_delete(T, f(2, a), Value), trie_property(T, value_count(Count)).
case(set, Keys) :- trie_new(T), include(trie_insert(T), [a, b, a, c, b], Keys).
case(destroyed, Kind) :- filled(T), is_trie(T), trie_destroy(T), \+ is_trie(T), error_of(trie_lookup(T, a, _), Kind).
case(no_trie, Kind) :- error_of(trie_lookup(foo, a, _), Kind).
case(constrained, Kind) :- trie_new(T), freeze(X, true), error_of(trie_insert(T, f(X), 1), Kind).
case(collected, Value) :-
    trie_new(T),
    \+ \+ ( atom_concat(only, here, Atom), trie_insert(T, k, Atom) ),
    garbage_collect_atoms,
    trie_lookup(T, k, Value).

main :- forall(case(Name, Result), ( print(Name = Result), nl )).
