% Tables that depend on each other complete together, and an exception leaves none half done.
:- table right/2, double/2, fib/2, fragile/1, shortest(_, _, lattice(shorter/3)), guarded/1.
:- table sum//1.
:- dynamic armed/0.

edge(X, Y) :- between(1, 30, X), ( Y is X mod 30 + 1 ; X > 1, Y is X - 1 ).

right(X, Y) :- edge(X, Y).
right(X, Y) :- edge(X, Z), right(Z, Y).

double(X, Y) :- double(X, Z), double(Z, Y).
double(X, Y) :- edge(X, Y).

fib(0, 0).
fib(1, 1).
fib(N, F) :- N > 1, A is N - 1, B is N - 2, fib(A, G), fib(B, H), F is G + H.

sum(N) --> sum(A), [+], [B], { N is A + B }.
sum(N) --> [N].

fragile(1).
fragile(N) :- fragile(M), M < 4, ( M =:= 2, retract(armed) -> throw(boom) ; N is M + 1 ).

guarded(0).
guarded(N) :- guarded(M), ( member(M, [0, 1, 2]) -> N is M + 1 ).

road(a, b). road(b, c). road(c, d). road(b, d). road(d, a).
shortest(X, Y, [X, Y]) :- road(X, Y).
shortest(X, Z, Path) :- shortest(X, Y, Front), road(Y, Z), append(Front, [Z], Path).
shorter(A, B, Best) :- length(A, M), length(B, N), ( M =< N -> Best = A ; Best = B ).

count(Goal) :- aggregate_all(count, Goal, Count), writeln(Count).

main :-
    count(right(1, _)), count(right(_, _)), count(double(_, _)),
    fib(3000, F), Digits is F mod 1000000, writeln(Digits),
    phrase(sum(Sum), [1, +, 2, +, 3]), writeln(Sum),
    assertz(armed), catch(fragile(_), Ball, writeln(Ball)), count(fragile(_)),
    count(guarded(_)),
    shortest(a, d, Path), writeln(Path).
