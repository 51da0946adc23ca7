% Boolean constraints, and random formulas against their truth tables.
:- use_module(library(clpb)).
:- include('../builtins/show').

residue(Goal, Goals) :- call(Goal), copy_term(Goal, Copy, Own), Goals = Copy-Own.

solutions(Goal, Variables, All) :- findall(Variables, ( Goal, labeling(Variables) ), Found), msort(Found, All).

case(sat(_ * ~_)).
case(sat(X * ~X)).
case(( sat(X =:= Y), X == Y, X = 1 )).
case(( sat(X =< Y), sat(Y =< Z), sat(Z =< X), X == Z, Y = 0 )).
case(( sat(X + Y), labeling([X, Y]) )).
case(( sat(X # Y), X = Y )).
case(( sat(X + Y), X = Y )).
case(( sat(X + Y + _), [X, Y] = [0, 0] )).
case(( sat(X + Y), sat(Z # _), X = Z, Y = 0 )).
case(( sat(X + Y), X = Z * _, Y = 0, Z == 1 )).
case(( freeze(Z, write(woken)), sat(X > Y), sat(Y + Z), X == 1 )).
case(( sat(X + _), X = 2 )).
case(sat(f(x))).
case(labeling([2])).
case(labeling(_)).
case(\+ \+ ( taut(X + ~X, T), print(T) )).
case(\+ \+ ( sat(X =< Y), sat(Y =< Z), taut(X =< Z, T), taut(X > Z, F), print(T-F) )).
case(taut(_ + _, _)).
case(\+ \+ ( taut(X^(X # _), T), print(T) )).
case(sat(a)).
case(( taut(a + ~a, _), taut(a, _) )).
case(( sat(a + X), X = 0 )).
case(( sat(a + X), X = 1 )).
case(\+ \+ ( sat(X =< _), sat_count(X + _, N), sat_count(+[1, X], M), print(N-M) )).
case(\+ \+ ( length(Vs, 100), sat_count(+Vs, N), print(N) )).
case(\+ \+ ( length(Vs, 30), sat_count(card([10-12, 29], Vs), N), print(N) )).
case(( sat(card([2], [X, Y, Z])), labeling([X, Y, Z]) )).
case(( sat(*([_, _])), sat(~ +([_])) )).
case(( sat(X # Y), weighted_maximum([5, 7, -1], [X, Y, _], _) )).
case(( sat(card([1], [X, Y, Z])), weighted_maximum([3, 1, 3], [X, Y, Z], _) )).
case(( sat(X > Y), random_labeling(1, [X, Y]) )).
case(\+ \+ ( member(F, [X + Y, X # Y, X =< Y, X + ~X, X =:= Y * _]), residue(sat(F), R),
             \+ \+ ( numbervars(R, 0, _), print(R), nl ), fail ; true )).
case(\+ \+ ( length(Vs, 12), sat(card([1], Vs)), copy_term(Vs, Copy, Goals), maplist(call, Goals),
             sat_count(+[1|Copy], N), print(N) )).
case(\+ ( between(1, 150, Seed), \+ agrees(Seed) )).

% Posts two formulas with a binding in between.
agrees(Seed) :-
    set_random(seed(Seed)),
    length(Variables, 5),
    formula(3, Variables, First),
    formula(3, Variables, Second),
    random_member(X, Variables),
    random_member(Y, [0, 1|Variables]),
    solutions(( sat(First), X = Y, sat(Second) ), Variables, Found),
    findall(Variables, ( maplist(between(0, 1), Variables), X = Y, value(First * Second, 1) ), Found),
    findall(x, ( maplist(between(0, 1), Variables), value(First, 1) ), Models),
    length(Models, Count),
    sat_count(First * +[1|Variables], Count).

formula(Depth, Variables, Formula) :-
    (   Depth =:= 0
    ->  random_member(Formula, Variables)
    ;   Below is Depth - 1,
        formula(Below, Variables, A),
        formula(Below, Variables, B),
        random_member(Formula, [A + B, A * B, A # B, A =:= B, A =< B, A > B, ~A, card([0, 2], [A, B])])
    ).

value(Truth, Truth) :- integer(Truth).
value(~A, V) :- value(A, X), V is 1 - X.
value(A + B, V) :- value(A, X), value(B, Y), V is X \/ Y.
value(A * B, V) :- value(A, X), value(B, Y), V is X /\ Y.
value(A # B, V) :- value(A, X), value(B, Y), V is X xor Y.
value(A =:= B, V) :- value(~(A # B), V).
value(A =< B, V) :- value(~A + B, V).
value(A > B, V) :- value(A * ~B, V).
value(card(_, [A, B]), V) :- value(A =:= B, V).
