% The thread predicates that still make sense with a single thread.
:- module(one_thread, [(thread_local)/1, thread_self/1, with_mutex/2]).

:- meta_predicate thread_local(:), with_mutex(+, 0).

%! thread_self(-Thread)
%  Thread is main, the only one.
thread_self(main).

%! thread_local(:Indicators)
%  The same as dynamic/1, because there is only one thread.
thread_local(Indicators) :- dynamic(Indicators).

%! with_mutex(+Name, :Goal)
%  Runs Goal once. There is no other thread to keep out.
with_mutex(_, Goal) :- once(Goal).
