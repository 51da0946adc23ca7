:- use_module(library(clpfd)).

rev([], []).
rev([H|T], R) :- append(rev(T), [H], R). % expect: wrong-type call `rev(T, Rev)` first
twice([], []).
twice([X|Xs], [X, X|twice(Xs)]). % expect: wrong-type the rest of a list
three(L) :- length(L) = 3. % expect: wrong-type never equals
vowel(C) :- member(C, "aeiou"). % expect: wrong-type `string_chars/2`
letters(N) :- length("abc", N). % expect: wrong-type is a string
backwards(R) :- reverse(hello, R). % expect: wrong-type is an atom
size(L) :- length(L, many). % expect: wrong-type needs an integer
swapped(L) :- length(3, L). % expect: wrong-type needs a list
inside(X) :- member([1, 2], X), member(X, 3). % expect: wrong-type
ended(L, R) :- append(L, 0, R). % expect: wrong-type `[0]`
counted(L, R) :- length(L, N), append(L, N, R). % expect: wrong-type
second(L, X) :- nth1(L, 2, X). % expect: wrong-type
sum(S) :- sum_list([a, b], S). % expect: wrong-type as an item
digits(A, S) :- atom_chars(A, Cs), sum_list(Cs, S). % expect: wrong-type the first item of `Cs`
joined(L, A) :- atom_concat([a|L], b, A). % expect: wrong-type
tenth(X) :- between(1, 2.5, X). % expect: wrong-type
result(A) :- total is A + 1, write(total). % expect: wrong-type starts with a capital
sorted(S) :- msort(L, S), rev([b, a], L). % expect: wrong-type has no value yet
len([], 0).
len([_|T], N) :- len(T, M), N is M + 1.
again(L, M) :- len(L, N), len(N, M). % expect: wrong-type `len/2` needs a list
wrapper(L, N) :- len(L, N).
wrapped(N) :- wrapper("abc", N). % expect: wrong-type

square(X, Y) :- [X, Y] in 1..4. % expect: wrong-type `ins`
row(Vs) :- length(Vs, 3), Vs in 1..3. % expect: wrong-type `ins`
one(X) :- X in 1..4, label(X). % expect: wrong-type `[X]`
other(X) :- X #> 0, X #< 3, labeling([ff], X). % expect: wrong-type
single(X) :- X #> 0, X ins 1..4. % expect: wrong-type `in`
nested(Vs) :- Vs = [_, _], Vs ins 1..2, label([Vs]). % expect: wrong-type

greeting --> "hi", name.
name --> " you".
sentence --> [the], noun.
noun --> [cat].
string :- phrase(greeting, "hi you"). % expect: wrong-type `string_codes/2`
read_text(T) :- atom_string(T, S), phrase(greeting, S). % expect: wrong-type
direct :- greeting("hi you", []). % expect: wrong-type
characters(A) :- atom_chars(A, Cs), phrase(greeting, Cs). % expect: wrong-type are character codes
words(S) :- split_string(S, " ", "", Ws), phrase(sentence, Ws). % expect: wrong-type has strings
file :- phrase_from_file(sentence, 'words.txt'). % expect: wrong-type

% These work.
codes(A) :- atom_codes(A, Cs), phrase(greeting, Cs), phrase(greeting, `hi you`).
tokens :- phrase(sentence, [the, cat]).
endless(X) :- between(1, inf, X) ; between(1, infinite, X).
text(N) :- atom_length(123, N), atom_chars(_, "abc"), string_length(abc, N).
kind(X, K) :- ( is_list(X) -> length(X, K) ; integer(X) -> K is X ; atom_length(X, K) ).
flat(X) :- \+ len(X, _), flatten(a, X).
tick --> succ.
ticked(N) :- tick(0, N).
definition(twice, cond(empty, [head|twice(tail)])).

ten(X) :- between(1, ten, X). % expect: wrong-type needs an integer
listed(X) :- X in [1, 2]. % expect: wrong-type a domain is written
typed :- read_line_to_string(user_input, S), phrase(greeting, S). % expect: wrong-type
join([], L, L).
join([H|T], L, [H|R]) :- join(T, L, R).
turn([], []).
turn([H|T], R) :- join([H], turn(T), R). % expect: wrong-type is passed on as a term
