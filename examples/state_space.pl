% A skeleton for state-space search.
%
% Many puzzles have the same shape: a start state, moves that lead from one
% state to the next, and a test for having arrived. Describe those, and the
% predicates here find a path, that is, a list of states from start to goal.
%
%     call(Move, State, Next)    gives each state that is one move from State
%     call(Goal, State)          succeeds if State is a goal
%
% queens.pl and missionaries.pl both include this file. library(search) has
% faster versions of these searches, and more of them.

% Depth first: follow one line of moves as far as it goes, and let Prolog's own
% backtracking try the others. It needs little memory, but the first path that
% it finds may be a long one.
depth_first(Move, Start, Goal, Path) :-
    go_deeper([Start], Move, Goal, Trail),
    reverse(Trail, Path).

% A trail is a path backwards, so that the newest state is at its head.
go_deeper(Trail, Move, Goal, Found) :-
    Trail = [State|_],
    (   call(Goal, State)
    ->  Found = Trail
    ;   extend(Move, Trail, Longer),
        go_deeper(Longer, Move, Goal, Found)
    ).

% Breadth first: keep a queue of trails, and always extend the oldest. Shorter
% paths come before longer ones, but the queue can grow large.
breadth_first(Move, Start, Goal, Path) :-
    go_wider([[Start]], Move, Goal, Trail),
    reverse(Trail, Path).

go_wider([Trail|Waiting], Move, Goal, Found) :-
    Trail = [State|_],
    (   call(Goal, State)
    ->  (   Found = Trail
        ;   go_wider(Waiting, Move, Goal, Found)
        )
    ;   findall(Longer, extend(Move, Trail, Longer), New),
        append(Waiting, New, Queue),
        go_wider(Queue, Move, Goal, Found)
    ).

% One more move, but never back to a state on the trail: that would be a loop.
extend(Move, [State|Earlier], [Next, State|Earlier]) :-
    call(Move, State, Next),
    \+ memberchk(Next, [State|Earlier]).

% A tiny puzzle to try them on: get from 1 to 10 by adding one or doubling.
add_or_double(N, Next) :-
    Next is N + 1,
    Next =< 10.
add_or_double(N, Next) :-
    N > 1,
    Next is N * 2,
    Next =< 10.

% ?- once(depth_first(add_or_double, 1, =(10), Path)).
%@ Path = [1,2,3,4,5,6,7,8,9,10].

% ?- once(breadth_first(add_or_double, 1, =(10), Path)).
%@ Path = [1,2,4,5,10].
