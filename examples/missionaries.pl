% Missionaries and cannibals.
%
% Three of each must cross a river in a boat that carries one or two people. On
% neither bank may the cannibals ever outnumber any missionaries who are there.
%
% A state is river(Missionaries, Cannibals, Boat): how many of each are still on
% the near bank, and whether the boat is near or far. Everyone else has crossed.

:- include(state_space).

crossing(Path) :-
    breadth_first(trip, river(3, 3, near), =(river(0, 0, far)), Path).

trip(river(M0, C0, near), river(M, C, far)) :-
    crew(Missionaries, Cannibals),
    M is M0 - Missionaries,
    C is C0 - Cannibals,
    allowed(M, C).
trip(river(M0, C0, far), river(M, C, near)) :-
    crew(Missionaries, Cannibals),
    M is M0 + Missionaries,
    C is C0 + Cannibals,
    allowed(M, C).

% crew(Missionaries, Cannibals): who can be in the boat.
crew(1, 0).
crew(2, 0).
crew(1, 1).
crew(0, 1).
crew(0, 2).

allowed(M, C) :-
    between(0, 3, M),
    between(0, 3, C),
    peaceful(M, C),
    FarM is 3 - M,
    FarC is 3 - C,
    peaceful(FarM, FarC).

peaceful(Missionaries, Cannibals) :-
    (   Missionaries =:= 0
    ->  true
    ;   Missionaries >= Cannibals
    ).

% A path has one state more than it has trips.
trips([_|Later], Trips) :- length(Later, Trips).

tell_story([_]).
tell_story([river(M0, C0, _), river(M, C, Bank)|Later]) :-
    Missionaries is abs(M - M0),
    Cannibals is abs(C - C0),
    format("~d M and ~d C row to the ~w bank~n",
           [Missionaries, Cannibals, Bank]),
    tell_story([river(M, C, Bank)|Later]).

% Which first trips are safe?
% ?- trip(river(3, 3, near), Next).
%@ Next = river(2,2,far) ;
%@ Next = river(3,2,far) ;
%@ Next = river(3,1,far).

% Variables that begin with an underscore are left out of the answer.
% ?- once(crossing(_Path)), tell_story(_Path), trips(_Path, Trips).
%@ Trips = 11.

% There are four ways to cross without repeating a state, all equally short.
% ?- findall(_Trips, (crossing(_Path), trips(_Path, _Trips)), Lengths).
%@ Lengths = [11,11,11,11].
