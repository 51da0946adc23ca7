% Message queues. A wait that only another thread could end is an error.

:- dynamic queue/2, message/2.

queue(main, inf).

%! message_queue_create(?Queue)
%! message_queue_create(-Queue, +Options)
%  Makes a queue. The options are alias(Name) and max_size(Count).
message_queue_create(Queue) :-
    ( var(Queue) -> message_queue_create(Queue, []) ; message_queue_create(_, [alias(Queue)]) ).
message_queue_create(Queue, Given) :-
    '$check_options'(Given, queue_option, [alias(atom), max_size(nonneg)], Options),
    new_name(message_queue, is_queue, Options, Queue),
    ( option(max_size(Size), Options), Size > 0 -> true ; Size = inf ),
    assertz(queue(Queue, Size)).

is_queue(Queue) :- queue(Queue, _).

%! message_queue_destroy(+Queue)
%  Removes Queue with its messages.
message_queue_destroy(Queue) :-
    capacity(Queue, _),
    ( Queue == main -> permission_error(destroy, message_queue, Queue) ; true ),
    retractall(queue(Queue, _)),
    retractall(message(Queue, _)).

%! message_queue_property(?Queue, ?Property)
%  Queue has an alias(Name), a size(Count), and perhaps a max_size(Count).
message_queue_property(Queue, Property) :-
    ( var(Queue) -> queue(Queue, Most) ; capacity(Queue, Most) ),
    aggregate_all(count, message(Queue, _), Size),
    ( Most == inf -> Limits = [] ; Limits = [max_size(Most)] ),
    among(Property, [alias(Queue), size(Size)|Limits]).

%! thread_send_message(+Queue, +Message)
%  Puts a copy of Message at the end of Queue, which may be main.
thread_send_message(Queue, Message) :-
    capacity(Queue, Most),
    (   Most \== inf, message_queue_property(Queue, size(Most))
    ->  refuse_to_wait(Queue)
    ;   assertz(message(Queue, Message))
    ).

%! thread_get_message(?Message)
%! thread_get_message(+Queue, ?Message)
%! thread_get_message(+Queue, ?Message, +Options)
%  Takes the first message that unifies with Message. If there is none, it fails after a timeout(Seconds)
%  or deadline(Time), and is otherwise an error.
thread_get_message(Message) :- thread_get_message(main, Message, []).
thread_get_message(Queue, Message) :- thread_get_message(Queue, Message, []).
thread_get_message(Queue, Message, Given) :-
    capacity(Queue, _),
    ( Given == [] -> Options = [] ; '$check_options'(Given, timeout_option, [timeout(any), deadline(any)], Options) ),
    (   retract(message(Queue, Message))
    ->  true
    ;   aggregate_all(min(Seconds), patience(Options, Seconds), Least),
        Least < inf
    ->  sleep(Least),
        fail
    ;   refuse_to_wait(Queue)
    ).

patience(Options, Seconds) :- option(timeout(Seconds), Options), number(Seconds).
patience(Options, Seconds) :- option(deadline(Time), Options), get_time(Now), Seconds is Time - Now.

%! thread_peek_message(?Message)
%! thread_peek_message(+Queue, ?Message)
%  Message unifies with a message that is waiting, which stays in the queue.
thread_peek_message(Message) :- thread_peek_message(main, Message).
thread_peek_message(Queue, Message) :- capacity(Queue, _), once(message(Queue, Message)).

capacity(Queue, Most) :-
    ( nonvar(Queue) -> true ; must_be(nonvar, Queue) ),
    ( queue(Queue, Own) -> Most = Own ; existence_error(message_queue, Queue) ).

refuse_to_wait(Queue) :-
    throw(error(permission_error(wait_for, message_queue, Queue),
                context(_, 'only another thread could end the wait, and threads are not supported'))).
