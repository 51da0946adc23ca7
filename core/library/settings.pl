% Named and typed settings of a module, which can be changed, saved and loaded.
:- module(settings,
          [ convert_setting_text/3, current_setting/1, list_settings/0, list_settings/1,
            load_settings/1, load_settings/2, restore_setting/1, save_settings/0, save_settings/1,
            set_setting/2, set_setting_default/2, setting/2, setting/4, setting_property/2
          ]).

:- meta_predicate
    current_setting(:),
    restore_setting(:),
    set_setting(:, +),
    set_setting_default(:, +),
    setting(:, ?),
    setting(:, +, +, +),
    setting_property(:, ?).

:- multifile convert_text/3.
:- dynamic declared_/6, default_/3, value_/3, file_/1, unsaved_/0.

%! setting(:Name, +Type, +Default, +Comment)
%  As a directive, declares a setting with a type of must_be/2. Default may use env(Variable),
%  env(Variable, Fallback) and setting(Other), in arithmetic for numbers or joined by + for atoms.
setting(Qualified, Type, Default, Comment) :-
    strip_module(Qualified, Module, Name),
    (   source_location(File, Line)
    ->  true
    ;   throw(error(context_error(nodirective, setting(Module:Name, Type, Default, Comment)), _))
    ),
    must_be(atom, Name),
    ( is_expression_(Default) -> true ; evaluated_(Default, Module, Type, _) ),
    retractall(declared_(Name, Module, _, _, _, File:_)),     % The file is being loaded again.
    (   declared_(Name, Module, FormerType, FormerDefault, _, _)
    ->  ( FormerType-FormerDefault =@= Type-Default -> true ; permission_error(redefine, setting, Module:Name) )
    ;   text_to_string(Comment, String),
        atom_string(Atom, String),
        assertz(declared_(Name, Module, Type, Default, Atom, File:Line))
    ).

is_expression_(Default) :-
    sub_term(Part, Default),
    compound(Part),
    ( Part = env(_) ; Part = env(_, _) ; Part = setting(_) ),
    !.

%! setting(:Name, ?Value)
%  The setting Name has Value.
setting(Qualified, Value) :-
    name_(Qualified, Module, Name),
    (   ground(Module:Name)
    ->  type_(Module, Name, _)
    ;   declared_(Name, Module, _, _, _, _)
    ),
    ( value_(Name, Module, Own) -> true ; default_value_(Module, Name, Own) ),
    Value = Own.

% Unlike strip_module/3, this lets the module be unbound.
name_(Outer:Inner, Module, Name) :-
    (   nonvar(Inner), Inner = _:_
    ->  name_(Inner, Module, Name)
    ;   Module = Outer,
        Name = Inner
    ).

type_(Module, Name, Type) :-
    must_be(atom, Name),
    ( declared_(Name, Module, Type, _, _, _) -> true ; existence_error(setting, Module:Name) ).

default_value_(Module, Name, Value) :-
    once(declared_(Name, Module, Type, Declared, _, _)),
    ( default_(Name, Module, Default) -> true ; Default = Declared ),
    evaluated_(Default, Module, Type, Value).

evaluated_(Default, Module, Type, Value) :-
    (   \+ compound(Default)
    ->  Plain = Default
    ;   Default = env(Variable)
    ->  ( getenv(Variable, Text) -> convert_setting_text(Type, Text, Plain) ; existence_error(environment_variable, Variable) )
    ;   Default = env(Variable, Fallback)
    ->  ( getenv(Variable, Text) -> convert_setting_text(Type, Text, Plain) ; evaluated_(Fallback, Module, Type, Plain) )
    ;   Default = setting(Other)
    ->  setting(Module:Other, Plain)
    ;   is_numeric_(Type)
    ->  mapargs(operand_(Module, number), Default, Expression),
        Plain is Expression
    ;   Type == atom, Default = _+_
    ->  mapargs(operand_(Module, atom), Default, Front+Back),
        atom_concat(Front, Back, Plain)
    ;   Plain = Default
    ),
    ( Type == float, integer(Plain) -> Value is float(Plain) ; Value = Plain ),
    must_be(Type, Value).

operand_(Module, Type, Operand, Value) :-
    (   \+ compound(Operand)
    ->  Value = Operand
    ;   Operand = setting(Other)
    ->  setting(Module:Other, Value)
    ;   evaluated_(Operand, Module, Type, Value)
    ).

is_numeric_(Type) :- memberchk(Type, [integer, nonneg, positive_integer, float, number, between(_, _)]).

%! convert_setting_text(+Type, +Text, -Value)
%  Value is the value of Type that Text spells.
convert_setting_text(Type, Text, Value) :-
    (   convert_text(Type, Text, Converted)
    ->  true
    ;   Type == atom
    ->  atom_string(Converted, Text)
    ;   Type == string
    ->  atom_string(Text, Converted)
    ;   term_to_atom(Term, Text),
        ( is_numeric_(Type) -> evaluated_(Term, user, Type, Converted) ; Converted = Term )
    ),
    must_be(Type, Converted),
    Value = Converted.

