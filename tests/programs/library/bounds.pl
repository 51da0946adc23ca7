% library(bounds): lists before in/2, and the old names of the connectives.
:- use_module(library(bounds)).

main :-
    forall(( [X, Y] in 1..3, X #< Y, all_different([X, Y]), label([X, Y]) ), ( print(X-Y), nl )),
    forall(( A in 0..3, B #<=> (A #> 1), (A #= 0) #=> (B #= 1), label([A, B]) ), ( print(A-B), nl )).
