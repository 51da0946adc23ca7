% Clearing the terminal, and moving its cursor.
:- module(tty, [tty_clear/0, tty_goto/2]).

%! tty_clear
%  Writes the escape codes that clear a terminal's screen.
tty_clear :- write('\e[H\e[2J'), flush_output.

%! tty_goto(+Column, +Row)
%  Writes the escape codes that move a terminal's cursor. The top left corner is 0, 0.
tty_goto(Column, Row) :-
    must_be(nonneg, Column),
    must_be(nonneg, Row),
    Across is Column + 1,
    Down is Row + 1,
    format("\e[~d;~dH", [Down, Across]).
