% New atoms, made from a base and a counter.
:- module(gensym, [gensym/2, reset_gensym/0, reset_gensym/1]).

:- dynamic(counter_/2).

%! gensym(+Base, -Atom)
%  Atom is Base followed by a number that rises with each call: node1, node2
%  and so on.
gensym(Base, Atom) :-
    key_(Base, Key),
    (   retract(counter_(Key, Last))
    ->  Next is Last + 1
    ;   Next = 1
    ),
    assertz(counter_(Key, Next)),
    atom_concat(Key, Next, Atom).

%! reset_gensym(+Base)
%  Makes gensym/2 count from 1 again for Base.
reset_gensym(Base) :-
    key_(Base, Key),
    retractall(counter_(Key, _)).

%! reset_gensym
%  Makes gensym/2 count from 1 again for every base.
reset_gensym :- retractall(counter_(_, _)).

key_(Base, Key) :-
    (   atom(Base)
    ->  Key = Base
    ;   must_be(atomic, Base),
        atom_concat(Base, '', Key)
    ).
