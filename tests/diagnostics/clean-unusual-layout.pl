outer(X) :-
    inner(X).
    inner(1).
    inner(2).

within(X, Xs) :-
    member(X, Xs).
    member(X, [X|_]).
    member(X, [_|Xs]) :- member(X, Xs).

colour(red). colour(green).
short(X) :- colour(X). other(1).

neck_first(X)
:- colour(X).

debugged(X) :-
    colour(X),

writeln(X).

flush(X) :-
colour(X),

inner(X).

elsewhere:fact(1).
/* A banner
/* of several lines
*/
