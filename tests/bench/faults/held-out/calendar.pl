leap(Year) :- Year mod 400 =:= 0.
leap(Year) :-
    Year mod 4 =:= 0,
    Year mod 100 =\= 0.

days_in(Year, 2, Days) :-
    !,
    ( leap(Year) -> Days = 29 ; Days = 28 ).
days_in(_, Month, Days) :-
    ( memberchk(Month, [4, 6, 9, 11]) -> Days = 30 ; Days = 31 ).

day_of_year(_, 1, Day, Day).
day_of_year(Year, Month, Day, Count) :-
    Month > 1,
    Previous is Month - 1,
    days_in(Year, Previous, Days),
    day_of_year(Year, Previous, Day, Before),
    Count is Before + Days.

% holds: day_of_year(2024, 5, 3, 124)
% holds: day_of_year(1900, 3, 1, 60)
% holds: day_of_year(2000, 3, 1, 61)
