% Stamps and dates, in zones that are given.
:- include(show).

case(stamp_date_time(0,_,'UTC')).
case(stamp_date_time(1.0e9,_,0)).
case(stamp_date_time(1000000000.5,_,-3600)).
case(stamp_date_time(0,_,_)).
case(date_time_stamp(date(2000,1,1,0,0,0,0,-,-),_)).
case(date_time_stamp(date(2000,14,35,25,0,0.5,3600,-,-),_)).
case(date_time_stamp(a,_)).
case(day_of_the_week(date(2024,2,29),_)).
case(date_time_value(_,date(2000,1,2,3,4,5.0,0,'UTC',-),_)).
case(date_time_value(_,date(2000,1,2),_)).
case(format_time(atom(_),'%F %T %z',date(2020,2,3,4,5,6.0,-3600,-,-))).
case(parse_time('2020-02-03T04:05:06Z',_)).
case(parse_time("2020-02-03T04:05:06.5+01:00",iso_8601,_)).
case((parse_time('Fri, 08 Dec 2006 15:29:44 GMT',_,_))).
case(parse_time(foo,_)).
