parent(ada, ben).
parent(ada, cora).
parent(ben, dan).
parent(cora, eve).
parent(cora, fay).
parent(dan, gus).

sibling(X, Y) :-
    parent(P, X),
    parent(P, Y),
    X \== Y.
cousin(X, Y) :-
    parent(A, X),
    parent(B, Y),
    sibling(A, B).
ancestor(A, D) :- parent(A, D).
ancestor(A, D) :-
    parent(A, C),
    ancestor(C, D).

% holds: cousin(dan, eve)
% holds: ancestor(ada, gus)
% holds: sibling(eve, fay)
% fails: cousin(eve, fay)
% fails: ancestor(cora, gus)
% fails: sibling(dan, eve)
