% Wrappers, directives of format/2, listeners, signals and messages.
:- include('../builtins/show').
:- use_module(library(prolog_wrap)).

count(0) :- !.
count(N) :- M is N - 1, count(M).
colour(red).
colour(green).
:- dynamic stock/1.
stock(1).

wrap_count :- wrap_predicate(count(N), show, Wrapped, ( write(N), Wrapped )).
wrap_colour(Name) :- wrap_predicate(colour(C), Name, Wrapped, ( Wrapped, write(Name-C), write(' ') )).
wrap_stock :- wrap_predicate(stock(N), only_even, Wrapped, ( Wrapped, N mod 2 =:= 0 )).
wrapper_name(Head, Name) :- current_predicate_wrapper(Head, Name, _, _).

repeated(default, Text) :- !, write(Text).
repeated(Count, Text) :- forall(between(1, Count, _), write(Text)).
between_bars(_, Left, Right) :- format("|~w ~w|", [Left, Right]).

:- multifile prolog:message//1, prolog:error_message//1.
prolog:message(greeting(Name)) --> ['hello ~w'-[Name], nl, ansi(bold, 'again', []), full_stop].
prolog:error_message(too_hot(Degrees)) --> ['~w is too hot'-[Degrees]].
message_property(note, prefix('>> ')).
message_property(note, stream(user_output)).
say(Message) :- phrase(prolog:translate_message(Message), Lines), print_message_lines(user_output, '~w: '-[tool], Lines).

case(wrap_count).
case(count(3)).
case(unwrap_predicate(count/1, show)).
case(count(3)).
case(unwrap_predicate(count/1, show)).
case(( wrap_colour(inner), wrap_colour(outer), wrap_colour(inner) )).
case(colour(_)).
case(wrapper_name(colour(_), _)).
case(clause(colour(_), _)).
case(( wrap_stock, assertz(stock(2)) )).
case(stock(_)).
case(( format_predicate(y, repeated(_, _)), format_predicate(0'b, between_bars(_, _, _)) )).
case(format("~y ~3y ~*y~t~20|~b ~`-t~30|~w", [a, b, 2, c, l, r, end])).
case(format(atom(_), "~2y~a", [x, z])).
case(current_format_predicate(0'y, _)).
case(( listen(one, ping(X), write(X)), listen(two, ping(_), write(again)), listen(one, ask(42), true) )).
case(broadcast(ping(1))).
case(broadcast_request(ask(_))).
case(listening(_, ping(_), _)).
case(( unlisten(one), broadcast(ping(1)) )).
case(intercept(( send_signal(a), write(after) ), Signal, write(Signal))).
case(intercept_all(X, ( member(N, [1, 2]), send_signal(N), send_signal(last) ), X, _)).
case(nb_intercept_all(X, forall(member(N, [1, 2]), send_signal(f(N))), X, _)).
case(send_signal(a)).
case(send_silent_signal(a)).
case(( nl, print_message(note, greeting(you)) )).
case(( nl, say(error(too_hot(40), context(_, 'in the shade'))) )).
