% Programs as the textbooks have them. main/0 traces each query through all of its answers.

parent(pam, bob).  parent(tom, bob).  parent(tom, liz).
parent(bob, ann).  parent(bob, pat).  parent(pat, jim).
ancestor(X, Y) :- parent(X, Y).
ancestor(X, Y) :- parent(X, Z), ancestor(Z, Y).

conc([], L, L).
conc([X|Xs], L, [X|Ys]) :- conc(Xs, L, Ys).
elem(X, [X|_]).
elem(X, [_|Xs]) :- elem(X, Xs).
rev([], []).
rev([X|Xs], R) :- rev(Xs, S), conc(S, [X], R).
pick(X, [X|Xs], Xs).
pick(X, [Y|Ys], [Y|Zs]) :- pick(X, Ys, Zs).
perm([], []).
perm([X|Xs], P) :- perm(Xs, Q), pick(X, P, Q).

factorial(0, 1).
factorial(N, F) :- N > 0, M is N - 1, factorial(M, G), F is N * G.
larger(X, Y, X) :- X >= Y, !.
larger(_, Y, Y).
sign(X, S) :- ( X > 0 -> S = plus ; X < 0 -> S = minus ; S = zero ).
plus_(z, N, N).
plus_(s(M), N, s(S)) :- plus_(M, N, S).
hanoi(0, _, _, _, 0) :- !.
hanoi(N, A, B, C, Moves) :-
    M is N - 1, hanoi(M, A, C, B, First), hanoi(M, C, B, A, Second), Moves is First + Second + 1.

quick([], []).
quick([X|Xs], S) :- split(Xs, X, L, R), quick(L, SL), quick(R, SR), conc(SL, [X|SR], S).
split([], _, [], []).
split([Y|Ys], X, [Y|L], R) :- Y =< X, split(Ys, X, L, R).
split([Y|Ys], X, L, [Y|R]) :- Y > X, split(Ys, X, L, R).

childless(X) :- parent(tom, X), \+ parent(X, _).
either(X) :- ( parent(tom, X) ; parent(pat, X) ), X \== liz.
children(P, Cs) :- findall(C, ( parent(P, C), C \== ann ), Cs).
even(X) :- between(1, 3, X), 0 =:= X mod 2.
first(X) :- once(parent(bob, X)).
twice(G, X, Z) :- call(G, X, Y), call(G, Y, Z).

sentence --> noun, verb.
noun --> [cats].
noun --> [big], noun.
verb --> [sleep].

query(ancestor(tom, _)).
query(conc(_, _, [a, b])).
query(elem(_, [a, b])).
query(rev([1, 2, 3], _)).
query(perm([1, 2], _)).
query(factorial(3, _)).
query(larger(1, 2, _)).
query(larger(2, 1, _)).
query(sign(0, _)).
query(plus_(s(s(z)), s(z), _)).
query(hanoi(2, a, b, c, _)).
query(quick([2, 3, 1], _)).
query(childless(_)).
query(either(_)).
query(children(bob, _)).
query(even(_)).
query(first(_)).
query(twice(parent, tom, _)).
query(sentence([big, cats, sleep], [])).

main :-
    set_stream(user_output, alias(user_error)),
    leash(-all),
    forall(query(Goal), ( \+ \+ ( numbervars(Goal, 0, _), print(Goal), nl ), all_of(Goal) )).

all_of(Goal) :- trace, Goal, fail.
all_of(_) :- notrace.
