% The entry point of a script, and its command line.
:- module(main,
          [ argv_options/3, argv_options/4, argv_usage/1, cli_debug_opt_help/2, cli_debug_opt_meta/2,
            cli_debug_opt_type/3, cli_enable_development_system/0, cli_parse_debug_options/2, main/0
          ]).

:- module_transparent main/0.
:- meta_predicate
    argv_options(:, -, -),
    argv_options(:, -, -, +),
    argv_usage(:).

%! main
%  Calls the program's main/1 with the arguments of the command line, as atoms.
%  A script starts it with `:- initialization(main, main).`
main :-
    current_prolog_flag(argv, Arguments),
    context_module(Caller),
    (   ( Module = Caller ; true ), current_predicate(Module:main/1)
    ->  call(Module:main, Arguments)
    ;   existence_error(procedure, main/0)      % Most likely the program lacks its own main/0.
    ).

%! argv_options(:Arguments, -Positional, -Options)
%! argv_options(:Arguments, -Positional, -Options, +Settings)
%  Options has name(Value) for each --name=Value of Arguments, name(true) for
%  --name and name(false) for --no-name. A program that defines opt_type(Flag,
%  Name, Type) gets just those flags, short ones too, with values of that type.
%  With the setting on_error(error), a bad flag is an error and does not halt. With
%  options_after_arguments(false), the first argument that is no flag ends the flags.
argv_options(Arguments, Positional, Options) :- argv_options(Arguments, Positional, Options, []).

argv_options(Qualified, Positional, Options, Given) :-
    strip_module(Qualified, Module, Arguments),
    '$check_options'(Given, argv_option,
                     [on_error(any), options_after_arguments(bool), unknown_option([error])], Settings),
    option(options_after_arguments(AllowLateFlags), Settings, true),
    option(on_error(Action), Settings, halt(1)),
    ( ( Action == error ; subsumes_term(halt(_), Action) ) -> true ; domain_error(on_error, Action) ),
    (   \+ current_predicate(Module:opt_type/3)
    ->  untyped_(Arguments, AllowLateFlags, Positional, Options)
    ;   asks_for_help_(Arguments, Module)
    ->  argv_usage(Module:debug),
        halt(0)
    ;   Action = halt(Status)
    ->  catch(typed_(Arguments, Module, AllowLateFlags, Positional, Options),
              error(opt_error(Fault), _),
              ( report_error_(Fault), halt(Status) ))
    ;   typed_(Arguments, Module, AllowLateFlags, Positional, Options)
    ).

% Parses the arguments of a program that defines no opt_type/3. Any long flag is accepted, and a
% short one counts as positional.
untyped_([], _, [], []).
untyped_([Argument|Arguments], AllowLateFlags, Positional, Options) :-
    (   Argument == (--)
    ->  Positional = Arguments,
        Options = []
    ;   long_(Argument, Flag, Given)
    ->  (   Given = [Text]
        ->  Name = Flag,
            ( atom_number(Text, Number) -> Value = Number ; Value = Text )
        ;   atom_concat('--no-', _, Argument)
        ->  atom_concat(no_, Name, Flag),
            Value = false
        ;   Name = Flag,
            Value = true
        ),
        Option =.. [Name, Value],
        Options = [Option|More],
        untyped_(Arguments, AllowLateFlags, Positional, More)
    ;   AllowLateFlags == false
    ->  Positional = [Argument|Arguments],
        Options = []
    ;   Positional = [Argument|More],
        untyped_(Arguments, AllowLateFlags, More, Options)
    ).

% Argument is a long flag, whose name is Flag with _ for each -. Given is [Text] for --flag=Text,
% and [] for --flag.
long_(Argument, Flag, Given) :-
    atom_concat(--, Body, Argument),
    (   sub_atom(Body, Before, _, After, =)
    ->  sub_atom(Body, 0, Before, _, Spelled),
        sub_atom(Body, _, After, 0, Text),
        Given = [Text]
    ;   Spelled = Body,
        Given = []
    ),
    atomic_list_concat(Words, -, Spelled),
    atomic_list_concat(Words, '_', Flag).

% The only argument is a help flag, and the program has no option of that name.
asks_for_help_([Argument], Module) :-
    memberchk(Argument-Flag, ['-h'-h, '-?'-(?), '--help'-help]),
    \+ Module:opt_type(Flag, _, _).

