% Tables that follow the database. The expected output is SWI-Prolog's, except that there the table
% with a mode misses the longer paths.

:- dynamic edge/2 as incremental.
:- dynamic([blocked/1], [incremental(true)]).
:- table (reaches/2, is_open/1, is_blocked/1, other/1) as incremental.
:- table shortest(_, _, min) as incremental.
:- table fixed/1.
:- table known/1 as ((dynamic), incremental).

edge(a, b).
reaches(X, Y) :- edge(X, Y).
reaches(X, Z) :- reaches(X, Y), edge(Y, Z).
is_blocked(X) :- blocked(X).
is_open(X) :- reaches(a, X), tnot(is_blocked(X)).
other(X) :- blocked(X), flag(other, N, N + 1).
shortest(X, Y, 1) :- edge(X, Y).
shortest(X, Z, N) :- shortest(X, Y, M), edge(Y, Z), N is M + 1.
fixed(X) :- edge(a, X).

show(Name) :-
    maplist(answers, [X-reaches(a, X), X-is_open(X), (X-N)-shortest(a, X, N), X-fixed(X)], Lists),
    print(Name = Lists), nl.

answers(Template-Goal, Sorted) :- findall(Template, Goal, All), msort(All, Sorted).

main :-
    show(start),
    assertz(edge(b, c)), assertz(edge(c, d)), show(longer),
    assertz(blocked(c)), show(blocked),
    asserta(edge(a, d)), show(shortcut),
    retract(edge(a, b)), show(retracted),
    other(_), assertz(edge(d, e)), other(_), flag(other, Runs, Runs), print(unrelated_runs = Runs), nl,
    findall(X, ( reaches(a, X), assertz(edge(a, f(X))), once(reaches(a, _)) ), Read),
    msort(Read, Sorted), print(while_reading = Sorted), nl,
    retractall(edge(_, _)), show(emptied),
    assertz(known(1)), answers(K-known(K), Before), assertz(known(2)), answers(K-known(K), After),
    print(dynamic_table = Before-After), nl.
