% The variables of a stored term have the same standard order however it comes back.
:- dynamic stored/1.

term(f(g(_, h(_)), _, k(_, _), [_, m(_), _])).

copy(Term, Term).
copy(Term, Copy) :- copy_term(Term, Copy).
copy(Term, Copy) :- findall(Term, true, [Copy]).
copy(Term, Copy) :- assertz(stored(Term)), retract(stored(Copy)).
copy(Term, Copy) :- nb_setval(stored, Term), nb_getval(stored, Copy).

main :-
    term(Term),
    forall(copy(Term, Copy),
           ( term_variables(Copy, Variables), msort(Variables, Sorted), numbervars(Copy, 0, _), print(Sorted), nl )).
