% The parts of dates.
:- module(date, [date/1, date_time_value/3, day_of_the_week/2, day_of_the_year/2]).

%! date(-Date)
%  Date is today, as date(Year, Month, Day).
date(Date) :-
    get_time(Now),
    stamp_date_time(Now, Full, local),
    date_time_value(date, Full, Date).

%! date_time_value(?Key, +Date, -Value)
%  A date/9 has this year, month, day, hour, minute, second, utc_offset, time_zone, daylight_saving, date or time.
date_time_value(year, date(Year, _, _, _, _, _, _, _, _), Year).
date_time_value(month, date(_, Month, _, _, _, _, _, _, _), Month).
date_time_value(day, date(_, _, Day, _, _, _, _, _, _), Day).
date_time_value(hour, date(_, _, _, Hour, _, _, _, _, _), Hour).
date_time_value(minute, date(_, _, _, _, Minute, _, _, _, _), Minute).
date_time_value(second, date(_, _, _, _, _, Second, _, _, _), Second).
date_time_value(utc_offset, date(_, _, _, _, _, _, Offset, _, _), Offset).
date_time_value(time_zone, date(_, _, _, _, _, _, _, Zone, _), Zone) :- Zone \== (-).
date_time_value(daylight_saving, date(_, _, _, _, _, _, _, _, Summer), Summer) :- Summer \== (-).
date_time_value(date, date(Year, Month, Day, _, _, _, _, _, _), date(Year, Month, Day)).
date_time_value(time, date(_, _, _, Hour, Minute, Second, _, _, _), time(Hour, Minute, Second)).

%! day_of_the_week(+Date, -Day)
%  date(Year, Month, Day) falls on this day, from 1 for Monday to 7 for Sunday.
day_of_the_week(Date, Day) :- field_('%u', Date, Day).

%! day_of_the_year(+Date, -Day)
%  date(Year, Month, Day) is this day of its year, counting from 1.
day_of_the_year(Date, Day) :- field_('%j', Date, Day).

field_(Format, Date, Number) :-
    % The calendar repeats after 400 years, and a time stamp covers only the years from -9999 to 9999.
    (   nonvar(Date), Date = date(Year, Month, Day), integer(Year), abs(Year) > 9000
    ->  Like is 2000 + Year mod 400,
        Near = date(Like, Month, Day)
    ;   Near = Date
    ),
    format_time(codes(Digits), Format, Near),
    number_codes(Number, Digits).
