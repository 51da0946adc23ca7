:- dynamic score/1.
:- retractall(early(_)).
pet(rex).
counter(0).
score(0).
early(bird).

adopt(P) :- assertz(pet(P)). % expect: changes-static `:- dynamic pet/1.`
lose(P) :- retract(pet(P)). % expect: changes-static
reset :- retractall(counter(_)). % expect: changes-static
learn :- asserta((pet(X) :- score(X))). % expect: changes-static
built(P) :- Fact = pet(P), assert(Fact). % expect: changes-static
all(Ps) :- forall(member(P, Ps), assertz(pet(P))). % expect: changes-static
measure :- assertz(length(rope, 3)). % expect: changes-static is built in

% These are dynamic, or become so.
win :- retract(score(N)), M is N + 1, assertz(score(M)).
note(X) :- assertz(noted(X)), assertz(early(X)), assertz(pet(X, tame)).
elsewhere(M) :- assertz(M:pet(tom)), assertz(zoo:pet(tom)).
