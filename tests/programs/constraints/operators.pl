% The operators of library(clpfd) are read, and transpose/2 works.
:- use_module(library(clpfd)).

case(operators, L, (_ in 1..3 #\/ #\ a #= b + 1) =.. L).
case(transpose, T, (member(M, [[], [[]], [[1, 2, 3], [4, 5, 6]], [[1], [2, 3]]]), transpose(M, T))).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true),
             numbervars(R, 0, _),
             format("~w: ~q~n", [Name, R]) )).
