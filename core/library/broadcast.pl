% Telling whoever listens, without knowing who that is.
:- module(broadcast,
          [ broadcast/1, broadcast_request/1, listen/2, listen/3, listening/3, unlisten/1,
            unlisten/2, unlisten/3
          ]).

:- meta_predicate listen(+, 0), listen(+, +, 0), unlisten(+, +, 0).

:- dynamic listener_/4.

%! listen(+Template, :Goal)
%! listen(+Listener, +Template, :Goal)
%  Runs Goal for each term that is broadcast and unifies with Template. The default Listener is Goal's module.
listen(Template, Qualified) :-
    strip_module(Qualified, Module, _),
    listen(Module, Template, Qualified).
listen(Listener, Template, Qualified) :-
    strip_module(Qualified, Module, Goal),
    (   listener_(OldTemplate, OldListener, Module, OldGoal),
        OldTemplate-OldListener-OldGoal =@= Template-Listener-Goal
    ->  true
    ;   asserta(listener_(Template, Listener, Module, Goal))
    ).

%! unlisten(?Listener)
%! unlisten(?Listener, ?Template)
%! unlisten(?Listener, ?Template, :Goal)
%  Removes all the registrations that unify with the arguments.
unlisten(Listener) :- retractall(listener_(_, Listener, _, _)).
unlisten(Listener, Template) :- retractall(listener_(Template, Listener, _, _)).
unlisten(Listener, Template, Qualified) :-
    strip_module(Qualified, Module, Goal),
    ( var(Goal) -> true ; Home = Module ),
    retractall(listener_(Template, Listener, Home, Goal)).

%! listening(?Listener, ?Template, ?Goal)
%  Listener has registered Goal, which is Module:Plain, for Template.
listening(Listener, Template, Module:Goal) :- listener_(Template, Listener, Module, Goal).

%! broadcast(+Term)
%  Runs the goal of every listener for Term, newest first, for all of its solutions. Binds nothing.
broadcast(Term) :- forall(broadcast_request(Term), true).

%! broadcast_request(?Term)
%  The goal of some listener for Term succeeds, and may bind its variables.
broadcast_request(Term) :-
    listener_(Term, _, Module, Goal),
    call(Module:Goal).
