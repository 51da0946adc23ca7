take(1).
take(2).
take(3).

move(Heap, Left) :-
    take(Count),
    Count =< Heap,
    Left is Heap - Count.

wins(Heap) :-
    move(Heap, Left),
    \+ wins(Left).

losing(Limit, Heaps) :-
    findall(Heap, ( between(1, Limit, Heap), \+ wins(Heap) ), Heaps).

% holds: losing(9, [4, 8])
% holds: wins(3)
% fails: wins(4)
