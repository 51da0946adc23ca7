% Signals: like exceptions, but the handler runs where the signal is sent, and the sender then goes on.
:- module(intercept,
          [ intercept/3, intercept/4, intercept_all/4, nb_intercept_all/4, send_signal/1,
            send_silent_signal/1
          ]).

:- meta_predicate
    intercept(0, ?, 0), intercept(0, ?, 1, ?), intercept_all(?, 0, ?, -), nb_intercept_all(?, 0, ?, -).

%! intercept(:Goal, ?Signal, :Handler)
%! intercept(:Goal, ?Signal, :Handler, +Argument)
%  Runs Goal. For each term that it sends and that unifies with a copy of Signal, that copy of Handler
%  runs once. Argument is added to the handler's own, and is not copied.
intercept(Goal, Signal, Handler) :- with_handler_(handler(Signal, Handler, []), Goal).
intercept(Goal, Signal, Handler, Argument) :- with_handler_(handler(Signal, Handler, [Argument]), Goal).

with_handler_(Handler, Goal) :-
    handlers_(Outer),
    b_setval('$signal_handlers', [Handler|Outer]),
    call(Goal),
    b_setval('$signal_handlers', Outer).

handlers_(Handlers) :- ( nb_current('$signal_handlers', Own) -> Handlers = Own ; Handlers = [] ).

%! intercept_all(?Template, :Goal, ?Signal, -List)
%  List has a Template for each Signal that was sent on the way to this solution of Goal.
intercept_all(Template, Goal, Signal, List) :-
    Sent = sent([]),
    intercept(Goal, Signal, keep_(setarg, Template), Sent),
    Sent = sent(Reversed),
    reverse(Reversed, List).

%! nb_intercept_all(?Template, :Goal, ?Signal, -List)
%  Like intercept_all/4, but backtracking within Goal forgets no signal.
nb_intercept_all(Template, Goal, Signal, List) :-
    Sent = sent([]),
    intercept(Goal, Signal, keep_(nb_linkarg, Template), Sent),
    Sent = sent(Reversed),
    reverse(Reversed, List).

keep_(setarg, Item, Sent) :- arg(1, Sent, Earlier), setarg(1, Sent, [Item|Earlier]).
keep_(nb_linkarg, Item, Sent) :-
    duplicate_term(Item, Copy),
    arg(1, Sent, Earlier),
    nb_linkarg(1, Sent, [Copy|Earlier]).

%! send_signal(+Signal)
%  Runs the handler of the innermost intercept/3 for Signal. It is an error if there is none.
send_signal(Signal) :- send_(Signal, throw(error(unintercepted_signal(Signal), _))).

%! send_silent_signal(+Signal)
%  Like send_signal/1, but succeeds if there is no handler.
send_silent_signal(Signal) :- send_(Signal, true).

% While a handler runs, only those outside it are in force.
send_(Signal, Otherwise) :-
    handlers_(All),
    (   append(_, [handler(Pattern, Handler, Extra)|Outer], All),
        copy_term(Pattern-Handler, Signal-Closure)
    ->  b_setval('$signal_handlers', Outer),
        once(apply(Closure, Extra)),
        b_setval('$signal_handlers', All)
    ;   call(Otherwise)
    ).
