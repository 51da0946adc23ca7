% Runs each case/1, and writes it with its output and then its solutions or its error.

main :- forall(case(Goal), show(Goal)).

show(Goal) :-
    \+ \+ ( numbervars(Goal, 0, _), writeq(Goal) ),
    write(' gives '),
    term_variables(Goal, Variables),
    catch(findall(Variables, Goal, Outcome), error(Outcome, _), true),
    \+ \+ ( numbervars(Outcome, 0, _), writeq(Outcome) ),
    nl.
