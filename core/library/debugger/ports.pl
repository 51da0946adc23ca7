% The console tracer's talk with the user at a port.

% Then is the goal with which the run goes on. An exception may bring several stops.
'$at_port'(Then) :-
    (   '$record_stop'([])
    ->  once(show_port(0, Next)),
        ( Next == true -> '$at_port'(Then) ; Then = Next )
    ;   Then = true
    ).

% Shows the stop that lies Back before the newest.
show_port(Back, Then) :-
    '$recorded_port'(Back, Port),
    Port = port(Name, IsLeashed, Mark, [Depth-Goal|_], Names),
    goal_options(Names, Options),
    format(user_error, "~N~w ~w: (~d) ~W", [Mark, Name, Depth, Goal, Options]),
    (   Back > 0
    ->  format(user_error, "   [~d back]", [Back]),
        ask(Back, Port, Then)
    ;   IsLeashed == true
    ->  ask(Back, Port, Then)
    ;   nl(user_error),
        obey(creep, Back, Port, Then)
    ).

goal_options(Names, [variable_names(Names)|Options]) :-
    current_prolog_flag(debugger_write_options, Options).

ask(Back, Port, Then) :-
    format(user_error, " ? ", []),
    flush_output(user_error),
    '$read_key'(Key),
    ( key(Key, Action, _) -> true ; Action = unknown ),
    format(user_error, "~w~n", [Action]),
    obey(Action, Back, Port, Then).

key(c, creep, "go to the next port; Enter and Space do so too").
key(s, skip, "go to the exit or the failure of this goal").
key(u, up, "go to the exit or the failure of its caller").
key(l, leap, "go to the next spy point").
key(b, back, "show the stop before this one, without running anything").
key(r, retry, "run this goal again from its call").
key(f, fail, "make this goal fail").
key(g, goals, "list this goal and its callers").
key(n, nodebug, "switch the tracer off, and go on").
key(a, abort, "give up the query").
key(h, help, "list the keys").
key(?, help, "").

obey(abort, _, _, abort) :- notrace.
obey(nodebug, _, _, true) :- nodebug.
obey(leap, _, _, true) :- notrace.
obey(back, Back, _, Then) :-
    Earlier is Back + 1,
    (   '$recorded_port'(Earlier, _)
    ->  show_port(Earlier, Then)
    ;   say_and_ask("This is the start of the record.", Back, Then)
    ).
obey(creep, Back, _, Then) :- go(creep, 0, Back, Then).
obey(skip, Back, port(Name, _, _, [Depth-_|_], _), Then) :-
    ( memberchk(Name, ['Call', 'Redo', 'Unify']) -> go(skip, Depth, Back, Then) ; go(creep, 0, Back, Then) ).
obey(up, Back, port(_, _, _, [Depth-_|_], _), Then) :-
    Caller is Depth - 1,
    go(skip, Caller, Back, Then).
obey(Action, Back, port(Name, _, _, _, _), Then) :-
    memberchk(Action-Restarts, [retry-true, fail-false]),
    (   Back > 0
    ->  say_and_ask("This port has passed. Creep forward to the present first.", Back, Then)
    ;   Name == 'Fail'
    ->  ( Action == retry -> '$restart_failed_frame' ; true ),
        go(creep, 0, Back, Then)
    ;   '$can_abandon'
    ->  go(creep, 0, Back, _),
        Then = ( '$abandon_frame'(Restarts), fail )
    ;   say_and_ask("The goal has been left already.", Back, Then)
    ).
obey(goals, Back, port(_, _, _, Goals, Names), Then) :-
    goal_options(Names, Options),
    forall(member(Depth-Goal, Goals), format(user_error, "     [~d] ~W~n", [Depth, Goal, Options])),
    last(Goals, Outermost-_),
    ( Outermost > 1 -> format(user_error, "     and ~D more~n", [Outermost - 1]) ; true ),
    show_port(Back, Then).
obey(help, Back, _, Then) :-
    forall(( key(Key, Action, Text), Text \== "" ), format(user_error, "  ~w  ~w~t~14|~w~n", [Key, Action, Text])),
    show_port(Back, Then).
obey(unknown, Back, _, Then) :- say_and_ask("That key means nothing here; h lists the keys.", Back, Then).

say_and_ask(Text, Back, Then) :-
    format(user_error, "% ~w~n", [Text]),
    show_port(Back, Then).

% Goes forward through the record as far as it reaches, and from there on by running the program.
go(Pace, Depth, Back, Then) :-
    (   Back =:= 0
    ->  trace,
        '$set_pace'(Pace, Depth),
        Then = true
    ;   Later is Back - 1,
        '$recorded_port'(Later, port(_, _, _, [Own-_|_], _)),
        ( ( Pace == creep ; Own =< Depth ) -> show_port(Later, Then) ; go(Pace, Depth, Later, Then) )
    ).
