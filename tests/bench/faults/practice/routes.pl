road(a, b, 4).
road(b, c, 3).
road(c, a, 2).
road(c, d, 6).

route(From, To, Cost) :- walk(From, To, [From], Cost).

walk(Place, Place, _, 0).
walk(From, To, Seen, Cost) :-
    road(From, Next, Step),
    \+ member(Next, Seen),
    walk(Next, To, [Next|Seen], Rest),
    Cost is Step + Rest.

% holds: route(a, d, 13)
% holds: route(c, b, 6)
% fails: route(a, e, 1)
% fails: route(d, a, 0)