% Parses the arguments by the opt_type/3 of Module.
typed_([], _, _, [], []).
typed_([Argument|Arguments0], Module, AllowLateFlags, Positional, Options) :-
    (   Argument == (--)
    ->  Positional = Arguments0,
        Options = []
    ;   long_(Argument, Flag, Given)
    ->  long_option_(Module, Flag, Given, Option, Arguments0, Arguments),
        Options = [Option|More],
        typed_(Arguments, Module, AllowLateFlags, Positional, More)
    ;   atom_chars(Argument, [-, Flag|Flags])
    ->  short_options_([Flag|Flags], Module, Options, More, Arguments0, Arguments),
        typed_(Arguments, Module, AllowLateFlags, Positional, More)
    ;   AllowLateFlags == false
    ->  Positional = [Argument|Arguments0],
        Options = []
    ;   Positional = [Argument|More],
        typed_(Arguments0, Module, AllowLateFlags, More, Options)
    ).

% This nonterminal and the next two run over the remaining arguments, since a flag may take the next
% one as its value. --no-flag and --noflag negate a switch.
long_option_(Module, Flag, Given, Option) -->
    (   { Module:opt_type(Flag, Name, Type) }
    ->  value_(Type, Flag, Given, Value)
    ;   { Given == [],
          ( atom_concat(no_, Denied, Flag) ; atom_concat(no, Denied, Flag) ),
          Module:opt_type(Denied, Name, Type),
          switch_(Type, On)
        }
    ->  { On == true -> Value = false ; Value = true }
    ;   { option_error_(unknown_option(Module:Flag)) }
    ),
    { Option =.. [Name, Value] }.

% In a cluster of short flags such as -vn3, the first flag that takes a value takes the remaining
% characters.
short_options_([], _, Options, Options) --> [].
short_options_([Flag|Flags], Module, [Option|Options0], Options) -->
    { Module:opt_type(Flag, Name, Type) -> true ; option_error_(unknown_option(Module:Flag)) },
    {   ( switch_(Type, _) ; Flags == [] )
    ->  Given = [], Others = Flags
    ;   atom_chars(Text, Flags), Given = [Text], Others = []
    },
    value_(Type, Flag, Given, Value),
    { Option =.. [Name, Value] },
    short_options_(Others, Module, Options0, Options).

value_(Type, Flag, Given, Value) -->
    (   { Given == [], switch_(Type, On) }
    ->  { Value = On }
    ;   ( { Given = [Text] } ; [Text] )
    ->  { convert_(Type, Text, Value) -> true ; option_error_(value_type(Flag, Type, Text)) }
    ;   { option_error_(missing_value(Flag, Type)) }
    ).

% switch_(Type, On): a flag of this type needs no value, and alone it means On.
switch_(boolean, true).
switch_(boolean(On), On).

convert_('|'(Type1, Type2), Text, Value) :-
    ( convert_(Type1, Text, Value) ; convert_(Type2, Text, Value) ).
convert_(boolean, Text, Value) :-
    downcase_atom(Text, Word),
    memberchk(Word-Value, [true-true, on-true, yes-true, '1'-true,
                           false-false, off-false, no-false, '0'-false]).
convert_(boolean(_), Text, Value) :- convert_(boolean, Text, Value).
convert_(number, Text, N) :- atom_number(Text, N).
convert_(integer, Text, N) :- atom_number(Text, N), integer(N).
convert_(nonneg, Text, N) :- convert_(integer, Text, N), N >= 0.
convert_(natural, Text, N) :- convert_(integer, Text, N), N >= 1.
convert_(float, Text, X) :- atom_number(Text, N), X is float(N).
convert_(between(Low, High), Text, N) :- atom_number(Text, N), is_of_type(between(Low, High), N).
convert_(atom, Text, Text).
convert_(oneof(Choices), Text, Text) :- memberchk(Text, Choices).
convert_(string, Text, String) :- atom_string(Text, String).
convert_(file, Text, Text).
convert_(file(Access), Text, Text) :- ( Text == (-) -> true ; access_file(Text, Access) ).
convert_(directory, Text, Text).
convert_(directory(Access), Text, Text) :- exists_directory(Text), access_file(Text, Access).
convert_(term, Text, Term) :- term_to_atom(Term, Text).

