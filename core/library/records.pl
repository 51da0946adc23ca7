% Values that are kept under a key.
:- module(records,
          [ current_flag/1, current_key/1, flag/3, get_flag/2, instance/2, recorda/2,
            recorda/3, recorded/2, recorded/3, recordz/2, recordz/3, set_flag/2
          ]).

:- dynamic flag_/2, record_/2.

%! recorda(+Key, +Term)
%! recorda(+Key, +Term, -Reference)
%  Keeps a copy of Term before the others under Key. erase/1 takes the Reference.
recorda(Key, Term) :- clause_(Key, Term, Clause), asserta(Clause).
recorda(Key, Term, Reference) :- clause_(Key, Term, Clause), asserta(Clause, Reference).

%! recordz(+Key, +Term)
%! recordz(+Key, +Term, -Reference)
%  Keeps a copy of Term after the others under Key. erase/1 takes the Reference.
recordz(Key, Term) :- clause_(Key, Term, Clause), assertz(Clause).
recordz(Key, Term, Reference) :- clause_(Key, Term, Clause), assertz(Clause, Reference).

%! recorded(?Key, ?Term)
%! recorded(?Key, ?Term, ?Reference)
%  Term is kept under Key.
recorded(Key, Term) :- record_(Key, Term).
recorded(Key, Term, Reference) :-
    clause(record_(Key, Term), Constraints, Reference),
    ( Constraints == true -> true ; Constraints ).

% A clause has no constraints, so those of Term become its body.
clause_(Key, Term, Clause) :-
    key_(Key, General),
    term_attvars(Term, Constrained),
    (   Constrained == []
    ->  Clause = record_(General, Term)
    ;   copy_term(Term, Copy, Goals),
        Clause = (record_(General, Copy) :- maplist(user:call, Goals))
    ).

%! current_key(?Key)
%  Some term is recorded under Key.
current_key(Key) :- distinct(Key, record_(Key, _)).

%! instance(+Reference, -Term)
%  Term is the record or clause that Reference refers to.
instance(Reference, Term) :-
    must_be(nonvar, Reference),
    clause(Head, Body, Reference),
    (   strip_module(Head, records, record_(_, Own))
    ->  Term = Own,
        call(Body)
    ;   rule(user:_, Rule, Reference),
        ( ( Rule = (_ :- _) ; Rule = (_ => _) ) -> Term = Rule ; Term = (Rule :- true) )
    ).

%! flag(+Key, -Old, +New)
%  Old is the value that Key had, at first 0. Key now has the value of New, an atom or an expression.
flag(Key, Old, New) :-
    get_flag(Key, Old),
    ( atom(New) -> Value = New ; Value is New ),
    set_flag(Key, Value).

%! current_flag(?Key)
%  flag/3 or set_flag/2 has given Key a value.
current_flag(Key) :- flag_(Key, _).

%! get_flag(+Key, -Value)
%  Value is what flag/3 or set_flag/2 last gave to Key, and at first 0.
get_flag(Key, Value) :-
    key_(Key, General),
    ( flag_(General, Own) -> Value = Own ; Value = 0 ).

%! set_flag(+Key, +Value)
%  Gives Key a value, which is an atom or a number.
set_flag(Key, Value) :-
    key_(Key, General),
    ( atomic(Value) -> true ; must_be(atomic, Value) ),
    ( retract(flag_(General, _)) -> true ; true ),
    assertz(flag_(General, Value)).

% Only the name and arity of a compound key count.
key_(Key, General) :-
    (   atom(Key)
    ->  General = Key
    ;   integer(Key)
    ->  General = Key
    ;   compound(Key)
    ->  compound_name_arity(Key, Name, Arity),
        compound_name_arity(General, Name, Arity)
    ;   must_be(nonvar, Key),
        type_error(key, Key)
    ).
