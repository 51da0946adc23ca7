% Telling the program of the changes to its dynamic predicates.
:- module(listeners, [prolog_listen/2, prolog_listen/3, prolog_unlisten/2]).

:- meta_predicate prolog_listen(:, :), prolog_listen(:, :, +), prolog_unlisten(:, :).

% listener_(Channel, Names, Closure) holds the listeners in the order in which they are called.
:- dynamic listener_/3.

%! prolog_listen(:Channel, :Closure)
%! prolog_listen(:Channel, :Closure, +Options)
%  Calls Closure with an action and a clause reference at each change to the predicate Name/Arity, and
%  drops the change if that fails. The options are as(first) or as(last), and name(Name).
prolog_listen(Channel, Closure) :- prolog_listen(Channel, Closure, []).
prolog_listen(Qualified, Closure, Options) :-
    option(as(Place), Options, first),
    must_be(oneof([first, last]), Place),
    channel(Qualified, Channel),
    (   option(name(Name), Options)
    ->  must_be(atom, Name),
        Names = [Name],
        retractall(listener_(Channel, Names, _))
    ;   Names = []
    ),
    Listener = listener_(Channel, Names, Closure),
    ( Place == first -> asserta(Listener) ; assertz(Listener) ).

%! prolog_unlisten(:Channel, :Closure)
%  Removes the listeners of Channel that unify with Closure.
prolog_unlisten(Qualified, Closure) :-
    channel(Qualified, Channel),
    retractall(listener_(Channel, _, Closure)),
    ( Channel = _:_, \+ listener_(Channel, _, _) -> '$watch'(Channel, false, _) ; true ).

% The events that need threads, and those of the debugger, never happen, so they are only noted.
channel(Qualified, Channel) :-
    strip_module(Qualified, Module, Given),
    must_be(nonvar, Given),
    (   ( Given = _/_ ; Given = _//_ )
    ->  '$watch'(Module:Given, true, Channel)
    ;   memberchk(Given, [break, idle, thread_exit, thread_exit(_), thread_start])
    ->  Channel = Given
    ;   throw(error(domain_error(event, Given),
                    context(system:prolog_listen/2, 'only the changes to a predicate can be heard')))
    ).

tell_listeners(Channel, Action, Context) :-
    forall(listener_(Channel, _, Closure), call(Closure, Action, Context)).

% The engine calls the predicates below for a predicate that has listeners.
added(Channel, Action, Reference) :-
    (   catch(tell_listeners(Channel, Action, Reference), Ball, ( '$erase_unheard'(Reference), throw(Ball) ))
    ->  true
    ;   '$erase_unheard'(Reference),
        fail
    ).

erasing(Channel, Reference) :-
    tell_listeners(Channel, retract, Reference),
    '$erase_unheard'(Reference).

retracting(Module:Indicator, Head, Body) :-
    clause(Module:Head, Body, Reference),
    erasing(Module:Indicator, Reference).

retracting_all(Module:Indicator, Head) :-
    tell_listeners(Module:Indicator, retractall, start(Module:Head)),
    forall(retracting(Module:Indicator, Head, _), true),
    tell_listeners(Module:Indicator, retractall, end(Module:Head)),
    fail.
