% Assertions, debugging topics, command lines, hash tables and old names.
:- use_module(library(dialect)).
:- use_module(library(pio)).

tool:opt_type(v, verbose, boolean).
tool:opt_type(verbose, verbose, boolean).
tool:opt_type(n, count, natural).
tool:opt_type(dry_run, dry_run, boolean).
tool:opt_type(name, name, atom).

typed(Arguments, P-O) :- argv_options(tool:Arguments, P, O, [on_error(error)]).

case(assertion_binds_nothing, X, assertion(member(X, [1, 2]))).
case(assertion_fails, _, assertion(1 > 2)).
case(topics, T, (debug(t(1)), debug(u), nodebug(t(_)), member(T, [t(1), u]), debugging(T), nodebug(T))).
case(untyped, P-O, argv_options(['--n=3', a, '--no-x', '--dry-run', '--s=b', '--', '--c'], P, O)).
case(typed, R, typed(['-vn3', a, '--name', b, '--no-dry-run', '-n', '4'], R)).
case(unknown_flag, R, typed(['--what'], R)).
case(missing_value, R, typed(['-n'], R)).
case(concurrent_maplist, L, concurrent_maplist(member, L, [[a, b], [c]])).
case(concurrent_forall, N, (member(N, [2, 4]), concurrent_forall(between(1, 3, X), X < N))).
case(concurrent, X-Y, concurrent(2, [member(X, [1, 2]), Y = b], [])).
case(hashtable, N-V-P,
     ( ht_new(H), numlist(1, 30, L), maplist(ht_put(H), L, L), ht_del(H, 7, _), ht_put(H, 9, x),
       ht_size(H, N), ht_get(H, 9, V), ht_pairs(H, [P|_]) )).
case(hashtable_backtracks, K, (ht_new(H), ht_put(H, a, 1), \+ \+ ht_put(H, b, 2), ht_keys(H, K))).
case(quintus, A-B, (abs(-2, A), on_exception(B, raise_exception(ball), true))).
case(oset_power, P, oset_power([a, b, c], P)).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true),
             numbervars(R, 0, _),
             format("~w: ~q~n", [Name, R]) )).
