% The files, clock and commands of programs that were written for SICStus Prolog.
:- module(sicstus_system,
          [datime/1, datime/2, environ/2, file_exists/1, now/1, pid/1, system/1, system/2, tmpnam/1]).

%! environ(+Name, -Value)
%  The environment variable Name has this Value.
environ(Name, Value) :- getenv(Name, Value).

%! file_exists(+Path)
%  Path is a file.
file_exists(Path) :- exists_file(Path).

%! now(-Seconds)
%  So many whole Seconds have passed since the start of 1970.
now(Seconds) :- get_time(Time), Seconds is floor(Time).

%! datime(-Date)
%! datime(?Seconds, ?Date)
%  Date is datime(Year, Month, Day, Hour, Minute, Second) in local time, now or at a time such as now/1 gives.
datime(Date) :- now(Seconds), datime(Seconds, Date).
datime(Seconds, datime(Year, Month, Day, Hour, Minute, Second)) :-
    (   nonvar(Seconds)
    ->  stamp_date_time(Seconds, date(Year, Month, Day, Hour, Minute, Exact, _, _, _), local),
        Second is floor(Exact)
    ;   date_time_stamp(date(Year, Month, Day, Hour, Minute, Second, _, _, _), Time),
        Seconds is round(Time)
    ).

%! pid(-Id)
%  Id is the number of this process.
pid(Id) :- current_prolog_flag(pid, Id).

%! system(+Command)
%! system(+Command, -Status)
%  The same as shell/1,2.
system(Command) :- shell(Command).
system(Command, Status) :- shell(Command, Status).

%! tmpnam(-Path)
%  Path is an unused name for a temporary file.
tmpnam(Path) :- tmp_file(sicstus, Path).
