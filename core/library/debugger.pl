% What programs written for a console debugger call, and a summary of the run.
:- module(debugger,
          [ abort/0, catch_with_backtrace/3, debug/0, debugging/0, leash/1, nodebug/0, nospy/1,
            nospyall/0, notrace/0, notrace/1, profile/1, profile/2, spy/1, statistics/0,
            trace/0, tracing/0, visible/1
          ]).

:- meta_predicate catch_with_backtrace(0, ?, 0), notrace(0), profile(0), profile(0, +).

%! abort
%  Gives up the query, by throwing '$aborted'.
abort :- throw('$aborted').

%! catch_with_backtrace(:Goal, ?Catcher, :Recovery)
%  Like catch/3. Once library(prolog_stack) is loaded, an error comes with the calls that led to it, as
%  error(Formal, context(prolog_stack(Frames), Detail)).
catch_with_backtrace(Goal, Catcher, Recovery) :-
    ( current_module(prolog_stack) -> Wanted = true ; Wanted = [] ),
    '$catch_at'(Goal, Catcher, Wanted, Recovery).

%! notrace(:Goal)
%  The same as once/1, because there is no console debugger to hide Goal from.
notrace(Goal) :- once(Goal).

%! trace
%! notrace
%! debug
%! nodebug
%! nospyall
%  Does nothing, because there is no console debugger to switch on or off.
trace.
notrace.
debug.
nodebug.
nospyall.

%! spy(+Predicate)
%! nospy(+Predicate)
%! leash(+Ports)
%! visible(+Ports)
%  Does nothing, because there is no console debugger to set up.
spy(_).
nospy(_).
leash(_).
visible(_).

%! tracing
%  Fails, because there is no console debugger.
tracing :- fail.

%! debugging
%  Says that there is no console debugger.
debugging :- print_message(informational, format("There is no console debugger", [])).

%! profile(:Goal)
%! profile(:Goal, +Options)
%  Runs Goal once under time/1. There is no profiler, so the time is not split among the predicates.
profile(Goal) :- once(time(Goal)).
profile(Goal, Options) :- must_be(list, Options), profile(Goal).

%! statistics
%  Writes the time, inferences and memory that the run has used to user_error.
statistics :-
    statistics(cputime, Seconds),
    statistics(inferences, Inferences),
    statistics(stack, Bytes),
    format(user_error, "% ~3f CPU seconds for ~D inferences; ~D bytes are in use~n", [Seconds, Inferences, Bytes]).
