:- use_module(library(clpfd)).

sides(A, B) :- [A, B] ins 1..9, A #< B #\/ A #= 5, label([A, B]).
