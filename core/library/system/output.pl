% Output that runs Prolog goals.

:- meta_predicate with_output_to(?, 0), time(0).

%! with_output_to(+Sink, :Goal)
%  Runs Goal once, with its output going to atom(A), string(S), codes(Cs), chars(Cs) or a stream.
with_output_to(Sink, Goal) :-
    (   '$begin_capture'(Sink, Stream, Outer)
    ->  '$cleanup_point'('$end_capture'(Stream, Outer)),
        ( Goal -> true ),
        '$captured_text'(Stream, Sink),
        '$leave_capture'(Stream, Outer)
    ;   current_output(Outer),
        setup_call_cleanup(set_output(Sink), once(Goal), set_output(Outer))
    ).

% Each subterm that a hook portrays is replaced by a variable, whose name is the hook's output.
'$write_portrayed'(Stream, Term, Options, hooks(Hook, ShowsAttributes)) :-
    (   Hook \== none, acyclic_term(Term)
    ->  '$portrayed'(Term, Hook, Rest, Names, Attributed)
    ;   Rest = Term, Names = Attributed
    ),
    (   ShowsAttributes == true
    ->  term_attvars(Rest, Variables),
        maplist('$portrayed_attributes', Variables, Attributed)
    ;   Attributed = []
    ),
    append(Options, [variable_names(Names)], Named),
    '$write_without_hooks'(Stream, Rest, Named).

'$portrayed'(Term, Hook, Rest) -->
    (   { var(Term) }
    ->  { Rest = Term }
    ;   { findall(Own, with_output_to(atom(Own), '$portray'(Hook, Term)), [Text]) }
    ->  [Text = Rest]
    ;   { Term = [_|_] }
    ->  '$portrayed_items'(Term, Hook, Rest)
    ;   { compound(Term) }
    ->  { compound_name_arguments(Term, Name, Arguments) },
        '$portrayed_items'(Arguments, Hook, Rests),
        { compound_name_arguments(Rest, Name, Rests) }
    ;   { Rest = Term }
    ).

'$portray'(portray, Term) :- user:portray(Term).
'$portray'(goal(Goal, Module:Options), Term) :- Module:call(Goal, Term, Options).

'$portrayed_items'(List, Hook, Rests) -->
    (   { nonvar(List), List = [Item|Items] }
    ->  { Rests = [Rest|More] },
        '$portrayed'(Item, Hook, Rest),
        '$portrayed_items'(Items, Hook, More)
    ;   { List == [] }
    ->  { Rests = [] }
    ;   '$portrayed'(List, Hook, Rests)
    ).

'$portrayed_attributes'(Variable, Name = Variable) :-
    get_attrs(Variable, Attributes),
    format(atom(Name), "~W{~@}",
           [Variable, [attributes(ignore)], '$portray_attributes'(Attributes, Variable)]).

'$portray_attributes'(att(Module, Value, More), Variable) :-
    (   current_predicate(Module:attr_portray_hook/2), Module:attr_portray_hook(Value, Variable)
    ->  true
    ;   format("~w = ...", [Module])
    ),
    ( More == [] -> true ; write(', '), '$portray_attributes'(More, Variable) ).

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
