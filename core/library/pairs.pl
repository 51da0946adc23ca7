% Lists of Key-Value pairs, as keysort/2 takes them.
:- module(pairs,
          [ group_pairs_by_key/2, map_list_to_pairs/3, pairs_keys/2,
            pairs_keys_values/3, pairs_values/2, transpose_pairs/2
          ]).

:- meta_predicate map_list_to_pairs(2, +, -).

%! pairs_keys_values(?Pairs, ?Keys, ?Values)
%  Pairs is a list of Key-Value with these Keys and Values. Any one of the
%  three lists is enough to give.
pairs_keys_values(Pairs, Keys, Values) :-
    (   nonvar(Pairs)
    ->  unzip_(Pairs, Keys, Values)
    ;   nonvar(Keys)
    ->  zip_keys_(Keys, Values, Pairs)
    ;   zip_values_(Values, Keys, Pairs)
    ).

unzip_([], [], []).
unzip_([K-V|Pairs], [K|Ks], [V|Vs]) :- unzip_(Pairs, Ks, Vs).

zip_keys_([], [], []).
zip_keys_([K|Ks], [V|Vs], [K-V|Pairs]) :- zip_keys_(Ks, Vs, Pairs).

zip_values_([], [], []).
zip_values_([V|Vs], [K|Ks], [K-V|Pairs]) :- zip_values_(Vs, Ks, Pairs).

%! pairs_keys(?Pairs, ?Keys)
%  Keys has the key of each Key-Value in Pairs.
pairs_keys(Pairs, Keys) :-
    (   var(Pairs)
    ->  zip_keys_(Keys, _, Pairs)
    ;   keys_(Pairs, Keys)
    ).

keys_([], []).
keys_([K-_|Pairs], [K|Ks]) :- keys_(Pairs, Ks).

%! pairs_values(?Pairs, ?Values)
%  Values has the value of each Key-Value in Pairs.
pairs_values(Pairs, Values) :-
    (   var(Pairs)
    ->  zip_values_(Values, _, Pairs)
    ;   values_(Pairs, Values)
    ).

values_([], []).
values_([_-V|Pairs], [V|Vs]) :- values_(Pairs, Vs).

%! group_pairs_by_key(+Pairs, -Groups)
%  Groups has a Key-Values for each run of neighbours in Pairs with identical
%  keys. Sort with keysort/2 first to get one group for each key.
group_pairs_by_key([], []).
group_pairs_by_key([K-V|Pairs], [K-[V|Vs]|Groups]) :-
    same_key_(Pairs, K, Vs, Rest),
    group_pairs_by_key(Rest, Groups).

same_key_(Pairs, Key, Values, Rest) :-
    (   Pairs = [K-V|More], K == Key
    ->  Values = [V|Vs],
        same_key_(More, Key, Vs, Rest)
    ;   Values = [],
        Rest = Pairs
    ).

%! transpose_pairs(+Pairs, -Transposed)
%  Transposed has a Value-Key for each Key-Value in Pairs, sorted by Value.
transpose_pairs(Pairs, Transposed) :-
    swapped_(Pairs, Swapped),
    keysort(Swapped, Transposed).

swapped_([], []).
swapped_([K-V|Pairs], [V-K|Swapped]) :- swapped_(Pairs, Swapped).

%! map_list_to_pairs(:KeyOf, +List, -Pairs)
%  Pairs has a Key-X for each element X of List, where call(KeyOf, X, Key).
%  With keysort/2 and pairs_values/2 this sorts a list by a computed key.
map_list_to_pairs(KeyOf, List, Pairs) :- keyed_(List, KeyOf, Pairs).

keyed_([], _, []).
keyed_([X|Xs], KeyOf, [Key-X|Pairs]) :-
    call(KeyOf, X, Key),
    keyed_(Xs, KeyOf, Pairs).
