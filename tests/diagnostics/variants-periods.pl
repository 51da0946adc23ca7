ripe(plum).
sweet(plum).
start.
word --> [w].

last_goal(F) :-
    ripe(F). % expect: syntax ends the clause too early
    sweet(F).

greet :-
    write(hello). % expect: syntax
    nl.

steps :-
    ripe(plum). % expect: syntax
    start.

walk([X|Xs]) :-
    ripe(X). % expect: syntax
    walk(Xs).

twice(F) :-
    ripe(F). % expect: syntax
    sweet(F). % expect: syntax
    writeln(F).

one_line(F) :- ripe(F). sweet(F), ripe(F). % expect: syntax

flush(F) :-
ripe(F). % expect: syntax
sweet(F),
ripe(F).

double(X, Y) :-
    X > 0. % expect: syntax
    % now compute
    Y is 2 * X.

two_on_a_line :-
    write(plum), nl. % expect: syntax
    forall(ripe(F), sweet(F)).

neckless(F). % expect: syntax write `:-`
    ripe(F),
    sweet(F).

comma_for_neck(F), % expect: syntax followed by `:-`
    ripe(F).

words -->
    word. % expect: syntax
    word.

cat(tom), % expect: missing-period
cat(felix).

dog(rex), % expect: missing-period
pet(X) :- ripe(X).

tasty(F) :-
    ripe(F), % expect: missing-period

bird(tweety).
bird(polly).

fish(nemo) % expect: missing-period
:- initialization(start).

tree(oak) % expect: missing-period

:- start.

sour(F) : - ripe(F). % expect: operator-spelling `:-`
bitter(F) ;- ripe(F), sweet(F). % expect: operator-spelling
salty(F) : ripe(F). % expect: operator-spelling
sentence -> word, word. % expect: operator-spelling `-->`
big(N) :- ( N => 9 -> true ; fail ). % expect: operator-spelling `>=`
set(N) :- N := 9. % expect: operator-spelling `is`

Main :- start. % expect: uppercase-predicate
go :- Start. % expect: uppercase-predicate write `start`

/* This comment lacks its end. % expect: unterminated swallows
lost(clause).
/* This one has it. */
