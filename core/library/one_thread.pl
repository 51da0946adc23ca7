% The thread predicates that still make sense with a single thread.
:- module(one_thread,
          [ is_thread/1, message_queue_create/1, message_queue_create/2, message_queue_destroy/1,
            message_queue_property/2, mutex_create/1, mutex_create/2, mutex_destroy/1, mutex_lock/1,
            mutex_property/2, mutex_trylock/1, mutex_unlock/1, mutex_unlock_all/0, thread_get_message/1,
            thread_get_message/2, thread_get_message/3, (thread_initialization)/1, (thread_local)/1,
            thread_peek_message/1, thread_peek_message/2, thread_property/2, thread_self/1,
            thread_send_message/2, thread_statistics/3, with_mutex/2
          ]).

:- meta_predicate thread_initialization(0), thread_local(:), with_mutex(+, 0).

%! thread_self(-Thread)
%  Thread is main, the only one.
thread_self(main).

%! thread_local(:Indicators)
%  The same as dynamic/1, because there is only one thread.
thread_local(Indicators) :- dynamic(Indicators), '$mark_predicates'(Indicators, thread_local).

%! with_mutex(+Name, :Goal)
%  Runs Goal once. There is no other thread to keep out.
with_mutex(_, Goal) :- once(Goal).

%! is_thread(@Term)
%  Term is main, or its number 1.
is_thread(Term) :- ( Term == main -> true ; Term == 1 ).

%! thread_property(?Thread, ?Property)
%  The main thread has a property such as alias(main) or status(running).
thread_property(Thread, Property) :-
    ( var(Thread) -> Thread = main ; check_thread(Thread) ),
    among(Property, [id(1), alias(main), status(running), detached(false), engine(false)]).

%! thread_statistics(+Thread, +Key, -Value)
%  The same as statistics/2, for the main thread.
thread_statistics(Thread, Key, Value) :- check_thread(Thread), statistics(Key, Value).

%! thread_initialization(:Goal)
%  Runs Goal once, for the only thread.
thread_initialization(Goal) :- once(Goal).

check_thread(Thread) :-
    must_be(nonvar, Thread),
    ( is_thread(Thread) -> true ; existence_error(thread, Thread) ).

among(Property, Properties) :-
    ( var(Property) -> member(Property, Properties) ; memberchk(Property, Properties) ).

% Name is the alias in Options, or else a new name. It is an error if Exists holds for it.
new_name(Kind, Exists, Options, Name) :-
    (   option(alias(Name), Options)
    ->  ( call(Exists, Name) -> permission_error(create, Kind, Name) ; true )
    ;   format(atom(Prefix), "<~w>", [Kind]),
        gensym(Prefix, Name)
    ).
