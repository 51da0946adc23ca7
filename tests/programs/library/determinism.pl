% Calls that have given their last answer leave no choice point.
goal(member(c, [a, b, c])).
goal(append([a], [b], _)).
goal(append([[a], [b]], _)).
goal(select(b, [a, b], _)).
goal(nth0(1, [a, b, c], _)).
goal(nth1(_, [a, b], b)).
goal(last([a, b], _)).
goal(reverse(_, [a, b])).
goal(flatten([a, [b]], _)).
goal(list_to_set([a, b, a], _)).
goal(subtract([a, b], [a], _)).
goal(numlist(1, 3, _)).
goal(sum_list([1, 2], _)).
goal(maplist([X, Y]>>(Y is X + 1), [1, 2], _)).
goal(foldl(plus, [1, 2], 0, _)).
goal(partition(atom, [a, 1], _, _)).
goal(must_be(list(boolean), [true])).
goal(option(a(_), [a(1), a(2)], 0)).
goal(aggregate_all(max(X), member(X, [1, 2]), _)).
goal(aggregate_all(r(count, max(X, w)), member(X, [1, 2]), _)).
goal(pairs_keys_values(_, [a], [1])).
goal(group_pairs_by_key([a-1, a-2, b-3], _)).
goal(list_to_assoc([a-1, b-2, c-3], _)).
goal(put_assoc(b, t(a, 1, -, t, t), 2, _)).
goal(ord_union([a, c], [b], _)).
goal(ord_subtract([a, c], [b], _)).
goal(list_to_heap([2-b, 1-a], _)).
goal(predsort(compare, [c, a, b], _)).
goal(limit(1, member(_, [a, b]))).

% The cleanup runs at once only if Goal has nothing left to try.
ending(Goal, Ending) :-
    setup_call_cleanup(true, Goal, Done = true),
    (   Done == true
    ->  Ending = deterministic
    ;   Ending = choice_point
    ),
    !.

main :-
    forall(goal(Goal),
           ( functor(Goal, Name, Arity),
             ending(Goal, Ending),
             format("~w ~w: ~w~n", [Name, Arity, Ending]) )).
