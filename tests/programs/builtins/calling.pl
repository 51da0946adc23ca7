% The less common ways to call goals, and questions about what is there.
:- include(show).

count(N0, N) :- N is N0 + 1.

case(call_dcg((count, count), 0, _)).
case(setup_call_catcher_cleanup(true, true, How, write(How))).
case(setup_call_catcher_cleanup(true, fail, How, write(How))).
case(setup_call_catcher_cleanup(true, true, fail, write(never))).
case(once(setup_call_catcher_cleanup(true, member(_, [1, 2]), How, write(How)))).
case(catch(setup_call_catcher_cleanup(true, throw(ball), How, write(How)), ball, true)).
case(current_arithmetic_function(sin(_))).
case(current_arithmetic_function(sine(_))).
case(exists_source(library(lists))).
case(exists_source(library(no_such_library))).
case(exists_source(show)).
case(\+ \+ ( source_file(File), file_base_name(File, 'calling.pl') )).
case(( flag(key, _, 1), current_flag(key) )).
case(\+ \+ ( put_attr(X, a, 1), put_attrs(X, att(b, 2, [])), get_attrs(X, All), print(All) )).
