% Dates in a zone that is not UTC. The zone is given by its rule, which needs no database.
:- include(show).
:- setenv('TZ', 'EST5EDT,M3.2.0,M11.1.0').

case(parse_time('2020-02-03T04:05:06', _)).
case(parse_time('2020-07-03 04:05', _)).
case(parse_time('2020-02-03', _)).
case(parse_time('2020-W06-1', _)).
case(parse_time('2020-034', _)).
case(parse_time('2020-02-03T04:05:06-05:30', _)).
case(parse_time('2020-02-03T23:59:60Z', _)).
case(parse_time('2020-02-03T04:05:06[Europe/Paris]', _)).
case(parse_time('Fri, 08 Dec 2006 15:29:44', _, _)).
case(stamp_date_time(1593749106.25, _, local)).
case(date_time_stamp(date(2020, 2, 3), _)).
case(date_time_stamp(date(2020, _, _, _, _, _, _, _, _), _)).
case(date_time_stamp(date(2020, 7, 3, 4, 5, 6, _, _, _), _)).
case(date_time_stamp(date(2020, 3, 8, 2, 30, 0, _, _, _), _)).
case(format_time(atom(_), '%F %T %z %Z', 1593749106)).
case(format_time(atom(_), '%T %z %Z', date(2020, 7, 3, 4, 5, 6, -3600, 'CET', false))).
case(format_time(atom(_), '%S.%3f', 1593749106.123)).
