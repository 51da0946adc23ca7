// Small programs whose pictures can be worked out by hand.

export const FAMILY = `parent(tom, bob).
parent(bob, ann).
parent(bob, pat).

grandparent(Old, Young) :-
    parent(Old, Middle),
    parent(Middle, Young).

?- grandparent(tom, Who).
?- grandparent(bob, Who).
`;

// A* takes s, b, a and then t by way of b and a, having first reached a at a greater cost.
export const ROUTE = `:- use_module(library(search)).
road(s, a, 4). road(s, b, 1). road(b, a, 1). road(a, t, 3). road(b, far, 9).
guess(t, 0) :- !.
guess(_, 1).

?- astar(road, guess, s, =(t), Path, Cost).
`;

// Left is worth 3. The first reply to right is worth 2, so the second is pruned.
export const GAME = `:- use_module(library(game)).
move(top, left, l). move(top, right, r).
move(l, a, 3). move(l, b, 5). move(r, c, 2). move(r, d, 9).
value(N, N) :- integer(N).
portray(top) :- format("x . o~n. x .~n").

?- alphabeta(move, value, top, Score, Moves).
`;
