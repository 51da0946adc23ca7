% Wherever a limit strikes, a setup that has been done gets its cleanup.

:- dynamic fact/1, opened/0.

under_each_limit(Name, Goal, IsClean) :-
    findall(Limit, ( between(1, 40, Limit), call_with_inference_limit(Goal, Limit, _), \+ IsClean ), Limits),
    print(Name = Limits), nl.

main :-
    under_each_limit(own, setup_call_cleanup(assertz(opened), ( repeat, fail ), retractall(opened)), \+ opened),
    under_each_limit(transaction, transaction(assertz(fact(1))), \+ transaction_updates(_)),
    current_output(Out),
    under_each_limit(output, with_output_to(atom(_), write(a)), current_output(Out)).
