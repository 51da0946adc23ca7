% State-space search.
%
% A problem is given by closures: call(Next, State, Successor) or call(Move, State, Successor, Cost)
% gives successors on backtracking, call(Goal, State) tests for the goal, and
% call(Heuristic, State, Estimate) estimates the cost from State to it. States are equal when they are
% variants. The frontier and the visited states are kept in a native store, off the heap.
:- module(search,
          [ dfs/4, dfs/5, bfs/4, bfs/5, iddfs/4, iddfs/5,
            dijkstra/5, dijkstra/6, astar/6, astar/7, idastar/6, idastar/7
          ]).

:- meta_predicate
    dfs(2, +, 1, -), dfs(2, +, 1, -, :),
    bfs(2, +, 1, -), bfs(2, +, 1, -, :),
    iddfs(2, +, 1, -), iddfs(2, +, 1, -, :),
    dijkstra(3, +, 1, -, -), dijkstra(3, +, 1, -, -, :),
    astar(3, 2, +, 1, -, -), astar(3, 2, +, 1, -, -, :),
    idastar(3, 2, +, 1, -, -), idastar(3, 2, +, 1, -, -, :).

%! dfs(:Next, +Start, :Goal, -Path)
%! dfs(:Next, +Start, :Goal, -Path, :Options)
%  Depth-first search. Path leads from Start to a goal state without repeating a state;
%  backtracking gives every such path. The option safe(Test) skips successors that fail Test.
dfs(Next, Start, Goal, Path) :- dfs(Next, Start, Goal, Path, []).
dfs(Next, Start, Goal, Path, Options) :-
    search(Options, Safe, Store, from_start(Store, Start, descend(problem(Next, Safe, Goal, Store), 1, Start, Found))),
    Path = Found.

descend(Problem, Depth, State, [State|Path]) :-
    Problem = problem(Next, Safe, Goal, Store),
    (   call(Goal, State)
    ->  Path = []
    ;   call(Next, State, Successor),
        is_safe(Safe, Successor),
        '$extend_path'(Store, Depth, Successor),
        Deeper is Depth + 1,
        descend(Problem, Deeper, Successor, Path)
    ).

%! iddfs(:Next, +Start, :Goal, -Path)
%! iddfs(:Next, +Start, :Goal, -Path, :Options)
%  Iterative deepening. Gives the paths of dfs/4, shortest first, in as little memory.
iddfs(Next, Start, Goal, Path) :- iddfs(Next, Start, Goal, Path, []).
iddfs(Next, Start, Goal, Path, Options) :-
    search(Options, Safe, Store, from_start(Store, Start, deepen(problem(Next, Safe, Goal, Store), 1, Start, Found))),
    Path = Found.

% Round notes whether any path of this length could still go on.
deepen(Problem, Length, Start, Path) :-
    Round = round(last),
    (   descend_to(Length, Round, Problem, 1, Start, Path)
    ;   arg(1, Round, more),
        Longer is Length + 1,
        deepen(Problem, Longer, Start, Path)
    ).

descend_to(Length, Round, Problem, Depth, State, [State|Path]) :-
    Problem = problem(Next, Safe, Goal, Store),
    (   call(Goal, State)
    ->  Depth =:= Length,
        Path = []
    ;   Depth =:= Length
    ->  nb_setarg(1, Round, more),
        fail
    ;   call(Next, State, Successor),
        is_safe(Safe, Successor),
        '$extend_path'(Store, Depth, Successor),
        Deeper is Depth + 1,
        descend_to(Length, Round, Problem, Deeper, Successor, Path)
    ).

%! bfs(:Next, +Start, :Goal, -Path)
%! bfs(:Next, +Start, :Goal, -Path, :Options)
%  Breadth-first search. Path is a shortest one from Start to a goal state; backtracking gives one
%  for each further goal state. The option safe(Test) skips successors that fail Test.
bfs(Next, Start, Goal, Path) :- bfs(Next, Start, Goal, Path, []).
bfs(Next, Start, Goal, Path, Options) :-
    search(Options, Safe, Store, breadth_first(Next, Safe, Start, Goal, Store, Path)).

breadth_first(Next, Safe, Start, Goal, Store, Path) :-
    '$reach'(Store, Start),
    repeat,
    ( '$take_oldest'(Store, State) -> true ; !, fail ),
    (   call(Goal, State)
    ->  '$path_so_far'(Store, State, Path, _),
        Path = [Start|_]
    ;   call(Next, State, Successor),
        is_safe(Safe, Successor),
        '$reach'(Store, Successor),
        fail
    ).

%! dijkstra(:Move, +Start, :Goal, -Path, -Cost)
%! dijkstra(:Move, +Start, :Goal, -Path, -Cost, :Options)
%  Uniform-cost search. Path is a cheapest one from Start to a goal state; backtracking gives one
%  for each further goal state. A negative step cost is an error.
dijkstra(Move, Start, Goal, Path, Cost) :- dijkstra(Move, Start, Goal, Path, Cost, []).
dijkstra(Move, Start, Goal, Path, Cost, Options) :-
    search(Options, Safe, Store, best_first(Move, Safe, none, Start, Goal, Store, Path, Cost)).

