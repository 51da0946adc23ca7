% The engine's own predicates trust their callers, so no program can be one.

:- use_module(library(search)).
:- use_module(library(clpfd)).
:- use_module(library(sld), [construct/2]).
:- use_module(library(sld), [goals/3]).

'$interpret'(mine, mine, mine).
compiled :- '$leave_guard'.

try(Goal) :-
    catch(( Goal -> Outcome = true ; Outcome = false ), error(Formal, _), functor(Formal, Outcome, _)),
    writeln(Outcome).

main :-
    atom_concat($, choice_level, Built),
    maplist(try, [ compiled, '$choice_level'(_), system:'$choice_level'(_), lists:'$choice_level'(_),
                   call(Built, _), format("~@", ['$choice_level'(_)]), '$fd_resume'(junk),
                   sld:goals(0, [], 0), '$sld':goals(0, [], 0), goals(0, [], 0),
                   sld:construct(!, _), construct(!, _)
                 ]),
    nl,
    maplist(try, [ clause(catch(_, _, _), _), clause(bfs(_, _, _, _), _), clause(clpfd:attr_unify_hook(_, _), _),
                   assertz(system:maplist(_, _))
                 ]),
    nl,
    try(( put_attr(Forged, clpfd, '$fd'(a, b, c, d, e, f, g, h)), Forged = 1 )),
    try(( current_module(Module), atom_codes(Module, `$search`) )),
    nl,
    maplist(try, [ '$interpret'(mine, _, _), ( assertz('$cut'(mine)), '$cut'(mine) ),
                   call(( member(X, [1, 2]), ! )), X == 1,
                   search:bfs(user:succ, 0, user:(==(2)), [0, 1, 2]), clpfd:(3 #= _ + 1),
                   ( message_to_string(format("~@", [( context_module(Own), write(Own) )]), Text), Text == "user" ),
                   predicate_property(_ #= _, imported_from(clpfd))
                 ]).
