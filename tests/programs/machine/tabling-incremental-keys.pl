% An incremental table is filled anew only if a changed clause could match one of its calls.

:- dynamic cell/2 as incremental.
:- table (value/2, owner/2, named/1, total/1) as incremental.

value(Key, Value) :- note(value(Key)), cell(Key, Value).
owner(Value, Key) :- note(owner(Value)), cell(Key, Value).
total(Count) :- note(total), cell(_, Count).
% Nothing else keeps the atom that this asks for.
named(Value) :- note(named), atom_concat(made, 1, Key), cell(at(Key), Value).

note(Table) :- nb_getval(filled, Tables), nb_setval(filled, [Table|Tables]).

after(Name, Change) :-
    call(Change),
    nb_setval(filled, []),
    maplist([Goal, Sorted]>>( findall(X, call(Goal, X), All), msort(All, Sorted) ),
            [value(a), value(at(1, 2)), value("s"), owner(7), named], Answers),
    forall(total(_), true),
    nb_getval(filled, Backwards), reverse(Backwards, Filled),
    format("~w: ~q, filled ~q~n", [Name, Answers, Filled]).

main :-
    after(start, true),
    after(other_key, assertz(cell(b, 1))),
    after(own_key, assertz(cell(a, 2))),
    after(second_argument, assertz(cell(c, 7))),
    after(other_compound, assertz(cell(at(1, 3), 3))),
    after(own_compound, assertz(cell(at(1, 2), 4))),
    after(string, assertz(cell("s", 5))),
    after(erased, retract(cell(a, 2))),
    after(swept, ( garbage_collect_atoms, forall(between(1, 50, N), atom_concat(other, N, _)),
                   atom_concat(made, 1, Key), assertz(cell(at(Key), 6)) )),
    after(partly_bound, assertz(cell(at(_, 2), 8))),
    after(rule, assertz(( cell(Any, 9) :- Any == a ))),
    after(undone, snapshot(assertz(cell(a, 0)))),
    after(too_large_to_keep, ( numlist(1, 100000, List), assertz(cell(z, List)), retract(cell(z, _)) )),
    after(many, forall(between(1, 5000, N), assertz(cell(N, 0)))),
    after(emptied, retractall(cell(_, _))).
