% Calling a goal on the elements of lists.
%
% Each helper takes a list first, so that indexing on it leaves no choice point.
:- module(apply,
          [ convlist/3, exclude/3, foldl/4, foldl/5, foldl/6, foldl/7, include/3,
            maplist/2, maplist/3, maplist/4, maplist/5, maplist/6, maplist/7,
            partition/4, partition/5, scanl/4, scanl/5, scanl/6, scanl/7
          ]).

:- meta_predicate
    convlist(2, +, -),
    exclude(1, +, -),
    include(1, +, -),
    partition(1, +, -, -),
    partition(2, +, -, -, -),
    maplist(1, ?),
    maplist(2, ?, ?),
    maplist(3, ?, ?, ?),
    maplist(4, ?, ?, ?, ?),
    maplist(5, ?, ?, ?, ?, ?),
    maplist(6, ?, ?, ?, ?, ?, ?),
    foldl(3, +, +, -),
    foldl(4, +, +, +, -),
    foldl(5, +, +, +, +, -),
    foldl(6, +, +, +, +, +, -),
    scanl(3, +, +, -),
    scanl(4, +, +, +, -),
    scanl(5, +, +, +, +, -),
    scanl(6, +, +, +, +, +, -).

%! maplist(:Goal, ?List)
%  call(Goal, X) holds for every element X of List.
maplist(Goal, Xs) :- maplist_(Xs, Goal).

maplist_([], _).
maplist_([X|Xs], Goal) :-
    call(Goal, X),
    maplist_(Xs, Goal).

%! maplist(:Goal, ?List1, ?List2)
%  call(Goal, X, Y) holds for the elements at each position of the two lists,
%  which are equally long.
maplist(Goal, Xs, Ys) :- maplist_(Xs, Ys, Goal).

maplist_([], [], _).
maplist_([X|Xs], [Y|Ys], Goal) :-
    call(Goal, X, Y),
    maplist_(Xs, Ys, Goal).

%! maplist(:Goal, ?List1, ?List2, ?List3)
%  call(Goal, X, Y, Z) holds for the elements at each position of the three
%  lists, which are equally long.
maplist(Goal, Xs, Ys, Zs) :- maplist_(Xs, Ys, Zs, Goal).

maplist_([], [], [], _).
maplist_([X|Xs], [Y|Ys], [Z|Zs], Goal) :-
    call(Goal, X, Y, Z),
    maplist_(Xs, Ys, Zs, Goal).

%! maplist(:Goal, ?List1, ?List2, ?List3, ?List4)
%  call(Goal, X, Y, Z, W) holds for the elements at each position of the four
%  lists, which are equally long.
maplist(Goal, Xs, Ys, Zs, Ws) :- maplist_(Xs, Ys, Zs, Ws, Goal).

maplist_([], [], [], [], _).
maplist_([X|Xs], [Y|Ys], [Z|Zs], [W|Ws], Goal) :-
    call(Goal, X, Y, Z, W),
    maplist_(Xs, Ys, Zs, Ws, Goal).

%! maplist(:Goal, ?List1, ?List2, ?List3, ?List4, ?List5)
%! maplist(:Goal, ?List1, ?List2, ?List3, ?List4, ?List5, ?List6)
%  Like maplist/5, with more lists.
maplist(Goal, As, Bs, Cs, Ds, Es) :- maplist_(As, Bs, Cs, Ds, Es, Goal).

maplist_([], [], [], [], [], _).
maplist_([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], Goal) :-
    call(Goal, A, B, C, D, E),
    maplist_(As, Bs, Cs, Ds, Es, Goal).

maplist(Goal, As, Bs, Cs, Ds, Es, Fs) :- maplist_(As, Bs, Cs, Ds, Es, Fs, Goal).

maplist_([], [], [], [], [], [], _).
maplist_([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], [F|Fs], Goal) :-
    call(Goal, A, B, C, D, E, F),
    maplist_(As, Bs, Cs, Ds, Es, Fs, Goal).

%! foldl(:Goal, ?List, +Start, -End)
%  Carries a value through List from the left, from Start to End. For each
%  element X, call(Goal, X, Before, After) gives the next value.
foldl(Goal, Xs, V0, V) :- foldl_(Xs, Goal, V0, V).

foldl_([], _, V, V).
foldl_([X|Xs], Goal, V0, V) :-
    call(Goal, X, V0, V1),
    foldl_(Xs, Goal, V1, V).

%! foldl(:Goal, ?List1, ?List2, +Start, -End)
%  As foldl/4 over two equally long lists, with
%  call(Goal, X, Y, Before, After).
foldl(Goal, Xs, Ys, V0, V) :- foldl_(Xs, Ys, Goal, V0, V).

foldl_([], [], _, V, V).
foldl_([X|Xs], [Y|Ys], Goal, V0, V) :-
    call(Goal, X, Y, V0, V1),
    foldl_(Xs, Ys, Goal, V1, V).

%! foldl(:Goal, ?List1, ?List2, ?List3, +Start, -End)
%  As foldl/4 over three equally long lists, with
%  call(Goal, X, Y, Z, Before, After).
foldl(Goal, Xs, Ys, Zs, V0, V) :- foldl_(Xs, Ys, Zs, Goal, V0, V).

foldl_([], [], [], _, V, V).
foldl_([X|Xs], [Y|Ys], [Z|Zs], Goal, V0, V) :-
    call(Goal, X, Y, Z, V0, V1),
    foldl_(Xs, Ys, Zs, Goal, V1, V).

