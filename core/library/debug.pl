% Assertions, and messages for debugging that are turned on by topic.
:- module(debug,
          [ assertion/1, debug/1, debug/3, debugging/1, debugging/2,
            list_debug_topics/0, nodebug/1
          ]).

:- meta_predicate
    assertion(0),
    debug(+, +, :).

:- dynamic topic_/2, output_/2.

%! assertion(:Goal)
%  Goal has a solution. If it fails or throws, that is an error. Binds nothing.
assertion(Goal) :-
    (   \+ \+ catch(Goal, error(Formal, Context), violated_(error(Formal, Context), Goal))
    ->  true
    ;   violated_(fail, Goal)
    ).

violated_(Reason, Goal) :-
    strip_module(Goal, Module, Plain),
    Ball = error(assertion_error(Reason, Module:Plain), _),
    '$note_assertion'(Ball),
    throw(Ball).

%! debug(+Topic)
%  Turns on the messages of debug/3 for every topic that unifies with Topic. With Topic > Output,
%  they go to a stream, or to the end of a file, and not to standard error.
debug(Given) :-
    (   nonvar(Given), Given = (Topic > Output)
    ->  ( is_stream(Output) -> Stream = Output ; open(Output, append, Stream, [buffer(line)]) ),
        ( output_(Topic, Stream) -> true ; assertz(output_(Topic, Stream)) )
    ;   Topic = Given
    ),
    switch_(Topic, true).

%! nodebug(+Topic)
%  Turns off the messages of debug/3 for every topic that unifies with Topic.
nodebug(Given) :-
    ( nonvar(Given), Given = (Topic > _) -> true ; Topic = Given ),
    retractall(output_(Topic, _)),
    switch_(Topic, false).

switch_(Topic, State) :-
    findall(Topic, retract(topic_(Topic, _)), Known),
    (   Known == []
    ->  assertz(topic_(Topic, State))
    ;   forall(member(Each, Known), assertz(topic_(Each, State)))
    ).

%! debugging(?Topic)
%  The messages for Topic are turned on.
debugging(Topic) :- topic_(Topic, true).

%! debugging(?Topic, ?On)
%  On is true or false for a Topic that has been turned on or off.
debugging(Topic, On) :- topic_(Topic, On).

%! debug(+Topic, +Format, :Arguments)
%  Writes a line to standard error as format/2 would, if debug/1 has turned Topic on.
debug(Topic, Format, Qualified) :-
    (   \+ \+ topic_(Topic, true)
    ->  strip_module(Qualified, Module, Arguments),
        Module:format(string(Line), Format, Arguments),
        forall(( output_(Topic, Stream) *-> true ; Stream = user_error ), format(Stream, "% ~w~n", [Line]))
    ;   true
    ).

%! list_debug_topics
%  Writes each topic that has been turned on or off to standard error.
list_debug_topics :-
    forall(topic_(Topic, On), format(user_error, "% ~q: ~w~n", [Topic, On])).
