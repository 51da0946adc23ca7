% Flags that change what a program computes.
:- include(show).

with(Flag, Value, Goal) :-
    current_prolog_flag(Flag, Old),
    setup_call_cleanup(set_prolog_flag(Flag, Value), once(Goal), set_prolog_flag(Flag, Old)).

% The flag changes behind a call, and before a later clause is tried.
checks(Mode) :- set_prolog_flag(occurs_check, Mode).
rest_of_clause(Result) :- checks(true), ( X = f(X) -> Result = unified ; Result = refused ), checks(false).
later_clause(_, _) :- checks(true), fail.
later_clause(X, f(X)).
on_retry(Result) :- ( later_clause(Y, Y) -> Result = unified ; Result = refused ), checks(false).
same(X, X).
first(Term, X) :- arg(1, Term, X).
:- dynamic stored/2.
stored(X, X).
raises(Goal, Name) :- catch(Goal, error(Formal, _), true), functor(Formal, Name, _).

case(rest_of_clause(_)).
case(on_retry(_)).
case(raises(with(occurs_check, error, X = f(X)), _)).
case(raises(with(occurs_check, error, X \= f(X)), _)).
case(raises(with(occurs_check, error, same(X, f(X))), _)).
case(raises(with(occurs_check, error, stored(X, f(X))), _)).
case(with(occurs_check, error, unify_with_occurs_check(X, f(X)))).
case(with(occurs_check, error, same(a, b))).
case(with(occurs_check, true, first(f(g(X)), X))).
case(with(float_zero_div, infinity, _ is -1/0.0)).
case(with(float_zero_div, infinity, _ is 1/0)).
case(with(float_zero_div, infinity, _ is 0.0 ** -1)).
case(with(float_zero_div, infinity, _ is 0/0.0)).
case(with(float_zero_div, infinity, _ is 1//0)).
case(with(float_overflow, infinity, _ is -1.0e308*10)).
case(with(float_overflow, infinity, _ is exp(1000))).
case(with(float_overflow, infinity, _ is float(10**400))).
case(with(float_overflow, infinity, _ is 10**400/3)).
case(with(float_undefined, nan, _ is 0/0)).
case(with(print_write_options, [quoted(false)], print('A b'))).
case(with(stack_limit, 4000000, raises((numlist(1, 1000000, L), msort(L, _), fail), _))).
case(with(user_flags, error, set_prolog_flag(no_such_flag, 1))).
case(set_prolog_flag(double_quotes, text)).
case((create_prolog_flag(count, 1, []), set_prolog_flag(count, many))).
case((create_prolog_flag(fixed, a, [access(read_only)]), set_prolog_flag(fixed, b))).
case((create_prolog_flag(any, a, [type(term)]), set_prolog_flag(any, f(1)), current_prolog_flag(any, _))).
case((create_prolog_flag(switch, on, []), current_prolog_flag(switch, _))).
case(create_prolog_flag(bad, maybe, [type(boolean)])).
