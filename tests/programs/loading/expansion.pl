% term_expansion/2 and goal_expansion/2 rewrite what is loaded after them.
term_expansion(squares(N), Facts) :- findall(square(I, S), (between(1, N, I), S is I * I), Facts).
term_expansion(announce(Text), (:- writeln(Text))).
term_expansion(dropped, []).
term_expansion(word(W), (token(W) --> [W])).

goal_expansion(double(X, Y), Y is 2 * X).
goal_expansion(quadruple(X, Z), (double(X, Y), double(Y, Z))).

squares(3).
announce(loading).
dropped.
word(hello).

size(X, Size), double(X, Y), Y > 5 => Size = large.
size(_, Size) => Size = small.

scaled(Xs, Ys) :- findall(Y, (member(X, Xs), quadruple(X, Y)), Ys).

main :-
    findall(I-S, square(I, S), Squares), writeln(Squares),
    ( catch(dropped, _, fail) -> writeln(kept) ; writeln(dropped) ),
    phrase(token(Word), [hello]), writeln(Word),
    size(3, Size), writeln(Size),
    scaled([1, 2], Scaled), writeln(Scaled),
    expand_term(squares(1), Clauses), writeln(Clauses).
