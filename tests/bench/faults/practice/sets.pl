union_of([], Ys, Ys).
union_of([X|Xs], Ys, Zs) :-
    has(Ys, X),
    !,
    union_of(Xs, Ys, Zs).
union_of([X|Xs], Ys, [X|Zs]) :- union_of(Xs, Ys, Zs).

minus([], _, []).
minus([X|Xs], Ys, Zs) :-
    has(Ys, X),
    minus(Xs, Ys, Zs).
minus([X|Xs], Ys, [X|Zs]) :-
    \+ has(Ys, X),
    minus(Xs, Ys, Zs).

has([X|_], X).
has([_|Xs], X) :- has(Xs, X).

either(As, Bs, Cs) :-
    minus(As, Bs, OnlyA),
    minus(Bs, As, OnlyB),
    union_of(OnlyA, OnlyB, Cs).

% holds: either([a, b, c], [d, c, b, e], [a, d, e])
% holds: union_of([a, b], [c, b], [a, c, b])
% fails: either([a], [a], [a])
% fails: either([a], [b], [b])
