% Positions, options for reading, old-style input, and the hooks for printing.
:- multifile prolog:message//1.

portray(hidden(_)) :- write('***').

prolog:message(greeting(Name)) --> ['hello ~w'-[Name], nl, goodbye].

message_hook(greeting(_), Kind, Lines) :- writeln(Kind), print_message_lines(user_output, '> ', Lines).

show(Term) :- \+ \+ ( numbervars(Term, 0, _), print(Term), nl ).

main :-
    open_string("f(X, Y, X).\n bar. 1 + . \"baz\". a b;c\n", In),
    read_term(In, Term, [variable_names(Names), singletons(Singletons)]), show(Term-Names-Singletons),
    read_term(In, _, [term_position(Position)]),
    findall(Value, ( member(Field, [char_count, line_count, line_position]), stream_position_data(Field, Position, Value) ), Values),
    show(Values),
    \+ read_term(In, _, [syntax_errors(quiet)]),
    read_term(In, Codes, [double_quotes(codes)]), show(Codes),
    line_count(In, Line), line_position(In, Column), character_count(In, Count), show([Line, Column, Count]),
    peek_string(In, 3, Ahead), get(In, A), get0(In, Space), skip(In, ;), get_char(In, C), show([Ahead, A, Space, C]),
    set_stream(In, alias(source)), read_string(source, _, Rest), show(Rest), close(source),
    seeing(Input), telling(Output), show(Input-Output),
    show([hidden(1), f(hidden(2), 'A')|hidden(3)]),
    format("~p~t~8|~w~n", [hidden(1)-1, hidden(2)]),
    write_term(hidden(1), [portray(true), nl(true)]),
    print_message(warning, greeting(you)).
