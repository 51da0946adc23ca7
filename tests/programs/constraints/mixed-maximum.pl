% weighted_maximum/3 beside other constraints, against the result of trying every choice.
:- use_module(library(clpb)).
:- use_module(library(clpfd)).

bag(Limit, [A, B, C, D]) :- [A, B, C, D] ins 0..1, 6*A + 4*B + 3*C + 2*D #=< Limit, sat(D =< C).

main :-
    forall(between(-1, 15, Limit),
           (   findall(Sum-Bag, ( bag(Limit, Bag), weighted_maximum([8, 5, 4, -1], Bag, Sum) ), Found),
               findall(Sum-Bag, ( bag(Limit, Bag), label(Bag), scalar_product([8, 5, 4, -1], Bag, #=, Sum) ), All),
               findall(Sum-Bag, ( member(Sum-Bag, All), \+ ( member(More-_, All), More > Sum ) ), Best),
               ( Found == Best -> writeq(Found) ; write(differs) ), nl
           )),
    forall(between(1, 20, Seed), ( bag(3, Bag), random_labeling(Seed, Bag) )).
