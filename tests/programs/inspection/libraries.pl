% Arithmetic functions, declared options, versions, operators, and code as data.
:- include('../builtins/show').
:- use_module(library(arithmetic)).

:- arithmetic_function(twice/1).
:- arithmetic_function(answer/0).
twice(X, Y) :- Y is 2 * X.
answer(42).
computed(X, Y) :- Y is twice(X + 1) + answer, twice(Y) > answer.

:- predicate_options(paint/2, 2, [colour(atom), coats(-integer), pass_to(dry/1, 1)]).
:- predicate_options(dry/1, 1, [hours(integer)]).
paint(_, _).
dry(_).

pushed(During, After) :-
    push_operators([op(200, xfy, mod), op(700, xfx, likes)]),
    findall(P-N, ( member(N, [mod, likes]), current_op(P, _, N) ), During),
    pop_operators,
    findall(P-N, ( member(N, [mod, likes]), current_op(P, _, N) ), After).

repeats :- getrand(State), random(X), setrand(State), random(Y), X == Y.
hashes_alike(Depth) :- term_hash(f(a, g(1)), Depth, 1000000, X), term_hash(f(a, g(2)), Depth, 1000000, Y), X == Y.

case(computed(3, _)).
case(arithmetic_expression_value(twice(1) + 1, _)).
case(current_option_arg(paint/2, _)).
case(check_predicate_option(paint/2, 2, Option)) :- member(Option, [colour(red), hours(2), hours(x), shine(1)]).
case(current_predicate_options(dry/1, 1, _)).
case(cmp_versions(_, '1.2.3', '1.10')).
case(cmp_versions(=, '1.2.3', '1.2')).
case(require_prolog_version('9.1', [rational, library(lists)])).
case(require_prolog_version('99.0', [])).
case(require_prolog_version('9', [telepathy])).
case(require_version(tool, '1.2', >=('1.3'))).
case(pushed(_, _)).
case(most_general_goal(m:f(1), _)).
case(head_name_arity(f(1), _, _)).
case(is_control_goal(\+ a)).
case(is_predicate_indicator(m:a//1)).
case(predicate_label(lists:append/3, _)).
case(body_term_calls((a, \+ b), _)).
case(midstring(abc, _, _, 1)).
case(format_to_codes("~w", [a], _, [end])).
case(displayq('A'+b)).
case(wildcard_match("A*", abc, [case_sensitive(false)])).
case(copy_term_nat([X], f(X, _), _, _)).
case(repeats).
case(hashes_alike(2)).
case(hashes_alike(3)).
