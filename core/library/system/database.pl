% The database built-ins that rest on others.

:- meta_predicate retractall(:), abolish(:, +), current_predicate(?, :).
:- dynamic '$converted'/2.

%! retractall(:Head)
%  Removes every clause whose head unifies with Head. A new predicate becomes dynamic.
retractall(Head) :-
    '$make_dynamic'(Head),
    (   retract((Head :- _)),
        fail
    ;   true
    ).

%! abolish(:Name, +Arity)
%  The same as abolish(Name/Arity).
abolish(Module:Name, Arity) :- abolish(Module:Name/Arity).

%! current_predicate(?Name, :Head)
%  The program defines the predicate of Head, whose name is Name.
current_predicate(Name, Qualified) :-
    strip_module(Qualified, Module, Head),
    ( nonvar(Head) -> functor(Head, Name, Arity) ; true ),
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity).

'$each_property'(Module, Head, Property) :-
    current_predicate(_, Module:Head),
    predicate_property(Module:Head, Property).

%! char_conversion(+From, +To)
%  Notes a conversion of characters. The reader does not apply it.
char_conversion(From, To) :-
    char_code(From, _),
    char_code(To, _),
    retractall('$converted'(From, _)),
    assertz('$converted'(From, To)).

%! current_char_conversion(?From, ?To)
%  From is noted to convert to To, which is itself unless char_conversion/2 has said otherwise.
current_char_conversion(From, To) :-
    ( var(To) -> true ; char_code(To, _) ),
    ( var(From) -> between(0, 255, Code) ; true ),
    char_code(From, Code),
    ( '$converted'(From, Own) -> To = Own ; To = From ).
