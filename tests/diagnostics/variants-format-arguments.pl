a(X) :- format("~w and ~w~n", [X]). % expect: format-arguments takes 2 arguments, but 1 is given
b(X) :- format('done~n', [X]). % expect: format-arguments takes 0 arguments
c :- format("~w~n"). % expect: format-arguments
d(S, X) :- format(S, "~a: ~2f~n", [X, 1.0, extra]). % expect: format-arguments
e(X, Y) :- format("~w ~w~n", X, Y). % expect: format-arguments one list
f :- format(user_error, "oops~n"). % expect: format-arguments three arguments
g(X) :- format("%d items~n", [X]). % expect: format-arguments starts with `~`
h(X) :- format("~z~n", [X]). % expect: format-arguments no directive `~z`
i :- format("about ~"). % expect: format-arguments ends inside
j :- format("~*c~n", [0'-]). % expect: format-arguments
k :- format("~w ~w", hello). % expect: format-arguments
l(Xs) :- forall(member(X, Xs), format(atom(_), "~w~w", [X])). % expect: format-arguments
m --> { format("~w", []) }. % expect: format-arguments

% What is not written out may be right.
n(Xs) :- format("~w ~w~n", Xs).
o(F) :- format(F, [1, 2]).
p(Xs) :- format("~w ~w ~w", [1|Xs]).
q(Xs) :- maplist(format("~w~n"), Xs).
r :- format("~s ~W ~e", ["text", a, [quoted(true)], 1.0]), format("~s", "text").
