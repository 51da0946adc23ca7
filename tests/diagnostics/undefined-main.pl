:- initialization(main). % expect: undefined

mian :- write(hello).
