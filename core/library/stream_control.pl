% Waiting for input, and moving the standard streams.
:- module(stream_control, [fill_buffer/1, set_prolog_IO/3, wait_for_input/3]).

%! wait_for_input(+Streams, -Ready, +Timeout)
%  Ready lists those of the Streams that can be read without waiting. It is empty if none can within Timeout
%  seconds, which may be infinite.
wait_for_input(Streams, Ready, Timeout) :-
    must_be(list, Streams),
    get_time(Now),
    ( memberchk(Timeout, [infinite, inf]) -> End = inf ; End is Now + Timeout ),
    repeat,
    include(is_ready_, Streams, Found),
    ( Found \== [] -> true ; get_time(Later), Later >= End -> true ; sleep(0.001), fail ),
    !,
    Ready = Found.

is_ready_(Stream) :- '$is_ready'(Stream).

%! fill_buffer(+Stream)
%  Waits until Stream has input or has ended, so that read_pending_codes/3 can take what has come.
fill_buffer(Stream) :- ignore(at_end_of_stream(Stream)).

%! set_prolog_IO(+In, +Out, +Error)
%  Makes these streams user_input, user_output and user_error, and the first two the current ones.
set_prolog_IO(In, Out, Error) :-
    must_be(stream, Error),
    set_input(In),
    set_output(Out),
    current_input(Input),
    current_output(Output),
    set_stream(Error, alias(user_error)),
    set_stream(Input, alias(user_input)),
    set_stream(Output, alias(user_output)).
