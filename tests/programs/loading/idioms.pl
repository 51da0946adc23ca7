% What libraries written for SWI-Prolog lean on beyond its manual.
:- use_module(library(arithmetic)).
:- use_module(library(sgml_write)).

user:exception(undefined_global_variable, made_on_demand, retry) :- nb_setval(made_on_demand, 1).
user:exception(undefined_global_variable, absent, fail).

prolog:message(first) --> [one].
:- '$set_predicate_attribute'(noted/1, dynamic, true).
prolog:message(second) --> [two].

main :-
    forall(member(Goal,
                  [ nb_getval(made_on_demand, _), nb_getval(absent, _), b_getval(unknown, _),
                    arithmetic:evaluable(1 + pi), arithmetic:evaluable(1 + a), arithmetic:evaluable(f(1)), noted(_),
                    '$append'(_, [b], [a, b]), '$member'(_, [a]), '$must_be'(atom, 1),
                    '$current_source_module'(_)
                  ]),
           ( catch(findall(Goal, Goal, Shown), error(Shown, _), true), writeq(Shown), nl )),
    format(atom(Long), "~`xt~50|", []),
    xml_write(current_output, element(outer, [], [element(inner, [a = Long, b = '<>'], [])]), [header(false)]),
    nl.
