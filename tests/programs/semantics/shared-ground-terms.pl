% A copy shares the ground parts of its original, so nb_setarg/3 works through a lambda.
add(Sum, X) :- arg(1, Sum, Old), New is Old + X, nb_setarg(1, Sum, New).
each(Closure, List) :- maplist(Closure, List).

case(S, maplist([X]>>add(S, X), [1, 2, 3])).
case(S, each([X]>>add(S, X), [1, 2, 3])).
case(S, each({S}/[X]>>add(S, X), [1, 2, 3])).
case(S, ( dif(V, a), each([X]>>( add(S, X), V = b ), [1, 2, 3]) )).
case(S, once(findnsols(5, X, ( member(X, [1, 2, 3]), add(S, X) ), _))).
case(S, ( copy_term(add(S, _), Goal), arg(2, Goal, 6), call(Goal) )).
case(S, ( dif(V, a), copy_term(S-V, T-W), add(T, 6), \+ W = a, V \== W )).
case(S, ( Cycle = f(Cycle, V, S), copy_term(Cycle, Copy), Copy = f(Inner, W, T), Inner == Copy, V \== W, add(T, 6) )).
case(S, ( doubled(40, V-S, Big), copy_term(Big, Copy), leaf(Copy, W-T), V \== W, add(T, 6) )).
case(S, catch(setup_call_cleanup(X = 6, throw(oops), add(S, X)), oops, true)).
case(S, ( duplicate_term(S, T), add(T, 6) )).

doubled(N, Leaf, Term) :- ( N =:= 0 -> Term = Leaf ; M is N - 1, doubled(M, Leaf, Half), Term = two(Half, Half) ).
leaf(Term, Leaf) :- ( Term = two(_, Half) -> leaf(Half, Leaf) ; Leaf = Term ).

main :- forall(( case(Sum, Goal), duplicate_term(sum(0), Sum) ), ( ( Goal -> writeq(Sum) ; write(failed) ), nl )).
