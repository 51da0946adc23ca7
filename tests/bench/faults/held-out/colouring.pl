colour(red).
colour(green).
colour(blue).

border(north, east).
border(north, west).
border(east, west).
border(west, south).

touches(A, B) :- border(A, B).
touches(A, B) :- border(B, A).

paint([], []).
paint([Region|Regions], [Region-Colour|Rest]) :-
    paint(Regions, Rest),
    colour(Colour),
    \+ clashes(Region, Colour, Rest).

clashes(Region, Colour, Painted) :-
    member(Other-Colour, Painted),
    touches(Region, Other).

% holds: paint([north, east, west, south], [north-red, east-green, west-blue, south-red])
% fails: paint([north, east], [north-red, east-red])
% fails: paint([south, west], [south-red, west-red])