%! foldl(:Goal, ?List1, ?List2, ?List3, ?List4, +Start, -End)
%  As foldl/4 over four equally long lists, with
%  call(Goal, X, Y, Z, W, Before, After).
foldl(Goal, Xs, Ys, Zs, Ws, V0, V) :- foldl_(Xs, Ys, Zs, Ws, Goal, V0, V).

foldl_([], [], [], [], _, V, V).
foldl_([X|Xs], [Y|Ys], [Z|Zs], [W|Ws], Goal, V0, V) :-
    call(Goal, X, Y, Z, W, V0, V1),
    foldl_(Xs, Ys, Zs, Ws, Goal, V1, V).

%! scanl(:Goal, ?List, +Start, -Values)
%  As foldl/4, but Values lists Start and every value after it.
scanl(Goal, Xs, V0, [V0|Vs]) :- scanl_(Xs, Goal, V0, Vs).

scanl_([], _, _, []).
scanl_([X|Xs], Goal, V0, [V|Vs]) :-
    call(Goal, X, V0, V),
    scanl_(Xs, Goal, V, Vs).

%! scanl(:Goal, ?List1, ?List2, +Start, -Values)
%  As foldl/5, but Values lists Start and every value after it.
scanl(Goal, Xs, Ys, V0, [V0|Vs]) :- scanl_(Xs, Ys, Goal, V0, Vs).

scanl_([], [], _, _, []).
scanl_([X|Xs], [Y|Ys], Goal, V0, [V|Vs]) :-
    call(Goal, X, Y, V0, V),
    scanl_(Xs, Ys, Goal, V, Vs).

%! scanl(:Goal, ?List1, ?List2, ?List3, +Start, -Values)
%  As foldl/6, but Values lists Start and every value after it.
scanl(Goal, Xs, Ys, Zs, V0, [V0|Vs]) :- scanl_(Xs, Ys, Zs, Goal, V0, Vs).

scanl_([], [], [], _, _, []).
scanl_([X|Xs], [Y|Ys], [Z|Zs], Goal, V0, [V|Vs]) :-
    call(Goal, X, Y, Z, V0, V),
    scanl_(Xs, Ys, Zs, Goal, V, Vs).

%! scanl(:Goal, ?List1, ?List2, ?List3, ?List4, +Start, -Values)
%  As foldl/7, but Values lists Start and every value after it.
scanl(Goal, Xs, Ys, Zs, Ws, V0, [V0|Vs]) :- scanl_(Xs, Ys, Zs, Ws, Goal, V0, Vs).

scanl_([], [], [], [], _, _, []).
scanl_([X|Xs], [Y|Ys], [Z|Zs], [W|Ws], Goal, V0, [V|Vs]) :-
    call(Goal, X, Y, Z, W, V0, V),
    scanl_(Xs, Ys, Zs, Ws, Goal, V, Vs).

%! include(:Test, +List, -Passed)
%  Passed has the elements X of List for which call(Test, X) succeeds.
include(Test, Xs, Passed) :- include_(Xs, Test, Passed).

include_([], _, []).
include_([X|Xs], Test, Passed) :-
    (   call(Test, X)
    ->  Passed = [X|Passed1]
    ;   Passed = Passed1
    ),
    include_(Xs, Test, Passed1).

%! exclude(:Test, +List, -Failed)
%  Failed has the elements X of List for which call(Test, X) fails.
exclude(Test, Xs, Failed) :- exclude_(Xs, Test, Failed).

exclude_([], _, []).
exclude_([X|Xs], Test, Failed) :-
    (   call(Test, X)
    ->  Failed = Failed1
    ;   Failed = [X|Failed1]
    ),
    exclude_(Xs, Test, Failed1).

%! partition(:Test, +List, -Passed, -Failed)
%  Passed has the elements X of List for which call(Test, X) succeeds, and
%  Failed has the others.
partition(Test, Xs, Passed, Failed) :- partition_(Xs, Test, Passed, Failed).

partition_([], _, [], []).
partition_([X|Xs], Test, Passed, Failed) :-
    (   call(Test, X)
    ->  Passed = [X|Passed1],
        partition_(Xs, Test, Passed1, Failed)
    ;   Failed = [X|Failed1],
        partition_(Xs, Test, Passed, Failed1)
    ).

%! partition(:Compare, +List, -Less, -Equal, -Greater)
%  Splits List in three, by whether call(Compare, X, Order) gives <, = or >
%  for the element X.
partition(Compare, Xs, Less, Equal, Greater) :-
    partition_(Xs, Compare, Less, Equal, Greater).

partition_([], _, [], [], []).
partition_([X|Xs], Compare, Less, Equal, Greater) :-
    call(Compare, X, Order),
    (   Order == (<)
    ->  Less = [X|Less1],
        partition_(Xs, Compare, Less1, Equal, Greater)
    ;   Order == (=)
    ->  Equal = [X|Equal1],
        partition_(Xs, Compare, Less, Equal1, Greater)
    ;   Order == (>)
    ->  Greater = [X|Greater1],
        partition_(Xs, Compare, Less, Equal, Greater1)
    ;   must_be(oneof([<, =, >]), Order)
    ).

%! convlist(:Goal, +List, -Results)
%  Results has the first Y of call(Goal, X, Y) for each element X of List.
%  Elements for which Goal fails are skipped.
convlist(Goal, Xs, Ys) :- convlist_(Xs, Goal, Ys).

convlist_([], _, []).
convlist_([X|Xs], Goal, Ys) :-
    (   call(Goal, X, Y)
    ->  Ys = [Y|Ys1]
    ;   Ys = Ys1
    ),
    convlist_(Xs, Goal, Ys1).
