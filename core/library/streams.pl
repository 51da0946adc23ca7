% Capturing what is written to the standard streams.
:- module(streams, [with_output_to/3]).

:- meta_predicate with_output_to(?, 0, +).

%! with_output_to(+Sink, :Goal, +Options)
%  Like with_output_to/2. With capture(Aliases), Sink also gets what goes to user_output or user_error.
with_output_to(Sink, Goal, Given) :-
    '$check_options'(Given, output_option, [capture(list), color([false])], Options),
    option(capture(Aliases), Options, []),
    must_be(list(oneof([user_output, user_error])), Aliases),
    with_output_to(Sink, capturing_(Aliases, Goal)).

capturing_([], Goal) :- once(Goal).
capturing_([Alias|Aliases], Goal) :-
    current_output(Inner),
    (   stream_property(Outer, alias(Alias))
    ->  Restore = set_stream(Outer, alias(Alias))
    ;   Restore = true
    ),
    setup_call_cleanup(set_stream(Inner, alias(Alias)), capturing_(Aliases, Goal), Restore).
