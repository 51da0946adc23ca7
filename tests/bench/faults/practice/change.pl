coin(10).
coin(5).
coin(2).

change(0, _, []).
change(Amount, Largest, [Coin|Coins]) :-
    Amount > 0,
    coin(Coin),
    Coin =< Largest,
    Rest is Amount - Coin,
    change(Rest, Coin, Coins).

ways(Amount, Count) :-
    findall(Coins, change(Amount, Amount, Coins), All),
    length(All, Count).

% holds: change(19, 10, [10, 5, 2, 2])
% holds: ways(10, 3)
% fails: change(7, 10, [2, 5])
