% Finding a route, with a good heuristic and a bad one.
%
% A* takes up the place with the least sum of the distance come and the distance
% estimated. It finds a shortest route if the estimate is never too high. Draw
% the two searches, and compare the order in which they take up the places:
%
%     resolvent trace examples/routes.pl -q 'route(crow_flies, Route, Km)'

:- use_module(library(search)).

% place(Name, East, North), in kilometres
place(harbour,   0, 4).
place(market,    3, 5).
place(beach,     1, 0).
place(mill,      4, 8).
place(bridge,    8, 9).
place(forest,    7, 4).
place(farm,      5, 1).
place(quarry,   10, 2).
place(abbey,    11, 8).
place(castle,   13, 5).

% road(One, Other, Km). Those through the forest wind a lot.
road(harbour, market,  4).
road(harbour, beach,   5).
road(market,  mill,    4).
road(market,  forest,  6).
road(beach,   farm,    5).
road(farm,    forest,  4).
road(farm,    quarry,  7).
road(mill,    bridge,  5).
road(forest,  bridge,  8).
road(forest,  castle, 14).
road(quarry,  castle,  7).
road(bridge,  abbey,   4).
road(abbey,   castle,  4).

drive(From, To, Km) :- road(From, To, Km).
drive(From, To, Km) :- road(To, From, Km).

route(Heuristic, Route, Km) :-
    once(astar(drive, Heuristic, harbour, ==(castle), Route, Km)).

% Good: no road is shorter than the straight line.
crow_flies(Place, Km) :-
    place(Place, East, North),
    place(castle, GoalEast, GoalNorth),
    Km is floor(sqrt((GoalEast - East) ** 2 + (GoalNorth - North) ** 2)).

% Bad: it expects every road to wind, so it gives up on good roads too soon.
gloomy(Place, Km) :-
    crow_flies(Place, Straight),
    Km is 3 * Straight.

?- route(crow_flies, Route, Km).
%@ Route = [harbour,market,mill,bridge,abbey,castle], Km = 21.

?- route(gloomy, Route, Km).
%@ Route = [harbour,market,forest,castle], Km = 24.

% check_heuristic/5 names a place where the estimate is too high.
?- member(Heuristic, [crow_flies, gloomy]),
   check_heuristic(drive, Heuristic, harbour, ==(castle), Verdict).
%@ Heuristic = crow_flies, Verdict = consistent ;
%@ Heuristic = gloomy, Verdict = inadmissible(harbour,39,21).
