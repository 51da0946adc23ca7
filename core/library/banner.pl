% The words with which the engine, and the packs that are loaded, introduce themselves.
:- module(banner, [version/0, version/1]).

:- dynamic added_/1.

%! version
%  Writes the version of the engine to user_error, and then the messages of version/1.
version :-
    current_prolog_flag(resolvent, Version),
    print_message(banner, format("Resolvent ~w", [Version])),
    forall(added_(Message), print_message(banner, Message)).

%! version(+Message)
%  Adds a message, as for print_message/2, to those of version/0.
version(Message) :- ( added_(Known), Known =@= Message -> true ; assertz(added_(Message)) ).
