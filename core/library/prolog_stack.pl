% Backtraces: the calls that have not returned yet. A frame is frame(Level, Module:Name/Arity, Place).
:- module(prolog_stack,
          [ backtrace/1, get_prolog_backtrace/2, get_prolog_backtrace/3, print_prolog_backtrace/2,
            print_prolog_backtrace/3, prolog_stack_frame_property/2
          ]).

%! get_prolog_backtrace(+Depth, -Frames)
%! get_prolog_backtrace(+Depth, -Frames, +Options)
%  Frames are at most Depth of the active calls, innermost first. With frame(Frame) they start there, and with
%  guard(Name/Arity) they end at that predicate. A clause that has made its last call is missing.
get_prolog_backtrace(Depth, Frames) :- get_prolog_backtrace(Depth, Frames, []).
get_prolog_backtrace(Depth, Frames, Given) :-
    '$check_options'(Given, backtrace_option,
                     [frame(nonneg), guard(any), goal_depth(nonneg), goal_term_depth(nonneg), clause_references(bool)],
                     Options),
    option(frame(Start), Options, _),
    '$frames'(Start, Depth, All),
    (   option(guard(Guard), Options),
        strip_module(Guard, _, Indicator),
        append(Inner, [Last|_], All),
        Last = frame(_, _:Indicator, _)
    ->  append(Inner, [Last], Frames)
    ;   Frames = All
    ).

%! prolog_stack_frame_property(+Frame, ?Property)
%  A frame of a backtrace has this level(Level), predicate(Module:Name/Arity) or location(File:Line).
prolog_stack_frame_property(frame(Level, _, _), level(Level)).
prolog_stack_frame_property(frame(_, Indicator, _), predicate(Indicator)).
prolog_stack_frame_property(frame(_, _, File:Line), location(File:Line)).

%! print_prolog_backtrace(+Stream, +Frames)
%! print_prolog_backtrace(+Stream, +Frames, +Options)
%  Writes a line for each frame. The option show_files is full or basename.
print_prolog_backtrace(Stream, Frames) :- print_prolog_backtrace(Stream, Frames, []).
print_prolog_backtrace(Stream, Frames, Given) :-
    must_be(list, Frames),
    '$check_options'(Given, backtrace_option, [show_files([full, basename]), subgoal_positions(bool)], Options),
    option(show_files(Shown), Options, full),
    maplist(print_frame_(Stream, Shown), Frames).

print_frame_(Stream, Shown, frame(Level, Module:Indicator, Place)) :-
    ( Module == user -> Name = Indicator ; Name = Module:Indicator ),
    format(Stream, "~N~t[~D]~6| ~q", [Level, Name]),
    (   Place = Path:Line
    ->  ( Shown == basename -> file_base_name(Path, File) ; File = Path ),
        format(Stream, " at ~w:~d~n", [File, Line])
    ;   nl(Stream)
    ).

%! backtrace(+Depth)
%  Writes at most Depth of the active calls to user_error.
backtrace(Depth) :-
    get_prolog_backtrace(Depth, Frames),
    print_prolog_backtrace(user_error, Frames).
