% The program's message_hook/3 hears of directives that go wrong, and trace/1,2 reports ports.
:- include('../builtins/show').
:- use_module(library(dialect/sicstus/system), [datime/2, file_exists/1]).

:- dynamic heard/1, message_hook/3.
:- multifile message_hook/3.
message_hook(error(broken(Why), _), error, _) :- assertz(heard(Why)).
message_hook(goal_failed(Context, Goal), warning, _) :-
    Goal = _:heard(never),
    assertz(heard(Context-Goal)).

term_expansion(unwanted, _) :- throw(error(broken(expansion), _)).

:- throw(error(broken(directive), _)).
:- heard(never).
unwanted.

down(0) :- !.
down(N) :- M is N - 1, down(M).

side(either).
side(either).

% The lines of the trace, from their ports on.
ports(Goal, Lines) :-
    stream_property(Errors, alias(user_error)),
    with_output_to(string(Text),
                   setup_call_cleanup(( current_output(Out), set_stream(Out, alias(user_error)) ),
                                      forall(Goal, true),
                                      set_stream(Errors, alias(user_error)))),
    split_string(Text, "]\n", " ", Parts),
    findall(Part, ( member(Part, Parts), sub_string(Part, _, _, _, ": ") ), Lines).

case(heard(_)).
case((trace(down/1), ports(down(1), _))).
case((trace(side/1), ports(side(either), _))).
case(ports(side(up), _)).
case((trace(down, [-redo, -fail]), tracing(down(_), _))).
case((notraceall, ports(down(1), _))).
case(catch(call_with_time_limit(0.01, sleep(100), slow), _, true)).
case(\+ \+ ( datime(86400, Date), datime(Seconds, Date), Seconds =:= 86400 )).
case(file_exists(nowhere)).
case(_ is Expression) :- member(Expression, [round(inf), floor(-inf), truncate(nan)]).
