:- module(greeter_words, [word/1]).

word(hello).