%! set_setting(:Name, +Value)
%  Gives the setting Value. A change is broadcast as settings(changed(Module:Name, Old, New)).
set_setting(Qualified, Value) :-
    strip_module(Qualified, Module, Name),
    type_(Module, Name, Type),
    must_be(Type, Value),
    setting(Module:Name, Old),
    (   Old =@= Value
    ->  true
    ;   retractall(value_(Name, Module, _)),
        assertz(value_(Name, Module, Value)),
        changed_(Module:Name, Old, Value)
    ).

changed_(Setting, Old, New) :-
    ( unsaved_ -> true ; assertz(unsaved_) ),
    broadcast(settings(changed(Setting, Old, New))).

%! restore_setting(:Name)
%  Gives the setting its default again.
restore_setting(Qualified) :-
    strip_module(Qualified, Module, Name),
    setting(Module:Name, Old),
    retractall(value_(Name, Module, _)),
    setting(Module:Name, New),
    ( Old =@= New -> true ; changed_(Module:Name, Old, New) ).

%! set_setting_default(:Name, +Default)
%  Replaces the default of the setting, which need not be declared yet.
set_setting_default(Qualified, Default) :-
    strip_module(Qualified, Module, Name),
    must_be(atom, Name),
    forall(declared_(Name, Module, Type, _, _, _), evaluated_(Default, Module, Type, _)),
    retractall(default_(Name, Module, _)),
    assertz(default_(Name, Module, Default)).

%! current_setting(:Name)
%  The setting Name has been declared.
current_setting(Qualified) :-
    name_(Qualified, Module, Name),
    declared_(Name, Module, _, _, _, _).

%! setting_property(:Name, ?Property)
%  Property is comment(Atom), type(Type), default(Value) or source(File:Line) of the setting.
setting_property(Qualified, Property) :-
    name_(Qualified, Module, Name),
    (   ground(Module:Name), nonvar(Property)
    ->  once(property_(Module, Name, Property))
    ;   property_(Module, Name, Property)
    ).

property_(Module, Name, Property) :-
    declared_(Name, Module, Type, _, Comment, Source),
    (   member(Property, [comment(Comment), type(Type)])
    ;   Property = default(Value), default_value_(Module, Name, Default), Value = Default
    ;   Property = source(Source)
    ).

is_modified_(Module, Name, Value) :-
    value_(Name, Module, Value),
    \+ ( default_value_(Module, Name, Default), Default =@= Value ).

%! load_settings(+File)
%! load_settings(+File, +Options)
%  Sets the values that save_settings/1 has written, if File exists, and makes it the file of
%  save_settings/0. With undefined(load), a value may come before the declaration of its setting.
load_settings(File) :- load_settings(File, []).

load_settings(File, Options) :-
    option(undefined(Undefined), Options, error),
    must_be(oneof([error, load]), Undefined),
    absolute_file_name(File, Path),
    retractall(file_(_)),
    assertz(file_(Path)),
    (   exists_file(Path)
    ->  read_file_to_terms(Path, Terms, [encoding(utf8)]),
        forall(member(Term, Terms),
               catch(load_term_(Term, Undefined), error(Formal, Context), print_message(error, error(Formal, Context))))
    ;   true
    ).

load_term_(Term, Undefined) :-
    (   Term \= setting(_:_, _)
    ->  type_error(setting, Term)
    ;   Term = setting(Module:Name, Value), Undefined == load, \+ current_setting(Module:Name)
    ->  retractall(value_(Name, Module, _)),
        assertz(value_(Name, Module, Value))
    ;   Term = setting(Setting, Value),
        set_setting(Setting, Value)
    ).

%! save_settings
%  Saves the settings to the file of load_settings/1, if one has changed.
save_settings :-
    (   \+ unsaved_
    ->  true
    ;   file_(File)
    ->  save_settings(File)
    ;   throw(error(context_error(settings, no_default_file), _))
    ).

%! save_settings(+File)
%  Writes the settings that differ from their defaults to File.
save_settings(File) :-
    absolute_file_name(File, Path),
    with_output_to(string(Text), forall(is_modified_(Module, Name, Value), write_setting_(Module, Name, Value))),
    setup_call_cleanup(open(Path, write, Out, [encoding(utf8)]),
                       format(Out, "% Saved settings~n~s", [Text]),
                       close(Out)),
    retractall(unsaved_).

write_setting_(Module, Name, Value) :-
    nl,
    forall(( declared_(Name, Module, _, _, Comment, _), split_string(Comment, "\n", "", Lines), member(Line, Lines) ),
           format("% ~s~n", [Line])),
    format("setting(~k, ~k).~n", [Module:Name, Value]).

%! list_settings
%! list_settings(?Module)
%  Writes a table of the settings, or of those of Module.
list_settings :- list_settings(_).

list_settings(Module) :-
    format("~`=t~72|~nName~26|Value (*=modified) Comment~n~`=t~72|~n"),
    forall(( declared_(Name, Module, _, _, Comment, _), setting(Module:Name, Value) ),
           ( ( is_modified_(Module, Name, _) -> Mark = (*) ; Mark = '' ),
             format("~w:~w ~26|~q~w ~41|~w~n", [Module, Name, Value, Mark, Comment]) )).
