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

%! print(+Term)
%  Writes Term through the program's portray/1 if that succeeds, and else as writeq/1 does.
print(Term) :-
    (   nonvar(Term),
        current_predicate(user:portray/1),
        call(user:portray, Term)
    ->  true
    ;   writeq(Term)
    ).

%! print(+Stream, +Term)
%  Like print/1, to Stream.
print(Stream, Term) :- format(Stream, "~p", [Term]).

'$format_after'([], Output, Format, Arguments) :-
    '$format_with_texts'(Output, Format, Arguments).
'$format_after'([Goal-Text|Callbacks], Output, Format, Arguments) :-
    with_output_to(string(Text), Goal),
    '$format_after'(Callbacks, Output, Format, Arguments).

%! time(:Goal)
%  Runs Goal once, and writes the inferences and seconds that it took to user_error.
time(Goal) :-
    statistics(inferences, Inferences0),
    statistics(cputime, Seconds0),
    call_cleanup(once(Goal), '$report_time'(Inferences0, Seconds0)).

'$report_time'(Inferences0, Seconds0) :-
    statistics(inferences, Inferences),
    statistics(cputime, Seconds),
    format(user_error, "% ~D inferences, ~3f CPU seconds~n", [Inferences - Inferences0, Seconds - Seconds0]).
