% Transparent predicates, @/2, import/1 and the bases of modules. The expected output is SWI-Prolog's.

:- use_module(parts/transparent).

value(user).
other:value(other).
first:colour(red).
first:size(small).
second:colour(blue).
second:size(large).
second:shape(round).

case(caller, M) :- where(M).
case(qualified_call, M) :- other:where(M).
case(built_at_run_time, M) :- Goal = where(M), call(other:Goal).
case(closure, Ms) :- Ms = [_, _], maplist(other:where, Ms).
case(not_transparent, M) :- other:opaque(M).
case(calls_are_its_own, X) :- other:own(X).
case(meta_calls_are_the_callers, Xs) :- other:collect(Xs).
case(variable_goal, X) :- other:stored(X).
case(assert, X) :- other:note(1), other:noted(X).
case(second_clause, N-M) :- other:either(N, M).
case(strip_module, M) :- other:qualified(M).
case(woken, M) :- freeze(X, third:where(_)), other:after_waking(X, M).
case(at, M) :- @(where(M), other).
case(at_looks_up_here, X) :- @(value(X), other).
case(at_qualifies, Xs) :- @(findall(X, value(X), Xs), other).
case(at_body, M-X) :- Body = ( member(X, [1, 2]), where(M), ! ), @(Body, other).
case(import, X) :- third:import(transparent:own/1), predicate_property(third:own(_), imported_from(X)).
case(default_bases, Ms) :- findall(M, default_module(other, M), Ms).
case(bases, Ms-C-S) :-
    add_import_module(heir, second, end),
    add_import_module(heir, first, start),
    findall(M, import_module(heir, M), Ms),
    heir:colour(C),
    heir:shape(S).
case(deleted_base, C) :- delete_import_module(heir, first), heir:size(C).
case(base_system, Kind) :-
    set_module(alone:base(system)),
    catch(alone:value(_), error(Error, _), functor(Error, Kind, _)).
case(cycle, Kind) :- catch(add_import_module(second, heir, end), error(Error, _), functor(Error, Kind, _)).
case(temporary, X-Is) :-
    in_temporary_module(M, assertz(M:fact(1)), M:fact(X)),
    ( current_module(M) -> Is = there ; Is = gone ).
case(pushback, Rest) :- phrase(again([x, y]), [a, b], Rest).
case(open_terminals, Tail) :- phrase(starts([b]), [a, b], Tail).
case(module_in_a_variable, X) :- phrase(from(other, X), [], []).

again(Items), Items --> [_].
starts(Tail) --> [a|Tail].
from(Module, X) --> Module:one(X).
other:one(1, List, List).

main :- forall(case(Name, Result), ( print(Name = Result), nl )).
