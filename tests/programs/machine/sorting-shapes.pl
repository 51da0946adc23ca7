% Sorts of lists in many shapes agree with an insertion sort that knows only compare/3.

leaf(small, N) :- random_between(-3, 3, N).
leaf(wide, N) :- random_between(-4, 3, High), random_between(0, 2, Low), N is High * 2 ** 58 + Low.
leaf(big, N) :- random_between(0, 5, Low), N is 2 ** 70 + Low.
leaf(float, F) :- random_member(E, [-inf, -2.5, -0.0, 0.0, 1.0e-300, 2.5, 2.5000000000000004, inf]), F is E.
leaf(few, A) :- random_member(A, [b, a, '', ab, 'B', '\u00e9', z]).
leaf(named, A) :- random_between(0, 400, N), atom_concat(a_long_shared_start_, N, A).
leaf(late, A) :- random_member(First, [x, y]), random_between(0, 400, N), atomic_list_concat([First, '_and_then_far_behind_', N], A).
leaf(string, S) :- leaf(named, A), atom_string(A, S).
leaf(mixed, T) :- random_member(Kind, [small, big, float, few, string]), leaf(Kind, T).
leaf(ragged, L) :- random_between(0, 3, N), length(L, N), maplist(leaf(small), L).
leaf(functors, T) :- leaf(small, N), random_member(T, [f(N), g(N), f(N, N)]).

instance(Shape, Term) :- atom(Shape), Shape \== [], !, leaf(Shape, Term).
instance(Shape, Term) :- Shape =.. [Name|Shapes], maplist(instance, Shapes, Terms), Term =.. [Name|Terms].

shape(Shape) :- clause(leaf(Shape, _), _).
shape(small-Shape) :- clause(leaf(Shape, _), _).
shape(Shape-small) :- clause(leaf(Shape, _), _).
shape(t(few, [small, small], p(wide, wide))).
shape(Board) :- length(Board, 30), maplist(=(few), Board).

% Later items go in first, and each goes before its equals, which keeps the sort stable.
insert(_, Item, [], [Item]).
insert(Order, Key-Value, [Own-Other|Rest], Sorted) :-
    (   call(Order, Key, Own)
    ->  Sorted = [Key-Value, Own-Other|Rest]
    ;   Sorted = [Own-Other|More], insert(Order, Key-Value, Rest, More)
    ).

first_of_each([], []).
first_of_each([Key-Value|Pairs], [Key-Value|Firsts]) :-
    exclude([Own-_]>>(Own == Key), Pairs, Others),
    first_of_each(Others, Firsts).

agrees(Shape, Length) :-
    findall(Key-At, ( between(1, Length, At), instance(Shape, Key) ), Pairs),
    reverse(Pairs, Reversed),
    foldl(insert(@=<), Reversed, [], Up),
    foldl(insert(@>=), Reversed, [], Down),
    maplist(first_of_each, [Up, Down], [UniqueUp, UniqueDown]),
    maplist(pairs_keys, [Pairs, Up, UniqueUp], [Keys, AllKeys, UniqueKeys]),
    Expected = [Up, Down, UniqueDown, Up, AllKeys, UniqueKeys],
    maplist(call, [keysort(Pairs), sort(1, @>=, Pairs), sort(1, @>, Pairs), msort(Pairs), msort(Keys), sort(Keys)], Found),
    Found == Expected.

main :-
    set_random(seed(1)),
    aggregate_all(count, ( shape(Shape), member(Length, [0, 8, 9, 16, 120]), agrees(Shape, Length) ), Count),
    aggregate_all(count, shape(_), Shapes),
    Lists is 5 * Shapes, format("~d of ~d lists agree~n", [Count, Lists]),
    Ring = [a|Ring], findall(N-Ring, member(N, [3, 1, 2, 3, 1, 2, 3, 1, 2, 0]), Cyclic),
    sort(Cyclic, Sorted), pairs_keys(Sorted, Numbers), print(Numbers), nl,
    functor(_{}, Private, _), atom_string(Private, Text), atom_string(Public, Text),
    findall(Name, ( between(1, 5, _), member(Name, [Private, Public]) ), Names),
    sort([Private, Public], Short), sort(Names, Long), ( same_length(Short, Long) -> writeln(alike) ; writeln(Short-Long) ).
