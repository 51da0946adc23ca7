% Alarms, listeners, the hook for undefined predicates, and the flags for attributes and rationals.
:- include('../builtins/show').
:- use_module(library(time)).

:- dynamic stock/1, rang/1.

spin :- spin.
await(Fact) :- repeat, Fact, !.

rings_in_order(Order) :-
    alarm(1000, assertz(rang(never)), Late),
    alarm(0.01, assertz(rang(first)), _, [remove(true)]),
    alarm(0.05, assertz(rang(second)), _, [remove(true)]),
    await(rang(second)),
    remove_alarm(Late),
    findall(Each, retract(rang(Each)), Order).
interrupts(Goal, Status) :-
    catch(( alarm(0.01, throw(late), _), Goal ), late, true),
    current_alarm(_, throw(late), Alarm, Status),
    remove_alarm(Alarm).
stays_silent(Stop) :-
    alarm(1000, throw(late), Alarm),
    call(Stop, Alarm),
    \+ current_alarm(_, throw(late), _, _).
installs_later :-
    alarm(100, assertz(rang(later)), Alarm, [install(false), remove(true)]),
    install_alarm(Alarm, 0.01),
    await(retract(rang(later))).

report(retractall, Stage) :- !, functor(Stage, Name, _), write(Name), write(' ').
report(Action, Reference) :- clause(Head, _, Reference), write(Action-Head), write(' ').
only_small(_, Reference) :- clause(stock(N), _, Reference), N < 10.

:- multifile exception/3.
exception(undefined_predicate, made/1, retry) :- assertz(made(1)), assertz(made(2)).
exception(undefined_predicate, refused/0, error).

shown:attr_portray_hook(Value, _) :- write(is(Value)).

% The text of each way to write, without the variable's number.
written(Style, Texts) :-
    put_attr(X, shown, 'A'),
    Goals = [write(X), writeq(X), print(X), format("~q", [X]), write_term(X, []), write_canonical(X)],
    setup_call_cleanup(set_prolog_flag(write_attributes, Style),
                       maplist(braces, Goals, Texts),
                       set_prolog_flag(write_attributes, ignore)).
braces(Goal, Braces) :-
    with_output_to(atom(Text), Goal),
    ( sub_atom(Text, Before, _, _, '{') -> sub_atom(Text, Before, _, 0, Braces) ; Braces = none ).

limited(Action, Expression, Value) :-
    set_prolog_flag(max_rational_size_action, Action),
    setup_call_cleanup(set_prolog_flag(max_rational_size, 16),
                       catch(Value is Expression, error(resource_error(_), _), Value = refused),
                       set_prolog_flag(max_rational_size, infinite)).

case(rings_in_order(_)).
case(interrupts(spin, _)).
case(interrupts(sleep(100), _)).
case(stays_silent(remove_alarm)).
case(stays_silent(uninstall_alarm)).
case(installs_later).
case(remove_alarm(nothing)).
case(prolog_listen(stock/1, report)).
case((assertz(stock(1)), asserta(stock(2)), assertz(stock(3)))).
case(retract(stock(1))).
case(forall(clause(stock(2), true, Reference), erase(Reference))).
case(retractall(stock(_))).
case((prolog_unlisten(stock/1, report), prolog_listen(stock/1, only_small))).
case((member(N, [5, 50]), assertz(stock(N)))).
case(stock(_)).
case(prolog_listen(nothing, report)).
case(made(_)).
case(refused).
case(unheard_of(1)).
case(written(Style, _)) :- member(Style, [ignore, dots, write, portray]).
case(current_prolog_flag(max_rational_size, _)).
case(limited(Action, Expression, _)) :-
    member(Action, [error, float]),
    member(Expression, [2**63 rdiv 3, 2**64 rdiv 3**30, 2**200]).
