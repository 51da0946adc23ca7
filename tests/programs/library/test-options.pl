% The options of set_test_options/1 that decide what is loaded, shown and run again.
:- set_test_options([load(never)]).
:- begin_tests(skipped).
:- writeln(never).
test(never) :- fail.
:- end_tests(skipped).

:- set_test_options([load(always), run(make)]).
:- begin_tests(noisy).
test(passes) :- writeln(hidden).
test(fails) :- writeln(shown), fail.
:- end_tests(noisy).

write_unit(File, Word) :-
    setup_call_cleanup(open(File, write, Out),
                       format(Out, ":- begin_tests(made).~ntest(t) :- writeln(~w).~n:- end_tests(made).~n", [Word]),
                       close(Out)).

main :-
    findall(Unit:Test, current_test(Unit, Test, _, _, _), Tests),
    print(Tests), nl,
    \+ run_tests(noisy),
    set_test_options([output(always)]),
    tmp_file(unit, File),
    write_unit(File, first),
    consult(File),
    write_unit(File, second),
    make,
    delete_file(File).
