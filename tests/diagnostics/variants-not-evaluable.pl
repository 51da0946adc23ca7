:- use_module(library(clpfd)).

total([], 0).
total([P|Ps], T) :- T is P + total(Ps). % expect: not-evaluable call `total(Ps, Total)` first
long(L) :- length(L) > 3. % expect: not-evaluable `length/2` is a predicate
size(L, N) :- N is length(L). % expect: not-evaluable
mean(L, M) :- M is sum(L) / 2. % expect: not-evaluable `sum_list/2`
grade(G) :- G is pass. % expect: not-evaluable `=` gives
empty(L) :- L is []. % expect: not-evaluable is a list
push(X, L, M) :- M is [X|L]. % expect: not-evaluable
cube(X, Y) :- Y is power(X, 3). % expect: not-evaluable did you mean `**`?
root(X, Y) :- Y is 1 + sqr(X). % expect: not-evaluable did you mean `sqrt`?
largest(A, B, C, M) :- M is max(A, B, C). % expect: not-evaluable though `max/2` is
agrees(A) :- A =:= yes. % expect: not-evaluable `==` compares
differs(A) :- A =\= "no". % expect: not-evaluable is a string
early(Name) :- Name < m. % expect: not-evaluable `@<`
twice(x, Y) :- Y is 2 * x. % expect: not-evaluable starts with a capital
age(tom, 7).
older(P, N) :- N is age(P, _) + 1. % expect: not-evaluable succeeds or fails
limit(10).
within(N) :- N < limit. % expect: not-evaluable `limit/1` is a predicate
add([], 0).
add([H|T], S) :- S is H + T. % expect: not-evaluable `T` is a list
oldest(N) :- findall(A, age(_, A), As), N is As + 1. % expect: not-evaluable
named(N) :- age(Who, _), N is Who * 2. % expect: not-evaluable `Who` is an atom
measured(L) :- N = length(L), N > 2. % expect: not-evaluable
all(Ls) :- forall(member(L, Ls), length(L) =:= 2). % expect: not-evaluable
each(Ls, Ns) :- maplist([L, N]>>(N is length(L)), Ls, Ns). % expect: not-evaluable
counted(L, N) --> { N is length(L) }. % expect: not-evaluable
double(X, Y) :- Y is 2 * X.
doubled(L, Y) :- double(length(L), Y). % expect: not-evaluable
cost(L, C) :- C #= total(L) + 1. % expect: not-evaluable
half(X, Y) :- Y #= X / 2. % expect: not-evaluable divides with `//`
scaled(X, Y) :- Y #= X * 1.5. % expect: not-evaluable

% These can be evaluated, or are meant to go wrong.
constants(X) :- X is pi + e + inf + max_tagged_integer + random(9) + cputime + random_float.
code(C, X) :- X is C - "0" + [C] - 0'a.
rounded(X) :- X is roundtoward(1 / 3.0, to_nearest).
caught :- catch(_ is foo + 1, _, true).
pair([X|Y], S) :- S is X + Y.
either(X, Y) :- ( X = none ; X = 1 ), number(X), Y is X.
