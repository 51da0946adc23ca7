% Reads with the default flags and the operators of user, whoever loads it.
:- module(plain_syntax, [plain_sum/1, plain_text/1]).

plain_sum(Sum) :- Sum is 2*3+4.
plain_text(Text) :- Text = ("inner" from_user here).
