% library(intercept): handlers that let the goal go on.
emit(From, To) :- numlist(From, To, Ns), maplist([N]>>send_signal(n(N)), Ns).

case(handled, T, with_output_to(atom(T), intercept(emit(1, 3), n(N), write(N)))).
case(argument, Y, intercept(send_signal(x), X, =(X), Y)).
case(innermost, T, with_output_to(atom(T), intercept(intercept(( send_signal(a), send_signal(b) ), a, write(in)), _, write(out)))).
case(all, L, intercept_all(N, ( between(1, 2, To), emit(1, To) ), n(N), L)).
case(undone, L, intercept_all(N, \+ \+ emit(1, 2), n(N), L)).
case(kept, L, nb_intercept_all(N, \+ \+ emit(1, 2), n(N), L)).
case(after_the_goal, yes, ( intercept(true, _, true), send_signal(late) )).
case(silent, yes, send_silent_signal(late)).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
