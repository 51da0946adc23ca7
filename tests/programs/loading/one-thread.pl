% A program that mentions threads, sockets and foreign code loads, and one thread does what it can.
:- use_module(library(socket)).
:- use_module(library(thread_pool), [thread_pool_create/3]).
:- use_module(library(http/thread_httpd)).
:- use_module(library(http/http_dispatch)).
:- use_module(library(shlib)).
:- use_module(library(operators)).
:- use_module(library('lists.pl')).
:- autoload(library(absent), [never_called/0]).
:- on_signal(int, _, default).
:- '$style_check'(Old, Old), style_check(-singleton), '$style_check'(_, Old), style_check(?(singleton)).
:- set_prolog_flag(generate_debug_info, false).
:- set_prolog_flag(toplevel_print_anon, false).

:- thread_local seen/1.
:- thread_initialization assertz(seen(start)).
:- http_handler(root(hello), hello, []).
:- push_operators([op(700, xfx, likes)]).
ann likes bob.
:- pop_operators.

hello(_).

main :-
    forall(member(Goal,
                  [ seen(_), likes(_, _), current_op(_, _, likes), is_thread(main), thread_property(main, status(_)),
                    thread_statistics(other, inferences, _),
                    mutex_create(lock), mutex_create(lock), mutex_lock(lock), mutex_trylock(lock),
                    mutex_property(lock, status(_)), mutex_unlock(lock), mutex_unlock(lock), mutex_unlock(lock),
                    mutex_destroy(lock), mutex_unlock(lock),
                    message_queue_create(_, [alias(jobs)]), thread_send_message(jobs, a(1)),
                    thread_send_message(jobs, b(2)), thread_peek_message(jobs, _), thread_get_message(jobs, b(_)),
                    message_queue_property(jobs, size(_)), thread_get_message(jobs, c, [timeout(0)]),
                    message_queue_destroy(jobs), thread_send_message(jobs, late)
                  ]),
           ( catch(findall(Goal, Goal, Shown), error(Shown, _), true), writeq(Shown), nl )).
