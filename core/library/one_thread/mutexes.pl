% Mutexes. The only thread always gets the lock, so a mutex just counts how often it is held.

:- dynamic mutex/2.

%! mutex_create(?Mutex)
%! mutex_create(-Mutex, +Options)
%  Makes a mutex, whose name may be given as an atom or with the option alias(Name).
mutex_create(Mutex) :- ( var(Mutex) -> mutex_create(Mutex, []) ; mutex_create(_, [alias(Mutex)]) ).
mutex_create(Mutex, Given) :-
    '$check_options'(Given, mutex_option, [alias(atom)], Options),
    new_name(mutex, is_mutex, Options, Mutex),
    assertz(mutex(Mutex, 0)).

is_mutex(Mutex) :- mutex(Mutex, _).

%! mutex_destroy(+Mutex)
%  Removes Mutex.
mutex_destroy(Mutex) :- lock_count(Mutex, _), retractall(mutex(Mutex, _)).

%! mutex_lock(+Mutex)
%! mutex_trylock(+Mutex)
%  Takes the lock once more. A Mutex that does not exist is made.
mutex_lock(Mutex) :-
    must_be(atom, Mutex),
    ( retract(mutex(Mutex, Held)) -> Count is Held + 1 ; Count = 1 ),
    assertz(mutex(Mutex, Count)).
mutex_trylock(Mutex) :- mutex_lock(Mutex).

%! mutex_unlock(+Mutex)
%  Takes back one mutex_lock/1.
mutex_unlock(Mutex) :-
    lock_count(Mutex, Held),
    ( Held > 0 -> Count is Held - 1 ; permission_error(unlock, mutex, Mutex) ),
    retractall(mutex(Mutex, _)),
    assertz(mutex(Mutex, Count)).

%! mutex_unlock_all
%  Releases every lock.
mutex_unlock_all :- forall(retract(mutex(Mutex, _)), assertz(mutex(Mutex, 0))).

%! mutex_property(?Mutex, ?Property)
%  Mutex has an alias(Name), and a status(unlocked) or status(locked(main, Count)).
mutex_property(Mutex, Property) :-
    ( var(Mutex) -> mutex(Mutex, Count) ; lock_count(Mutex, Count) ),
    ( Count =:= 0 -> Status = unlocked ; Status = locked(main, Count) ),
    among(Property, [alias(Mutex), status(Status)]).

lock_count(Mutex, Count) :-
    must_be(nonvar, Mutex),
    ( mutex(Mutex, Own) -> Count = Own ; existence_error(mutex, Mutex) ).
