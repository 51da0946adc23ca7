% Left recursion under each strategy.
%
% reaches/2 is true as logic, but its first clause begins by calling itself.
% Prolog searches depth first, so it follows that clause for ever and never
% comes to the second. These commands show the loop:
%
%     resolvent explain examples/left_recursion.pl -q 'reaches(a, Node)'
%     resolvent trace examples/left_recursion.pl -q 'reaches(a, Node)' --strategy bfs

:- use_module(library(sld)).

link(a, b).
link(b, c).
link(c, d).

% resolvent: ignore left-recursion
reaches(From, To) :-
    reaches(From, Between),
    link(Between, To).
reaches(From, To) :-
    link(From, To).

% With a bound on depth, depth-first search ends. It finds the longest proof first.
?- sld_solve(reaches(a, Node), [strategy(dfs), max_depth(20), steps(Steps)]).
%@ Node = d, Steps = 6 ;
%@ Node = c, Steps = 4 ;
%@ Node = b, Steps = 2.

% Breadth-first search reaches every answer, the shortest proof first. The tree
% is still endless, so it would go on looking for a fourth.
?- limit(3, sld_solve(reaches(a, Node), [strategy(bfs), steps(Steps)])).
%@ Node = b, Steps = 2 ;
%@ Node = c, Steps = 4 ;
%@ Node = d, Steps = 6.

% Iterative deepening gives the same answers, and keeps only one branch in memory.
?- limit(3, sld_solve(reaches(a, Node), [strategy(iddfs), steps(Steps)])).
%@ Node = b, Steps = 2 ;
%@ Node = c, Steps = 4 ;
%@ Node = d, Steps = 6.

% Tabling remembers calls and answers, so it even knows when it has them all.
:- table leads_to/2.

leads_to(From, To) :-
    leads_to(From, Between),
    link(Between, To).
leads_to(From, To) :-
    link(From, To).

?- setof(_Node, leads_to(a, _Node), Nodes).
%@ Nodes = [b,c,d].
