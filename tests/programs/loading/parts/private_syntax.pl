% A module with operators and flags of its own, which loads another.
:- module(private_syntax, [sum/1, text/1, op(700, xfx, shared), op(700, xfx, withheld)]).
:- op(200, xfy, +).
:- op(700, xfx, owns).
:- op(700, xfx, user:given).
:- set_prolog_flag(double_quotes, atom).
:- set_prolog_flag(unknown, fail).
:- use_module(plain_syntax).

sum(Own-Inner) :- Own is 2*3+4, plain_sum(Inner).
text(["own", Inner]) :- plain_text(Inner), \+ no_such_predicate.
