% The well-founded semantics, and early completion. The expected output is SWI-Prolog's.

:- table wins/1, q/0, r/0, u/1, ground_goal/1, guarded/0, guard/0, a/0, b/0, c/0, catching/1.
wins(X) :- move(X, Y), tnot(wins(Y)).
move(a, b). move(b, c). move(c, d). move(p, q). move(q, p). move(s, t). move(t, s). move(t, d).

q :- tnot(r).
r :- tnot(q).
u(1) :- q.
u(2).
u(3) :- undefined, q.

ground_goal(a).
ground_goal(X) :- ground_goal(f(X)).

% The negation waits, and so the goal after it never runs.
guarded :- tnot(guard), throw(reached).
guard :- guarded.
guard.

% a and b support only each other once c has turned out to be true.
a :- b.
a :- tnot(c).
b :- a.
c :- tnot(a), fail.
c :- tnot(never).
:- table never/0.
never :- a, fail.

catching(0).
catching(N) :- catch(( catching(M), M < 2, throw(next(M)) ), next(Last), N is Last + 1).

plain.

truth(Goal, Truth) :-
    ( call_delays(Goal, Delays) -> ( Delays == true -> Truth = true ; Truth = undefined ) ; Truth = false ).

case(game, X-Truth) :- member(X, [a, b, c, d, p, q, s, t]), truth(wins(X), Truth).
case(answers, Sorted) :- findall(X-Delays, call_delays(u(X), Delays), All), msort(All, Sorted).
case(negated, Delays) :- call_delays(tnot(q), Delays).
case(program, Sorted) :- call_residual_program(wins(p), Clauses), msort(Clauses, Sorted).
case(from_delays, Sorted) :- call_delays(q, Delays), delays_residual_program(Delays, Clauses), msort(Clauses, Sorted).
case(answer_residual, Condition) :- once(answer_residual(r, Condition)).
case(get_residual, Goals) :- get_residual(q, Goals).
case(early_completion, Truth) :- truth(ground_goal(a), Truth).
case(waiting, Truth) :- truth(guarded, Truth).
case(unfounded, Truths) :- maplist(truth, [a, b, c], Truths).
case(not_exists, Truths) :- maplist(truth, [not_exists(plain), not_exists(move(d, _)), not_exists(q)], Truths).
case(not_tabled, Error) :- catch(tnot(plain), error(Error, _), true).
case(catch, Ns) :- setof(N, catching(N), Ns).
case(current_table, Xs) :- findall(X, ( member(X, [a, z]), current_table(wins(X), _) ), Xs).
case(all_tables, Sorted) :- findall(X, ( current_table(Goal, _), Goal = wins(X) ), Xs), msort(Xs, Sorted).
case(returns, Sorted) :- get_call(u(X), Table, Template), findall(X, get_returns(Table, Template), Xs), msort(Xs, Sorted).
case(untable, Xs) :- untable(u/1), findall(X, u(X), Xs), \+ predicate_property(u(_), tabled).

main :- forall(case(Name, Result), ( print(Name = Result), nl )).
