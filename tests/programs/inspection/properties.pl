% What predicate_property/2 and clause_property/2 tell of the program, the libraries and the built-ins.
:- include('../builtins/show').
:- use_module(shapes).

:- dynamic counter/1, empty/0.
:- thread_local own/1.
:- public shown/0.
:- multifile open_ended/1.
:- meta_predicate twice(0, ?, :, //).
:- table reach/1 as incremental.

counter(0).
shown.
twice(Goal, _, _, _) :- Goal, Goal.
reach(1).
greeting --> [hello].
sign(N), N < 0 => writeln(negative).
sign(f(X, X, [a|_])) => true.
broken :- missing(1), counter(_).

% The properties of Head that do not depend on how the engine stores clauses.
portable(Head, Sorted) :-
    findall(Property,
            (   predicate_property(Head, Property), functor(Property, Name, _),
                \+ memberchk(Name, [file, size, last_modified_generation, nodebug, noprofile, system, wrapped])
            ),
            Properties),
    msort(Properties, Sorted).

has(Head, Property, Verdict) :- ( predicate_property(Head, Property) -> Verdict = yes ; Verdict = no ).

clause_facts(Head, Number, Sorted) :-
    nth_clause(Head, Number, Reference),
    findall(Shown,
            (   clause_property(Reference, Property), Property \= size(_),
                (   Property =.. [Key, Path], memberchk(Key, [file, source])
                ->  file_base_name(Path, Base), Shown =.. [Key, Base]
                ;   Shown = Property
                )
            ),
            Properties),
    msort(Properties, Sorted).

file_of(Head, Base) :- predicate_property(Head, file(Path)), file_base_name(Path, Base).

erased(Verdict) :-
    assertz(counter(9), Reference),
    erase(Reference),
    ( clause_property(Reference, erased) -> Verdict = yes ; Verdict = no ).

generation_grows :-
    predicate_property(empty, last_modified_generation(Before)),
    assertz(empty), retract(empty),
    predicate_property(empty, last_modified_generation(After)),
    After > Before.

first_instance(Head, Term) :- nth_clause(Head, 1, Reference), instance(Reference, Term).

heads(Module, Property, Sorted) :- findall(Head, predicate_property(Module:Head, Property), Heads), msort(Heads, Sorted).

case(portable(Head, _)) :-
    member(Head, [ counter(_), own(_), shown, open_ended(_), twice(_, _, _, _), reach(_), greeting(_, _), sign(_),
                   area(_, _), shapes:area(_, _), atom_length(_, _), assertz(_), missing(_) ]).
case(has(Head, Property, _)) :-
    member(Head-Property,
           [ (_, _)-built_in, flag(_, _, _)-built_in, append(_, _, _)-built_in, append(_, _, _)-interpreted,
             missing(_)-undefined, never_named-undefined, counter(_)-undefined,
             counter(_)-autoload(_), counter(_)-nonsense, 1-defined, (system:no_such(_))-defined ]).
case(predicate_property(Head, meta_predicate(_))) :- member(Head, [findall(_, _, _), maplist(_, _), format(_, _), catch(_, _, _)]).
case(predicate_property(Head, implementation_module(_))) :- member(Head, [area(_, _), last(_, _), write(_), never_named]).
case(predicate_property(_:side(_), dynamic)).
case(\+ \+ predicate_property(gensym(_, _), autoload(_))).
case(predicate_property(reach(_), tabled(_))).
case(heads(shapes, exported, _)).
case(heads(shapes, dynamic, _)).
case(heads(user, imported_from(shapes), _)).
case(file_of(area(_, _), _)).
case(clause_facts(counter(_), 1, _)).
case(clause_facts(area(_, _), 2, _)).
case(erased(_)).
case(generation_grows).
case(rule(sign(_), _)).
case(rule(sign(1), _)).
case(rule(counter(_), _)).
case(first_instance(counter(_), _)).
case(first_instance(broken, _)).
case(module_property(shapes, line_count(_))).
case(current_functor(twice, _)).
case(once(( current_atom(Atom), Atom == open_ended ))).
