:- table left//0, shortest(_, _, min), ping/1.

size([], 0).
size([_|T], N) :- size(T, M), N is M + 1.
numeral(0).
numeral(s(N)) :- numeral(N).
likes(john, X) :- likes(mary, X).
likes(mary, wine).

natural(0).
natural(N) :- natural(M), N is M + 1.
even(0).
even(N) :- odd(M), N is M + 1.
odd(N) :- even(M), N is M + 1.
row([1]).
row(Row) :- row(Above), append(Above, [0], Right), maplist(plus, [0|Above], Right, Row).
again.
again :- again.

gcd(A, 0, A) :- !.
gcd(A, B, G) :- A >= B, !, C is A - B, gcd(C, B, G).
gcd(A, B, G) :- gcd(B, A, G).
ordered(A, B) :- ( A =< B -> true ; ordered(B, A) ).
echo :- read(X), write(X), echo.

left --> left, [a].
left --> [].
shortest(X, Y, N) :- shortest(X, Z, M), likes(Z, Y), N is M + 1.
ping(X) :- pong(X).
pong(X) :- ping(X).

backwards([]) --> [].
backwards([X|Xs]) --> backwards(Xs), [X].
inorder(nil) --> [].
inorder(node(L, X, R)) --> inorder(L), [X], inorder(R).
written(n(N)) --> [N].
written(A + B) --> written(A), [+], written(B).
word --> [w].
words --> word, words.

graph(graph(Statements)) --> graph(graph([], Statements)).
graph(graph(Options, Statements)) --> [Options, Statements].
