% Going through a trie. core/src/tries.rs has the predicates for single keys.
:- module(tries, [trie_gen/2, trie_gen/3, trie_gen_compiled/2, trie_gen_compiled/3, trie_property/2]).

%! trie_gen(+Trie, ?Key)
%! trie_gen(+Trie, ?Key, ?Value)
%  Key unifies with a key that Trie had when this was called, and Value with its value.
trie_gen(Trie, Key) :-
    (   subsumes_term('<table>'(_), Trie)
    ->  get_returns(Trie, Key)
    ;   trie_gen(Trie, Key, _)
    ).

trie_gen(Trie, Key, Value) :-
    '$trie_candidates'(Trie, Key, Pairs),
    member(Key-Value, Pairs).

%! trie_gen_compiled(+Trie, ?Key)
%! trie_gen_compiled(+Trie, ?Key, ?Value)
%  The same as trie_gen/2,3.
trie_gen_compiled(Trie, Key) :- trie_gen(Trie, Key).
trie_gen_compiled(Trie, Key, Value) :- trie_gen(Trie, Key, Value).

%! trie_property(?Trie, ?Property)
%  Trie has value_count(Count) keys, and takes size(Bytes).
trie_property(Trie, Property) :-
    ( var(Trie) -> current_trie(Trie) ; true ),
    '$trie_size'(Trie, Count, Bytes),
    Known = [value_count(Count), size(Bytes)],
    (   var(Property)
    ->  member(Property, Known)
    ;   functor(Property, Name, 1), memberchk(Name, [value_count, size])
    ->  memberchk(Property, Known)
    ;   domain_error(trie_property, Property)
    ).