%! astar(:Move, :Heuristic, +Start, :Goal, -Path, -Cost)
%! astar(:Move, :Heuristic, +Start, :Goal, -Path, -Cost, :Options)
%  A* search. Path is a cheapest one if Heuristic never overestimates. A state that is reached more
%  cheaply is opened again; ties go to the smaller estimate, then to the older state.
astar(Move, Heuristic, Start, Goal, Path, Cost) :- astar(Move, Heuristic, Start, Goal, Path, Cost, []).
astar(Move, Heuristic, Start, Goal, Path, Cost, Options) :-
    search(Options, Safe, Store, best_first(Move, Safe, Heuristic, Start, Goal, Store, Path, Cost)).

best_first(Move, Safe, Heuristic, Start, Goal, Store, Path, Cost) :-
    open_state(Store, Heuristic, Start, 0),
    repeat,
    ( '$take_best'(Store, State) -> true ; !, fail ),
    (   call(Goal, State)
    ->  '$path_so_far'(Store, State, Path, Cost),
        Path = [Start|_]
    ;   call(Move, State, Successor, Step),
        is_safe(Safe, Successor),
        open_state(Store, Heuristic, Successor, Step),
        fail
    ).

open_state(Store, Heuristic, State, Step) :-
    '$reach'(Store, State, Step),
    ( Heuristic == none -> Estimate = 0 ; estimate(Heuristic, State, Estimate) ),
    '$rank'(Store, Estimate).

estimate(Heuristic, State, Estimate) :-
    (   call(Heuristic, State, Estimate)
    ->  true
    ;   throw(error(existence_error(estimate_for_state, State), context(_, 'the heuristic failed')))
    ).

%! idastar(:Move, :Heuristic, +Start, :Goal, -Path, -Cost)
%! idastar(:Move, :Heuristic, +Start, :Goal, -Path, -Cost, :Options)
%  Iterative-deepening A*. Gives one cheapest path if Heuristic never overestimates, and keeps only
%  the current path in memory.
idastar(Move, Heuristic, Start, Goal, Path, Cost) :- idastar(Move, Heuristic, Start, Goal, Path, Cost, []).
idastar(Move, Heuristic, Start, Goal, Path, Cost, Options) :-
    Problem = problem(Move, Safe, Heuristic, Goal, Store),
    search(Options, Safe, Store, from_start(Store, Start, raise_bound(0, Problem, Start, Found, Total))),
    Path = Found,
    Cost = Total.

% Beyond notes the least total that this round has had to turn away.
raise_bound(Bound, Problem, Start, Path, Cost) :-
    Beyond = beyond(none),
    (   stay_within(Bound, Beyond, Problem, 1, 0, Start, Path, Cost)
    ->  true
    ;   arg(1, Beyond, Higher),
        Higher \== none,
        raise_bound(Higher, Problem, Start, Path, Cost)
    ).

stay_within(Bound, Beyond, Problem, Depth, Spent, State, [State|Path], Cost) :-
    Problem = problem(Move, Safe, Heuristic, Goal, Store),
    estimate(Heuristic, State, Estimate),
    Total is Spent + Estimate,
    (   Total > Bound
    ->  arg(1, Beyond, Least),
        ( Least == none -> true ; Total < Least ),
        nb_setarg(1, Beyond, Total),
        fail
    ;   call(Goal, State)
    ->  Path = [],
        Cost = Spent
    ;   call(Move, State, Successor, Step),
        is_safe(Safe, Successor),
        ( Step >= 0 -> true ; throw(error(domain_error(step_cost, Step), context(_, 'a step cost must not be negative'))) ),
        '$extend_path'(Store, Depth, Successor),
        Deeper is Depth + 1,
        More is Spent + Step,
        stay_within(Bound, Beyond, Problem, Deeper, More, Successor, Path, Cost)
    ).

% Runs Search with a store of its own. The callbacks are kept out of the record of the proof.
search(Qualified, Safe, Store, Search) :-
    strip_module(Qualified, Module, Options),
    must_be(list, Options),
    safety_test(Options, Module, Safe),
    '$pause_record'(Room),
    setup_call_cleanup('$open_store'(Store), Search, '$close_store'(Store)),
    '$resume_record'(Room).

safety_test([], _, none).
safety_test([Option|Options], Module, Module:Test) :-
    must_be(nonvar, Option),
    ( Option = safe(Test) -> true ; domain_error(search_option, Option) ),
    safety_test(Options, Module, _).

is_safe(Safe, State) :-
    ( Safe == none -> true ; once(call(Safe, State)) ).

from_start(Store, Start, Search) :-
    '$extend_path'(Store, 0, Start),
    call(Search).
