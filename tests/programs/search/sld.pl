:- use_module(library(sld)).

edge(a, b).
edge(b, c).
path(X, Z) :- path(X, Y), edge(Y, Z).
path(X, Y) :- edge(X, Y).

first(X) :- edge(X, _), !.
sign(N, S) :- ( N < 0 -> S = minus, edge(_, _) ; S = plus ).
same(X, X).
sum --> sum, [+], [1].
sum --> [1].
halves(L) :- append(H, H, L), H = [_|_].

show(Template, Goal) :-
    catch(findall(Template, Goal, Results), error(Error, _), Results = Error),
    \+ \+ ( numbervars(Results, 0, _), print(Results) ),
    nl.

fair(Template, Count, Goal) :-
    show(Template-Steps, limit(Count, sld_solve(Goal, [strategy(bfs), steps(Steps)]))),
    show(Template-Steps, limit(Count, sld_solve(Goal, [strategy(iddfs), steps(Steps)]))).

main :-
    show(X-R, sld_step([path(a, X), write(X)], R)),
    show(X-R, sld_step([edge(X, _), rest], R)),
    show(X-R, sld_step([first(X), rest], R)),
    show(X-R, sld_step([member(X, [1, 2]), rest], R)),
    show(R, sld_step([( p ; q, r ), rest], R)),
    show(R, sld_step([( \+ edge(c, _), p )], R)),
    show(R, sld_step([sign(-1, _)], R)),
    show(R, sld_step([], R)),
    show(R, sld_step(_, R)),
    show(R, sld_step([missing], R)),
    fair(X, 2, path(a, X)),
    fair(X, 9, ( path(a, X), ! )),
    fair(X, 9, first(X)),
    fair(L, 2, phrase(sum, L)),
    fair(L, 2, halves(L)),
    fair(L, 1, ( length(L, _), maplist(path(a), L), L = [b, c] )),
    forall(member(Strategy, [dfs, bfs, iddfs]),
           show(X, sld_solve(path(a, X), [strategy(Strategy), max_depth(4)]))),
    show(X-Steps, sld_solve(first(X), [steps(Steps)])),
    forall(member(Check, [true, false]),
           show(Outer, ( sld_solve(same(Y, f(Y)), [occurs_check(Check)]) ; current_prolog_flag(occurs_check, Outer) ))),
    show(_, sld_solve(true, [strategy(best)])),
    show(_, sld_solve(true, [depth(1)])).
