% A history of lines that a program keeps between its runs. Input has no line editor that could recall them.
:- module(readline, [rl_add_history/1, rl_read_history/1, rl_write_history/1]).

% The latest line comes first.
:- dynamic line_/1.

%! rl_add_history(+Line)
%  Adds Line to the history. Fails if it is the latest line there already.
rl_add_history(Line) :-
    text_to_string(Line, String),
    \+ ( once(line_(Latest)), Latest == String ),
    asserta(line_(String)).

%! rl_read_history(+File)
%  Adds the lines of File to the history.
rl_read_history(File) :-
    read_file_to_string(File, Text, []),
    split_string(Text, "\n", "", Lines),
    forall(( member(Line, Lines), Line \== "" ), asserta(line_(Line))).

%! rl_write_history(+File)
%  Replaces File by the history, with one entry on each line.
rl_write_history(File) :-
    findall(Line, line_(Line), Reversed),
    reverse(Reversed, Lines),
    setup_call_cleanup(open(File, write, Out),
                       forall(member(Line, Lines), format(Out, "~s~n", [Line])),
                       close(Out)).
