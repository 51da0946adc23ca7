% Clearing the terminal.
:- module(tty, [tty_clear/0]).

%! tty_clear
%  Writes the escape codes that clear a terminal's screen.
tty_clear :- write('\e[H\e[2J'), flush_output.
