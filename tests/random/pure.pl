% Writes a random pure program whose SLD trees are finite: each predicate calls only earlier ones.

:- ensure_loaded(programs).

write_pure_program(Seed, Groups) :-
    set_random(seed(Seed)),
    forall(between(1, Groups, Group), write_pure_group(Group)).

write_pure_group(Group) :-
    foldl(write_pure_predicate(Group), [a, b, c], [], Predicates),
    write_clause((:- discontiguous(query/1))),
    forall(( member(Predicate, Predicates), length(Variables, 3), call_of(Predicate, Variables, Call) ),
           write_clause(query(Call))).

write_pure_predicate(Group, Letter, Earlier, [Name/2|Earlier]) :-
    atom_concat(Letter, Group, Name),
    forall(between(1, 3, _),
           ( length(Variables, 4),
             call_of(Name/2, Variables, Head),
             pure_goal(2, Variables, Earlier, Body),
             write_clause((Head :- Body)) )).

pure_goal(Depth, Variables, Earlier, Goal) :-
    length(Earlier, Callees),
    random_member(V, Variables),
    term(1, Variables, T),
    weighted([ Depth-(_, _), Depth-(_ ; _), Callees-callee, Callees-meta_call,
               1-true, 1-(V = T), 1-member(V, [0, T]), 1-dif(V, T)
             ], Shape),
    (   ( Shape = (A, B) ; Shape = (A ; B) )
    ->  Lower is Depth - 1,
        maplist(pure_goal(Lower, Variables, Earlier), [A, B]),
        Goal = Shape
    ;   memberchk(Shape, [callee, meta_call])
    ->  random_member(Predicate, Earlier),
        call_of(Predicate, Variables, Call),
        ( Shape == callee -> Goal = Call ; Call =.. Parts, Goal =.. [call|Parts] )
    ;   Goal = Shape
    ).
