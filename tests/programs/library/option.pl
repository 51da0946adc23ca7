% library(option): both spellings, defaults and merging.
case(first_counts, X, option(a(X), [b(0), a(1), a(2)])).
case(later_is_hidden, yes, option(a(2), [a(1), a(2)])).
case(equals_spelling, X, option(a(X), [a=1])).
case(absent, X, option(a(X), [b(1)])).
case(default, X, option(a(X), [b(1)], 7)).
case(default_not_used, yes, option(a(2), [a(1)], 2)).
case(select, X-R, select_option(a(X), [b(1), a(2), c(3)], R)).
case(select_default, X-R, select_option(a(X), [b(1)], R, 7)).
case(merge, L, merge_options([b(1), a=2], [c(1), a(3)], L)).
case(meta, L, meta_options(==(goal), [goal(run), size(1)], L)).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
