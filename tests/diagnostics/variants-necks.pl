use_module(library(lists)). % expect: wrong-neck a directive starts with `:-`
:- dynamic seen/1.
dynamic(kept/1). % expect: redefines-builtin put `:-` before it
table reach/2. % expect: wrong-neck

square(X) := ripe(X).
table(kitchen).
module(logic, [monday, friday]).

ripe(plum).
sour(F) := ripe(F), ripe(F). % expect: operator-spelling `:-`
tart(lime).
tart(F) - ripe(F). % expect: operator-spelling `:-`
Windy :- ripe(plum). % expect: uppercase-predicate
colour(red), % expect: missing-period
colour(green).

% None of those is missed where it is called.
meal(F) :- sour(F), tart(F), windy, colour(_).

name --> [ann].
name :- [bob]. % expect: wrong-neck `-->`
noun --> [cat].
verb --> [sits].
sentence :- noun, verb. % expect: wrong-neck
text --> sentence, sentence.

setup :- [library(lists)].
start :- verb. % expect: wrong-arity `phrase/2`

drop([X|Xs], Ys) :- X > 0, drop(Xs, Ys), % expect: missing-period
drop(_, []).

small(X) :- X < 3; % expect: missing-period

big(9).
big(10).

unindented :- writeln(go),
round(0).
round(N) :- writeln(N).
