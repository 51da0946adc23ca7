flat([], []).
flat([X|Xs], Flat) :-
    is_list(X),
    flat(X, Front),
    flat(Xs, Back),
    append(Front, Back, Flat).
flat([X|Xs], [X|Flat]) :-
    \+ is_list(X),
    flat(Xs, Flat).

squeeze([], []).
squeeze([X], [X]).
squeeze([X, X|Xs], Ys) :- squeeze([X|Xs], Ys).
squeeze([X, Y|Xs], [X|Ys]) :-
    X \== Y,
    squeeze([Y|Xs], Ys).

tidy(Nested, Tidy) :-
    flat(Nested, Flat),
    squeeze(Flat, Tidy).

% holds: tidy([a, [a, [b]], [], b, c], [a, b, c])
% fails: tidy([a, a], [a, a])
% fails: tidy([[a]], [[a]])
