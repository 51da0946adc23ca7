% On seeded random recursive rules, tables hold just what bottom-up evaluation derives.
:- dynamic rule/2, known/3.
:- table holds/3.

holds(Name, From, To) :- rule(Name, Body), satisfies(Body, holds, From, To).

satisfies(fact(From, To), _, From, To).
satisfies(same(Name), Relation, From, To) :- call(Relation, Name, From, To).
satisfies(turned(Name), Relation, From, To) :- call(Relation, Name, To, From).
satisfies(joined(First, Second), Relation, From, To) :-
    call(Relation, First, From, Via),
    call(Relation, Second, Via, To).

random_body(Body) :-
    maplist(random_between(1, 4), [A, B]),
    maplist(random_between(1, 5), [From, To]),
    random_member(Body, [fact(From, To), fact(From, To), same(A), turned(A), joined(A, B), joined(B, A)]).

saturate :-
    (   rule(Name, Body), satisfies(Body, known, From, To), \+ known(Name, From, To)
    ->  assertz(known(Name, From, To)), saturate
    ;   true
    ).

agrees :-
    abolish_all_tables, retractall(rule(_, _)), retractall(known(_, _, _)),
    forall(between(1, 14, _), ( random_between(1, 4, Name), random_body(Body), assertz(rule(Name, Body)) )),
    saturate,
    forall(( between(1, 4, Name), member(From-To, [1-_, _-2, X-X, _-_]) ),
           ( findall(From-To, holds(Name, From, To), Tabled), msort(Tabled, Sorted),
             findall(From-To, known(Name, From, To), Derived), msort(Derived, Sorted) )).

main :-
    set_random(seed(1)),
    aggregate_all(count, ( between(1, 300, _), agrees ), Agreeing),
    writeln(Agreeing).
