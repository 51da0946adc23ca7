% An option that cannot be obeyed is an error, where SWI-Prolog may obey it or pass it over.
:- include('../builtins/show').
:- use_module(library(clpfd)).
:- use_module(library(game)).
:- use_module(library(search)).

case(set_stream(user_input, timeout(1))).
case(set_stream(user_input, close_on_abort(true))).
case(set_stream(user_output, newline(detect))).
case(phrase(csv(_, [case(title)]), [])).
case(phrase(csv(_, [strip(maybe)]), [])).
case(numbervars(a, 0, _, [attvar(keep)])).
case(with_output_to(string(_), true, [color(true)])).
case(directory_member('.', _, [file_type(picture)])).
case(concurrent(1, [], [stack_limit(1000)])).
case(concurrent_forall(fail, true, [threads(many)])).
case(reduced(a, true, [limit(1)])).
case(argv_options([], _, _, [on_error(ignore)])).
case(global_cardinality([], [], [consistency(none)])).
case(bfs(succ, 0, ==(1), _, [weight(2)])).
case(check_heuristic(a, b, c, d, _, [loop_check(none)])).
case(minimax(a, b, c, _, _, [window(0, 1)])).
case(format_time(atom(_), '%a', 0, french)).
case(write_term(1.0, [float_format('~2f')])).
case(write_term(a, [priority(1201)])).
case(write_term(a, [spacing(wide)])).
case(term_string(_, "a", [back_quotes(symbol_char)])).
case(listing(case/1, [variable_names(chosen)])).
case(print_term(a, [indent_arguments(-3)])).