option_error_(Fault) :- throw(error(opt_error(Fault), _)).

report_error_(unknown_option(_:Flag)) :- report_error_("there is no option ~w; try --help", Flag, []).
report_error_(missing_value(Flag, Type)) :- report_error_("~w needs a value of type ~w", Flag, [Type]).
report_error_(value_type(Flag, Type, Text)) :-
    report_error_("~w needs a value of type ~w, but has ~w", Flag, [Type, Text]).

report_error_(Format, Flag, Arguments) :-
    spelling_(Flag, Spelled),
    format(user_error, Format, [Spelled|Arguments]),
    nl(user_error).

% Spelled is Flag as the user types it: -v for v, and --dry-run for dry_run.
spelling_(Flag, Spelled) :-
    (   atom_length(Flag, 1)
    ->  atom_concat(-, Flag, Spelled)
    ;   atomic_list_concat(Words, '_', Flag),
        atomic_list_concat([-|Words], -, Spelled)
    ).

%! argv_usage(:Level)
%  Writes the flags of opt_type/3 to standard error, each with its text from
%  opt_help(Name, Text). Level makes no difference.
argv_usage(Qualified) :-
    strip_module(Qualified, Module, _),
    forall(help_(Module, help(header), Header), format(user_error, "~w~n", [Header])),
    ( help_(Module, help(usage), Usage) -> true ; Usage = " [options]" ),
    format(user_error, "Arguments:~w~n~nOptions:~n", [Usage]),
    forall(distinct(Name, Module:opt_type(_, Name, Type)), describe_(Module, Name, Type)),
    forall(help_(Module, help(footer), Footer), format(user_error, "~n~w~n", [Footer])).

describe_(Module, Name, Type) :-
    findall(Spelled, ( Module:opt_type(Flag, Name, _), spelling_(Flag, Spelled) ), Spellings),
    atomic_list_concat(Spellings, ', ', Flags),
    (   switch_(Type, _) -> Value = ''
    ;   current_predicate(Module:opt_meta/2), Module:opt_meta(Name, Meta) -> atom_concat(' ', Meta, Value)
    ;   format(atom(Value), " <~w>", [Type])
    ),
    ( help_(Module, Name, Text) -> true ; Text = '' ),
    format(user_error, "  ~w~w ~t~32|~w~n", [Flags, Value, Text]).

help_(Module, Topic, Text) :-
    current_predicate(Module:opt_help/2),
    Module:opt_help(Topic, Text).

%! cli_debug_opt_type(?Flag, ?Name, ?Type)
%! cli_debug_opt_help(?Name, ?Text)
%! cli_debug_opt_meta(?Name, ?Placeholder)
%  The clauses that a program may add to opt_type/3, opt_help/2 and opt_meta/2 for the flags of
%  cli_parse_debug_options/2.
cli_debug_opt_type(debug, debug, string).
cli_debug_opt_type(spy, spy, string).
cli_debug_opt_type(gspy, gspy, string).
cli_debug_opt_type(interactive, interactive, boolean).

cli_debug_opt_help(debug, "Turn on the messages of debug/3 for a topic").
cli_debug_opt_help(spy, "Put a spy point on a predicate").
cli_debug_opt_help(gspy, "Has no effect, since there is no graphical debugger").
cli_debug_opt_help(interactive, "Has no effect, since a script does not enter the top level").

cli_debug_opt_meta(debug, 'TOPICS').
cli_debug_opt_meta(spy, 'PREDICATES').
cli_debug_opt_meta(gspy, 'PREDICATES').

%! cli_parse_debug_options(+Options, -Others)
%  Calls debug/1 for each debug(Text) of Options, and spy/1 for each spy(Text). Others are the options that
%  are not about debugging.
cli_parse_debug_options(Options, Others) :-
    forall(member(debug(Text), Options), ( term_string(Topic, Text), debug(Topic) )),
    forall(member(spy(Text), Options), ( term_string(Predicate, Text), spy(Predicate) )),
    exclude(is_debug_option_, Options, Others).

is_debug_option_(Option) :- memberchk(Option, [debug(_), spy(_), gspy(_), interactive(true)]).

%! cli_enable_development_system
%  Does nothing, because a script has no top level to enter.
cli_enable_development_system.
