% The database built-ins that are defined in terms of the native ones.

:- meta_predicate retractall(:), abolish(:, +), current_predicate(?, :), nth_clause(:, ?, ?),
    source_file(:, ?).
:- dynamic '$converted'/2.

%! retractall(:Head)
%  Removes every clause whose head unifies with Head. A new predicate becomes dynamic.
retractall(Head) :-
    (   '$begin_retractall'(Head),
        retract((Head :- _)),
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
    (   nonvar(Head)
    ->  functor(Head, Name, Arity),
        current_predicate(Module:Name/Arity)
    ;   current_predicate(Module:Name/Arity),
        functor(Head, Name, Arity),
        ( Module == system -> true ; \+ predicate_property(Module:Head, built_in) )
    ).

%! nth_clause(:Head, ?Number, ?Reference)
%  Reference is to the clause at this position, counted from 1, in the predicate of Head.
nth_clause(Qualified, Number, Reference) :-
    strip_module(Qualified, Module, Head),
    (   var(Reference)
    ->  Known = Head
    ;   clause(Module:Known, _, Reference)
    ),
    strip_module(Module:Known, Home, Plain),
    functor(Plain, Name, Arity),
    functor(General, Name, Arity),
    (   var(Reference)
    ->  call_nth(clause(Home:General, _, Reference), Number)
    ;   ( Home == Module -> Head = General ; Head = Home:General ),
        once(( call_nth(clause(Home:General, _, Each), Position), Each == Reference )),
        Number = Position
    ).

%! source_file(:Head, ?File)
%  The predicate of Head got its clauses from File.
source_file(Qualified, File) :-
    strip_module(Qualified, Module, Head),
    ( var(Head) -> current_predicate(_, Module:Head) ; true ),
    '$defining_file'(Module:Head, File).

'$each_property'(Candidates, Goal, Property) :-
    member(Goal, Candidates),
    predicate_property(Goal, Property).

%! char_conversion(+From, +To)
%  Notes a conversion of characters. The reader cannot apply one, so the flag char_conversion must be off.
char_conversion(From, To) :-
    char_code(From, _),
    char_code(To, _),
    (   From == To
    ->  retractall('$converted'(From, _))
    ;   current_prolog_flag(char_conversion, Switch), ( Switch == true ; Switch == on )
    ->  throw(error(permission_error(create, char_conversion, From),
                    context(system:char_conversion/2, 'the reader cannot convert characters')))
    ;   retractall('$converted'(From, _)),
        assertz('$converted'(From, To))
    ).

%! current_char_conversion(?From, ?To)
%  From is noted to convert to To, which is itself unless char_conversion/2 has said otherwise.
current_char_conversion(From, To) :-
    ( var(To) -> true ; char_code(To, _) ),
    ( var(From) -> between(0, 255, Code) ; true ),
    char_code(From, Code),
    ( '$converted'(From, Own) -> To = Own ; To = From ).
