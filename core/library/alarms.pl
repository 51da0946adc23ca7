% Goals that run at a given time, in the midst of whatever else is running. These belong to library(time).
:- module(alarms,
          [ alarm/3, alarm/4, alarm_at/3, alarm_at/4, current_alarm/4, install_alarm/1,
            install_alarm/2, remove_alarm/1, uninstall_alarm/1
          ]).

:- meta_predicate
    alarm(+, 0, -), alarm(+, 0, -, +), alarm_at(+, 0, -), alarm_at(+, 0, -, +), current_alarm(?, :, ?, ?).

% alarm_(Alarm, Time, Goal, Removes, Status) holds the alarms. The engine knows only when the first is due.
:- dynamic alarm_/5, count_/1.

%! alarm(+Seconds, :Goal, -Alarm)
%! alarm(+Seconds, :Goal, -Alarm, +Options)
%  Runs Goal once after Seconds. An exception from Goal goes to whatever is running then. With remove(true),
%  Alarm is removed when it rings, and with install(false) it waits for install_alarm/1.
alarm(Seconds, Goal, Alarm) :- alarm(Seconds, Goal, Alarm, []).
alarm(Seconds, Goal, Alarm, Options) :-
    time_in(Seconds, Time),
    alarm_at(Time, Goal, Alarm, Options).

%! alarm_at(+Time, :Goal, -Alarm)
%! alarm_at(+Time, :Goal, -Alarm, +Options)
%  Like alarm/3,4, at a Time such as get_time/1 gives.
alarm_at(Time, Goal, Alarm) :- alarm_at(Time, Goal, Alarm, []).
alarm_at(Time, Goal, Alarm, Options) :-
    must_be(number, Time),
    must_be(var, Alarm),
    option(remove(Removes), Options, false),
    option(install(Installs), Options, true),
    maplist(must_be(boolean), [Removes, Installs]),
    ( Installs == true -> Status = scheduled ; Status = inactive ),
    quietly(( new_alarm(Alarm), assertz(alarm_(Alarm, Time, Goal, Removes, Status)) )).

new_alarm(alarm(Count)) :-
    ( retract(count_(Before)) -> Count is Before + 1 ; Count = 1 ),
    assertz(count_(Count)).

%! remove_alarm(+Alarm)
%  Removes Alarm, whether or not it has rung.
remove_alarm(Alarm) :- must_be_alarm(Alarm), quietly(retractall(alarm_(Alarm, _, _, _, _))).

%! uninstall_alarm(+Alarm)
%  Keeps Alarm from ringing until it is installed again.
uninstall_alarm(Alarm) :- must_be_alarm(Alarm), quietly(change(Alarm, _, inactive)).

%! install_alarm(+Alarm)
%! install_alarm(+Alarm, +Seconds)
%  Makes Alarm ring at its time, or after Seconds.
install_alarm(Alarm) :- install(Alarm, _).
install_alarm(Alarm, Seconds) :- time_in(Seconds, Time), install(Alarm, Time).

install(Alarm, Time) :-
    must_be_alarm(Alarm),
    (   alarm_(Alarm, _, _, _, scheduled)
    ->  permission_error(install, alarm, Alarm)
    ;   quietly(change(Alarm, Time, scheduled))
    ).

%! current_alarm(?Time, :Goal, ?Alarm, ?Status)
%  Alarm runs Goal at Time. Status is scheduled or done.
current_alarm(Time, Goal, Alarm, Status) :-
    alarm_(Alarm, Time, Goal, _, Status),
    Status \== inactive.

time_in(Seconds, Time) :- must_be(number, Seconds), get_time(Now), Time is Now + Seconds.

must_be_alarm(Alarm) :- ( subsumes_term(alarm(_), Alarm), ground(Alarm) -> true ; type_error(alarm, Alarm) ).

% An unbound Time keeps the time that the alarm has.
change(Alarm, Time, Status) :-
    ( retract(alarm_(Alarm, Before, Goal, Removes, _)) -> true ; existence_error(alarm, Alarm) ),
    ( var(Time) -> Time = Before ; true ),
    assertz(alarm_(Alarm, Time, Goal, Removes, Status)).

% No alarm rings while Goal changes them.
quietly(Goal) :- setup_call_cleanup('$set_next_alarm'(none), once(Goal), announce_next).

announce_next :-
    (   first_alarm(Time, _)
    ->  get_time(Now),
        Seconds is Time - Now,
        '$set_next_alarm'(Seconds)
    ;   true
    ).

first_alarm(Time, Alarm) :- aggregate_all(min(At, Each), alarm_(Each, At, _, _, scheduled), min(Time, Alarm)).

% The engine calls this when the first alarm is due. The next one waits until this one's goal has ended.
ring :- quietly(ignore(( first_alarm(Time, Alarm), get_time(Now), Time =< Now, ring(Alarm) ))).

ring(Alarm) :-
    once(alarm_(Alarm, _, Goal, Removes, _)),
    ( Removes == true -> retractall(alarm_(Alarm, _, _, _, _)) ; change(Alarm, _, done) ),
    \+ \+ Goal.
