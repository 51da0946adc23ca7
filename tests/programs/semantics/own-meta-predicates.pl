% A meta-predicate that the program defines as it runs gets its argument as it was written.
:- table reach/1.
reach(a).

main :-
    assertz((maplist(Closure, _) :- show(Closure))),
    maplist([X]>>atom(X), [a]),
    assertz((aggregate_all(_, Goal, _) :- show(Goal))),
    aggregate_all(count, ( member(Y, [1]), Y > 0 ), _),
    findall(Name, ( current_predicate(Name/1), sub_atom(Name, 0, _, _, reach) ), Names),
    writeq(Names), nl,
    forall(member(Indicator, [succ/2, succ/_, atom_length/2, findall/3, freeze/2, call/3, nothing/3, last/2]),
           ( current_predicate(Indicator) -> writeln(yes) ; writeln(no) )).

show(Term) :- \+ \+ ( numbervars(Term, 0, _), writeq(Term), nl ).
