% Output that runs Prolog goals.

:- meta_predicate with_output_to(?, 0), time(0).

%! with_output_to(+Sink, :Goal)
%  Runs Goal once, with its output going to atom(A), string(S), codes(Cs) or chars(Cs).
with_output_to(Sink, Goal) :-
    current_output(Outer),
    '$open_memory'(Sink, Stream),
    set_output(Stream),
    call_cleanup('$capture'(Goal, Stream, Sink), '$end_capture'(Stream, Outer)).

'$capture'(Goal, Stream, Sink) :- once(Goal), '$memory_text'(Stream, Sink).

'$end_capture'(Stream, Outer) :- close(Stream), set_output(Outer).

% Each part that portray/1 takes on becomes a variable, whose name is what that wrote.
'$write_portrayed'(Stream, Term, Options) :-
    (   acyclic_term(Term)
    ->  '$portrayed'(Term, Rest, Names, [])
    ;   Rest = Term, Names = []
    ),
    append(Options, [portray(false), variable_names(Names)], Plain),
    write_term(Stream, Rest, Plain).

'$portrayed'(Term, Rest) -->
    (   { var(Term) }
    ->  { Rest = Term }
    ;   { findall(Own, with_output_to(atom(Own), user:portray(Term)), [Text]) }
    ->  [Text = Rest]
    ;   { Term = [_|_] }
    ->  '$portrayed_items'(Term, Rest)
    ;   { compound(Term) }
    ->  { compound_name_arguments(Term, Name, Arguments) },
        '$portrayed_items'(Arguments, Rests),
        { compound_name_arguments(Rest, Name, Rests) }
    ;   { Rest = Term }
    ).

'$portrayed_items'(List, Rests) -->
    (   { nonvar(List), List = [Item|Items] }
    ->  { Rests = [Rest|More] },
        '$portrayed'(Item, Rest),
        '$portrayed_items'(Items, More)
    ;   { List == [] }
    ->  { Rests = [] }
    ;   '$portrayed'(List, Rests)
    ).

'$format_after'([], Output, Format, Arguments) :-
    '$format_with_texts'(Output, Format, Arguments).
'$format_after'([Goal-Text|Callbacks], Output, Format, Arguments) :-
    with_output_to(string(Text), Goal),
    '$format_after'(Callbacks, Output, Format, Arguments).

%! time(:Goal)
%  Runs Goal, and at each outcome writes the inferences and seconds used so far to user_error.
time(Goal) :-
    statistics(inferences, Inferences0),
    statistics(cputime, Seconds0),
    (   Goal
    *-> '$report_time'(Inferences0, Seconds0)
    ;   '$report_time'(Inferences0, Seconds0),
        fail
    ).

'$report_time'(Inferences0, Seconds0) :-
    statistics(inferences, Inferences),
    statistics(cputime, Seconds),
    format(user_error, "% ~D inferences, ~3f CPU seconds~n", [Inferences - Inferences0, Seconds - Seconds0]).
