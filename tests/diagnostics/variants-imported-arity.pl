:- use_module(library(clpfd)).

% library(clpb) has a labeling/1, but this program means the one that it has imported.
digits(Xs) :- Xs ins 0..9, labeling(Xs). % expect: wrong-arity
