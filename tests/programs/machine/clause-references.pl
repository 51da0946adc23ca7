% References pick out one clause, and updates do not show in calls that are under way.
:- dynamic item/1, state/2.

main :-
    assertz(item(1), First), assertz((item(X) :- X = 2), Second), asserta(item(0)),
    clause(Head, Body, First), writeq(Head-Body), nl,
    ( clause(item(_), _ = _, Found), Found == Second -> writeln(same) ; writeln(different) ),
    erase(First), findall(I, item(I), Items), writeln(Items),
    ( clause(_, _, First) -> writeln(present) ; writeln(gone) ),
    forall(item(I), ( Next is I + 10, assertz(item(Next)) )), findall(I, item(I), More), writeln(More),
    forall(between(1, 300, N), assertz(state(board([N, 0]), N))),
    asserta(state(board([_, 1]), any)), retract(state(board([7, 0]), _)),
    findall(V, ( member(B, [[7, 0], [8, 0], [9, 1]]), state(board(B), V) ), Values), writeln(Values).
