% Hash tables that change in place, and change back on backtracking.
%
% A table is ht(Size, Buckets). Each argument of Buckets is a list of Key-Value, and there are always
% at least as many buckets as keys.
:- module(hashtable,
          [ ht_del/3, ht_gen/3, ht_get/3, ht_is_hashtable/1, ht_keys/2, ht_new/1,
            ht_pairs/2, ht_put/3, ht_put/5, ht_put_new/3, ht_size/2, ht_update/4
          ]).

%! ht_new(-Table)
%  Table is a new hash table without any keys.
ht_new(ht(0, Buckets)) :- buckets_(8, Buckets).

buckets_(Count, Buckets) :-
    length(Lists, Count),
    maplist(=([]), Lists),
    Buckets =.. [buckets|Lists].

%! ht_is_hashtable(@Term)
%  Term is a hash table.
ht_is_hashtable(Term) :- nonvar(Term), Term = ht(Size, _), integer(Size).

%! ht_size(+Table, -Size)
%  Table has Size keys.
ht_size(ht(Size, _), Size).

bucket_(Buckets, Key, At, Pairs) :-
    must_be(ground, Key),
    term_hash(Key, Hash),
    functor(Buckets, _, Count),
    At is Hash mod Count + 1,
    arg(At, Buckets, Pairs).

%! ht_get(+Table, +Key, -Value)
%  Table has Value for Key, which is a ground term.
ht_get(ht(_, Buckets), Key, Value) :-
    bucket_(Buckets, Key, _, Pairs),
    memberchk(Key-Value, Pairs).

%! ht_put(+Table, +Key, ?Value)
%! ht_put(+Table, +Key, ?Value, +Default, -Old)
%  Gives Key this Value in Table. Old is its earlier value, or Default if it had none.
ht_put(Table, Key, Value) :- ht_put(Table, Key, Value, _, _).

ht_put(Table, Key, Value, Default, Old) :-
    (   ht_update(Table, Key, Earlier, Value)
    ->  Old = Earlier
    ;   Old = Default,
        add_(Table, Key-Value)
    ).

%! ht_put_new(+Table, +Key, ?Value)
%  Like ht_put/3, but fails if Table has Key already.
ht_put_new(Table, Key, Value) :-
    \+ ht_get(Table, Key, _),
    add_(Table, Key-Value).

add_(Table, Pair) :-
    Table = ht(Size0, Buckets),
    Size is Size0 + 1,
    setarg(1, Table, Size),
    (   functor(Buckets, _, Size0)
    ->  Count is 2 * Size0,
        buckets_(Count, Wider),
        pairs_(Table, Pairs),
        maplist(link_(Wider), [Pair|Pairs]),
        setarg(2, Table, Wider)
    ;   link_(Buckets, Pair)
    ).

link_(Buckets, Key-Value) :-
    bucket_(Buckets, Key, At, Pairs),
    setarg(At, Buckets, [Key-Value|Pairs]).

%! ht_update(+Table, +Key, ?Old, ?New)
%  Gives Key the value New in place of Old. Fails if Table lacks Key.
ht_update(ht(_, Buckets), Key, Old, New) :-
    bucket_(Buckets, Key, At, Pairs),
    selectchk(Key-Old, Pairs, Others),
    setarg(At, Buckets, [Key-New|Others]).

%! ht_del(+Table, +Key, -Value)
%  Takes Key, which had Value, out of Table. Fails if it is not there.
ht_del(Table, Key, Value) :-
    Table = ht(Size0, Buckets),
    bucket_(Buckets, Key, At, Pairs),
    selectchk(Key-Value, Pairs, Others),
    setarg(At, Buckets, Others),
    Size is Size0 - 1,
    setarg(1, Table, Size).

%! ht_gen(+Table, ?Key, ?Value)
%  Backtracking gives each Key of Table with its Value, in no set order.
ht_gen(ht(_, Buckets), Key, Value) :-
    arg(_, Buckets, Pairs),
    member(Key-Value, Pairs).

%! ht_pairs(?Table, ?Pairs)
%  Pairs has each Key-Value of Table in the order of the keys. Given only Pairs, it makes Table.
ht_pairs(Table, Pairs) :-
    (   var(Table)
    ->  must_be(list(pair), Pairs),
        pairs_keys_values(Pairs, Keys, Values),
        ht_new(Table),
        maplist(ht_put(Table), Keys, Values)
    ;   pairs_(Table, Unsorted),
        keysort(Unsorted, Pairs)
    ).

pairs_(ht(_, Buckets), Pairs) :-
    Buckets =.. [_|Lists],
    append(Lists, Pairs).

%! ht_keys(+Table, -Keys)
%  Keys are those of Table, in order.
ht_keys(Table, Keys) :-
    ht_pairs(Table, Pairs),
    pairs_keys(Pairs, Keys).
