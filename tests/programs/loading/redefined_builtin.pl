% A module that asks for its own version of a protected built-in.
:- redefine_system_predicate(sizes:length(_, _)).

sizes:length(_, many).
sizes:(size(Term, Size) :- length(Term, Size)).

main :-
    sizes:size([a], Own),
    length([a], Usual),
    print(Own-Usual),
    nl,
    catch(assertz(length(a, b)), error(Formal, _), true),
    print(Formal),
    nl.
