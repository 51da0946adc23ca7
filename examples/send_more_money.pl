% A sum in disguise: each letter stands for a digit of its own.
%
%       S E N D
%     + M O R E
%     ---------
%     M O N E Y
%
% With constraints a program has two parts. The first says what a solution is, and the
% second, label/1, searches among the values that the first has not ruled out.

:- use_module(library(clpfd)).

puzzle([S, E, N, D] + [M, O, R, E] = [M, O, N, E, Y]) :-
    Letters = [S, E, N, D, M, O, R, Y],
    Letters ins 0..9,
    all_different(Letters),
    S #\= 0,
    M #\= 0,
    1000*S + 100*E + 10*N + D + 1000*M + 100*O + 10*R + E #=
        10000*M + 1000*O + 100*N + 10*E + Y.

solution(Sum) :-
    puzzle(Sum),
    term_variables(Sum, Letters),
    label(Letters).

% Before any search, three letters are known and E has four values left.
?- puzzle([S, E, N, D] + [M, O, R, E] = [M, O, N, E, Y]).
%@ S = 9,
%@ M = 1,
%@ O = 0,
%@ E in 4..7,
%@ all_different([9,E,N,D,1,0,R,Y]),
%@ 91*E+D+10*R#=90*N+Y,
%@ N in 5..8,
%@ D in 2..8,
%@ R in 2..8,
%@ Y in 2..8.

?- solution(Sum).
%@ Sum = ([9,5,6,7]+[1,0,8,5]=[1,0,6,5,2]).
