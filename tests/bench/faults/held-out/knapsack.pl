item(tent, 4, 10).
item(stove, 3, 7).
item(lamp, 1, 2).

pack([], _, [], 0).
pack([Name|Names], Room, [Name|Chosen], Value) :-
    item(Name, Weight, Worth),
    Weight =< Room,
    Left is Room - Weight,
    pack(Names, Left, Chosen, Rest),
    Value is Rest + Worth.
pack([_|Names], Room, Chosen, Value) :- pack(Names, Room, Chosen, Value).

best(Room, Best) :-
    findall(Value, pack([tent, stove, lamp], Room, _, Value), Values),
    max_list(Values, Best).

% holds: best(5, 12)
% holds: best(7, 17)
% fails: best(3, 10)
