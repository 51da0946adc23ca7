% Code that has run goes on to see each change to what a name means.
:- include('../builtins/show').

:- dynamic fact/1, last/2.

uses_fact(X) :- fact(X).
uses_last(X) :- last([1, 2], X).
elsewhere:uses_fact(X) :- elsewhere:fact(X).

case((assertz(fact(1)), uses_fact(_))).
case((abolish(fact/1), assertz(fact(2)), uses_fact(_))).
case(elsewhere:uses_fact(_)).
case((assertz(last(_, own)), uses_last(_))).
case((load_text("gone(1)."), uses_gone(_))).
case((load_text("other."), uses_gone(_))).
case((load_text("gone(2)."), uses_gone(_))).
case((load_text("sumlist(_, own)."), uses_sumlist(_))).
% The library takes over again here, where SWI-Prolog leaves the name undefined.
case((load_text("other."), uses_sumlist(_))).

uses_gone(X) :- gone(X).
uses_sumlist(X) :- sumlist([1, 2], X).

load_text(Text) :- setup_call_cleanup(open_string(Text, In), load_files(text, [stream(In)]), close(In)).
