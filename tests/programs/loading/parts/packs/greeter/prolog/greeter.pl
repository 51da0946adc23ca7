:- module(greeter, [greeting/1]).
:- use_module(library(greeter/words)).

greeting(Word) :- word(Word).
