% Names from Quintus Prolog that older programs use.
:- module(quintus,
          [ abs/2, acos/2, asin/2, atan/2, atan2/3, atom_char/2, ceiling/2, compile/1, cos/2,
            floor/2, genarg/3, log/2, log10/2, midstring/3, midstring/4, midstring/5,
            midstring/6, mode/1, no_style_check/1, on_exception/3, pow/3, prolog_flag/2,
            raise_exception/1, round/2, sign/2, simple/1, sin/2, skip_line/0, skip_line/1,
            sqrt/2, stream_position/3, tan/2, unix/1
          ]).

:- meta_predicate
    compile(:),
    on_exception(?, 0, 0).

%! abs(+X, -Y)
%! acos(+X, -Y)
%! asin(+X, -Y)
%! atan(+X, -Y)
%! ceiling(+X, -Y)
%! cos(+X, -Y)
%! floor(+X, -Y)
%! log(+X, -Y)
%! log10(+X, -Y)
%! round(+X, -Y)
%! sign(+X, -Y)
%! sin(+X, -Y)
%! sqrt(+X, -Y)
%! tan(+X, -Y)
%  Y is the value at X of the arithmetic function of the same name.
abs(X, Y) :- Y is abs(X).
acos(X, Y) :- Y is acos(X).
asin(X, Y) :- Y is asin(X).
atan(X, Y) :- Y is atan(X).
ceiling(X, Y) :- Y is ceiling(X).
cos(X, Y) :- Y is cos(X).
floor(X, Y) :- Y is floor(X).
log(X, Y) :- Y is log(X).
log10(X, Y) :- Y is log10(X).
round(X, Y) :- Y is round(X).
sign(X, Y) :- Y is sign(X).
sin(X, Y) :- Y is sin(X).
sqrt(X, Y) :- Y is sqrt(X).
tan(X, Y) :- Y is tan(X).

%! atan2(+Y, +X, -Angle)
%  Angle is atan2(Y, X).
atan2(Y, X, Angle) :- Angle is atan2(Y, X).

%! pow(+Base, +Exponent, -Power)
%  Power is Base ** Exponent.
pow(Base, Exponent, Power) :- Power is Base ** Exponent.

%! atom_char(?Char, ?Code)
%  An old name for char_code/2.
atom_char(Char, Code) :- char_code(Char, Code).

%! genarg(?N, +Term, ?Argument)
%  An old name for arg/3.
genarg(N, Term, Argument) :- arg(N, Term, Argument).

%! simple(@Term)
%  Term is a variable or is atomic.
simple(Term) :- \+ compound(Term).

%! compile(:Files)
%  An old name for consult/1.
compile(Files) :- consult(Files).

%! mode(+Declarations)
%  Accepts mode declarations such as append(+, +, -), which change nothing.
mode(_).

%! no_style_check(+Check)
%  An old way to write style_check(-Check), where Check is single_var, discontiguous, multiple or all.
no_style_check(Check) :-
    (   Check == single_var -> style_check(-singleton)
    ;   Check == all -> style_check([-singleton, -discontiguous])
    ;   Check == multiple -> true      % a predicate in two files, which only multifile/1 excuses
    ;   style_check(-Check)
    ).

%! prolog_flag(?Flag, ?Value)
%  An old name for current_prolog_flag/2.
prolog_flag(Flag, Value) :- current_prolog_flag(Flag, Value).

%! on_exception(?Catcher, :Goal, :Recovery)
%  An old name for catch/3, with the first two arguments the other way round.
on_exception(Catcher, Goal, Recovery) :- catch(Goal, Catcher, Recovery).

%! raise_exception(+Ball)
%  An old name for throw/1.
raise_exception(Ball) :- throw(Ball).

%! skip_line
%! skip_line(+Stream)
%  Reads past the end of the line.
skip_line :- current_input(Stream), skip_line(Stream).
skip_line(Stream) :- read_line_to_string(Stream, _).

%! midstring(?Whole, ?Middle, ?Outside)
%! midstring(?Whole, ?Middle, ?Outside, ?Before)
%! midstring(?Whole, ?Middle, ?Outside, ?Before, ?Length)
%! midstring(?Whole, ?Middle, ?Outside, ?Before, ?Length, ?After)
%  Like sub_atom/5, and Outside is the atom Whole without Middle. Either Whole, or Middle and Outside, must be known.
midstring(Whole, Middle, Outside) :- midstring(Whole, Middle, Outside, _, _, _).
midstring(Whole, Middle, Outside, Before) :- midstring(Whole, Middle, Outside, Before, _, _).
midstring(Whole, Middle, Outside, Before, Length) :- midstring(Whole, Middle, Outside, Before, Length, _).
midstring(Whole, Middle, Outside, Before, Length, After) :-
    (   var(Whole)
    ->  atom_concat(Front, Back, Outside),
        atomic_list_concat([Front, Middle, Back], Whole),
        maplist(atom_length, [Front, Middle, Back], [Before, Length, After])
    ;   sub_atom(Whole, Before, Length, After, Middle),
        sub_atom(Whole, 0, Before, _, Front),
        sub_atom(Whole, _, After, 0, Back),
        atom_concat(Front, Back, Outside)
    ).

%! stream_position(+Stream, -Old, ?New)
%  Old is the position of Stream, which then moves to New.
stream_position(Stream, Old, New) :-
    stream_property(Stream, position(Old)),
    ( Old == New -> true ; set_stream_position(Stream, New) ).

%! unix(+Action)
%  Action is system(Command), shell(Command), access(File, 0), cd(Folder), args(List) or argv(List).
unix(Action) :-
    must_be(nonvar, Action),
    (   ( Action = system(Command) ; Action = shell(Command) )
    ->  shell(Command)
    ;   Action = access(File, 0)
    ->  access_file(File, read)
    ;   Action = cd(Folder)
    ->  working_directory(_, Folder)
    ;   Action = args(Arguments)
    ->  current_prolog_flag(argv, Arguments)
    ;   Action = argv(Arguments)
    ->  current_prolog_flag(argv, Atoms),
        maplist([Atom, Value]>>( atom_number(Atom, Value) -> true ; Value = Atom ), Atoms, Arguments)
    ;   domain_error(unix_action, Action)
    ).
