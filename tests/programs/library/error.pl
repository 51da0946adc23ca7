% must_be/2 and the predicates that raise errors.
check(positive_integer, 1).
check(positive_integer, 0).
check(nonneg, 1.0).
check(integer, _).
check(var, a).
check(boolean, yes).
check(between(1, 3), 3).
check(between(1, 3), 2.0).
check(between(1, inf), 100).
check(between(0.0, 1.0), 1).
check(oneof([a, b]), c).
check(list, [a|_]).
check(list, [a|b]).
check(list(integer), [1, a]).
check(list_or_partial_list, [a|_]).
check(chars, [a, 1]).
check(codes, [97]).
check(text, "text").
check(pair, a).
check(ground, f(_)).
check(callable, 3).
check(colour, red).

case(Type, ok, must_be(Type, Term)) :- check(Type, Term).
case(is_of_type, X, (member(X, [1, a, -1, 0]), is_of_type(nonneg, X))).
case(domain, x, domain_error(d, 1)).
case(existence, x, existence_error(key, k, table)).
case(permission, x, permission_error(open, door, front)).
case(resource, x, resource_error(patience)).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
