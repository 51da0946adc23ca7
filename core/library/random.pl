% Random numbers and random choices. set_random(seed(N)) makes them repeatable.
:- module(random,
          [ getrand/1, maybe/0, maybe/1, maybe/2, random/1, random/3, random_between/3,
            random_member/2, random_numlist/4, random_perm2/4, random_permutation/2,
            random_select/3, random_subseq/3, randseq/3, randset/3, setrand/1
          ]).

%! random(-Float)
%  Float is a random number between 0.0 and 1.0, both excluded.
random(Float) :- Float is random_float.

%! random_between(+Low, +High, -N)
%  N is a random integer from Low to High, both included. Fails if High is
%  less than Low.
random_between(Low, High, N) :-
    (   integer(Low), integer(High)
    ->  Low =< High,
        N is Low + random(High - Low + 1)
    ;   must_be(integer, Low),
        must_be(integer, High)
    ).

%! random(+Low, +High, -N)
%  N is a random number from Low up to but not including High. It is an integer
%  if both bounds are, and else a float.
random(Low, High, N) :-
    (   integer(Low), integer(High)
    ->  N is Low + random(High - Low)
    ;   must_be(number, Low),
        must_be(number, High),
        N is Low + (High - Low) * random_float
    ).

%! maybe
%  Succeeds or fails with equal chance.
maybe :- random(2) =:= 0.

%! maybe(+Probability)
%  Succeeds with the given Probability, from 0.0 to 1.0.
maybe(Probability) :-
    must_be(between(0.0, 1.0), Probability),
    random_float < Probability.

%! maybe(+K, +N)
%  Succeeds K times out of N, on average.
maybe(K, N) :-
    must_be(nonneg, K),
    must_be(nonneg, N),
    (   K =< N
    ->  random(N) < K
    ;   domain_error(not_less_than_zero, N-K)
    ).

%! random_member(-Element, +List)
%  Element is a random element of List. Fails for the empty list.
random_member(X, List) :-
    random_index_(List, Index),
    nth0(Index, List, X).

%! random_select(?Element, ?List, ?Rest)
%  Takes a random Element out of List, leaving Rest. Given Rest, it inserts
%  Element at a random place.
random_select(X, List, Rest) :-
    (   \+ is_list(List), is_list(Rest)
    ->  random_index_([X|Rest], Index)
    ;   random_index_(List, Index)
    ),
    nth0(Index, List, X, Rest).

random_index_(List, Index) :-
    must_be(list, List),
    length(List, Length),
    Length > 0,
    Index is random(Length).

%! random_permutation(?List, ?Shuffled)
%  Shuffled has the elements of List in random order. Give either list.
random_permutation(List, Shuffled) :-
    (   \+ is_list(List), is_list(Shuffled)
    ->  shuffle_(Shuffled, List)
    ;   must_be(list, List),
        shuffle_(List, Shuffled)
    ).

shuffle_(List, Shuffled) :-
    random_keys_(List, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Shuffled).

random_keys_([], []).
random_keys_([X|Xs], [Key-X|Pairs]) :-
    Key is random_float,
    random_keys_(Xs, Pairs).

%! random_perm2(?A, ?B, ?X, ?Y)
%  X and Y are A and B, in either order with equal chance.
random_perm2(A, B, X, Y) :-
    (   maybe
    ->  X = A,
        Y = B
    ;   X = B,
        Y = A
    ).

%! random_subseq(?List, ?Chosen, ?Rest)
%  Each element of List goes to Chosen or to Rest with equal chance. Given only
%  those two, List interleaves them at random.
random_subseq(List, Chosen, Rest) :-
    (   \+ is_list(List), is_list(Chosen), is_list(Rest)
    ->  length(Chosen, ChosenCount),
        length(Rest, RestCount),
        interleave_(ChosenCount, RestCount, Chosen, Rest, List)
    ;   must_be(list, List),
        partition(coin_flip_, List, Chosen, Rest)
    ).

coin_flip_(_) :- maybe.

interleave_(M, N, Xs, Ys, List) :-
    (   M + N =:= 0
    ->  List = []
    ;   random(M + N) < M
    ->  Xs = [X|Xs1],
        List = [X|More],
        M1 is M - 1,
        interleave_(M1, N, Xs1, Ys, More)
    ;   Ys = [Y|Ys1],
        List = [Y|More],
        N1 is N - 1,
        interleave_(M, N1, Xs, Ys1, More)
    ).

%! random_numlist(+Probability, +Low, +High, -Integers)
%  Integers has each integer from Low to High with the given Probability, in
%  ascending order.
random_numlist(Probability, Low, High, Integers) :-
    must_be(between(0.0, 1.0), Probability),
    findall(N, ( between(Low, High, N), random_float < Probability ), Integers).

%! randset(+K, +N, -Set)
%  Set is an ordered set of K random integers from 1 to N. Fails if K exceeds N.
randset(K, N, Set) :-
    must_be(nonneg, K),
    must_be(integer, N),
    K =< N,
    First is N - K + 1,
    empty_assoc(None),
    sample_(First, N, None, Drawn),
    assoc_to_keys(Drawn, Set).

% Floyd's sampling: K draws, however large N is.
sample_(Top, N, Drawn0, Drawn) :-
    (   Top > N
    ->  Drawn = Drawn0
    ;   Pick is random(Top) + 1,
        (   get_assoc(Pick, Drawn0, _)
        ->  put_assoc(Top, Drawn0, true, Drawn1)
        ;   put_assoc(Pick, Drawn0, true, Drawn1)
        ),
        Next is Top + 1,
        sample_(Next, N, Drawn1, Drawn)
    ).

%! randseq(+K, +N, -List)
%  List has K different random integers from 1 to N, in random order.
randseq(K, N, List) :-
    randset(K, N, Set),
    shuffle_(Set, List).

%! getrand(-State)
%  State is where the random numbers stand now.
getrand(State) :- random_property(state(State)).

%! setrand(+State)
%  Takes the random numbers back to a State that getrand/1 gave.
setrand(State) :- set_random(state(State)).
