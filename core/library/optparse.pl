% Parsing a command line by a list of option specifications.
%
% A specification is a list of opt(Key), shortflags(Letters), longflags(Names), type(Type),
% default(Value), meta(Name) and help(Text). Only opt(Key) is required.
:- module(optparse, [opt_arguments/3, opt_help/2, opt_parse/4, opt_parse/5]).

% A program adds a type with a clause for optparse:parse_type(Type, Codes, Value).
:- multifile parse_type/3.

%! opt_arguments(+Specs, -Options, -Positional)
%  Like opt_parse/4, for the arguments that the program was started with.
opt_arguments(Specs, Options, Positional) :-
    current_prolog_flag(argv, Arguments),
    opt_parse(Specs, Arguments, Options, Positional).

%! opt_parse(+Specs, +Arguments, -Options, -Positional)
%! opt_parse(+Specs, +Arguments, -Options, -Positional, +ParseOptions)
%  Options has Key(Value) for each specification, and Positional the other arguments. ParseOptions are
%  output_functor(Name), duplicated_flags(keeplast, keepfirst or keepall) and allow_empty_flag_spec(Bool).
opt_parse(Specs, Arguments, Options, Positional) :-
    opt_parse(Specs, Arguments, Options, Positional, []).

opt_parse(Given, Arguments, Options, Positional, ParseOptions) :-
    must_be(list(atom), Arguments),
    option(duplicated_flags(Keep), ParseOptions, keeplast),
    must_be(oneof([keepfirst, keeplast, keepall]), Keep),
    option(output_functor(Functor), ParseOptions, 'OPTION'),
    specs_(Given, ParseOptions, Specs),
    arguments_(Arguments, Specs, Found, Others),
    kept_(Keep, Found, Kept),
    convlist(default_(Kept), Specs, Defaults),
    append(Defaults, Kept, Pairs),
    maplist(option_term_(Functor), Pairs, Options),
    Positional = Others.

default_(Found, spec(Key, _, _, _, Default, _, _), Key-Default) :- \+ memberchk(Key-_, Found).

option_term_(Functor, Key-Value, Option) :-
    ( Functor == 'OPTION' -> Option =.. [Key, Value] ; Option =.. [Functor, Key, Value] ).

kept_(keepall, Pairs, Pairs).
kept_(keepfirst, Pairs, Kept) :- reverse(Pairs, Reversed), last_of_each_(Reversed, Last), reverse(Last, Kept).
kept_(keeplast, Pairs, Kept) :- last_of_each_(Pairs, Kept).

last_of_each_([], []).
last_of_each_([Key-Value|Pairs], Kept) :-
    ( memberchk(Key-_, Pairs) -> Kept = More ; Kept = [Key-Value|More] ),
    last_of_each_(Pairs, More).

% A checked specification is spec(Key, Short, Long, Type, Default, Meta, Help).
specs_(Given, ParseOptions, Specs) :-
    must_be(list, Given),
    maplist(spec_(ParseOptions), Given, Specs),
    findall(Key, member(spec(Key, _, _, _, _, _, _), Specs), Keys),
    unique_(Keys, 'ambiguous id'),
    forall(member(At, [2, 3]),
           ( findall(Flag, ( member(Spec, Specs), arg(At, Spec, Own), member(Flag, Own) ), Flags),
             unique_(Flags, 'ambiguous flag') )).

unique_(Names, Problem) :-
    (   append(_, [Name|Later], Names), memberchk(Name, Later)
    ->  refuse_(unique_atom, Name, Problem)
    ;   true
    ).

spec_(ParseOptions, Given, spec(Key, Short, Long, Type, Default, Meta, Help)) :-
    must_be(list(compound), Given),
    forall(( member(Item, Given), functor(Item, Name, _) ),
           (   memberchk(Name, [opt, shortflags, longflags, type, default, meta, help])
           ->  true
           ;   refuse_(opt_spec, Name, 'unknown opt spec')
           )),
    ( memberchk(opt(Key), Given) -> must_be(atom, Key) ; refuse_(unique_atom, Given, 'opt(id) missing') ),
    option(shortflags(Short), Given, []),
    option(longflags(Long), Given, []),
    maplist(must_be(list(atomic)), [Short, Long]),
    forall(( member(Flag, Short), \+ atom_length(Flag, 1) ),
           refuse_(short_flag, Flag, 'flag too long to be short')),
    (   Short-Long == []-[], option(allow_empty_flag_spec(false), ParseOptions)
    ->  refuse_(unique_atom, Key, 'no flag specified for this option')
    ;   true
    ),
    option(type(Type), Given, term),
    (   memberchk(default(Default), Given), Default \== '_'
    ->  ( memberchk(Type, [atom, boolean, float, integer]) -> must_be(Type, Default) ; true )
    ;   true
    ),
    option(meta(Meta), Given, ''),
    option(help(Help), Given, '').

refuse_(Domain, Culprit, Problem) :- throw(error(domain_error(Domain, Culprit), context(_, Problem))).

arguments_([], _, [], []).
arguments_([Argument|Arguments0], Specs, Found, Others) :-
    (   flag_(Argument, Kind, Flag, Attached)
    ->  flag_value_(Kind, Flag, Attached, Specs, Pair, Arguments0, Arguments),
        Found = [Pair|Pairs],
        arguments_(Arguments, Specs, Pairs, Others)
    ;   Others = [Argument|More],
        arguments_(Arguments0, Specs, Found, More)
    ).

% Attached has the value that is part of the argument, as in -d5 and --depth=5, or nothing.
flag_(Argument, Kind, Flag, Attached) :-
    (   atom_concat(--, Text, Argument)
    ->  Text \== '',
        Kind = long,
        (   sub_atom(Text, Before, 1, After, =)
        ->  sub_atom(Text, 0, Before, _, Flag),
            sub_atom(Text, _, After, 0, Value),
            Attached = [Value]
        ;   Flag = Text,
            Attached = []
        )
    ;   atom_chars(Argument, [-, Flag|Chars]),
        char_type(Flag, csymf),
        Kind = short,
        (   Chars = [=|_]
        ->  throw(error(syntax_error('disallowed: <shortflag>=<value>'), _))
        ;   Chars == []
        ->  Attached = []
        ;   atom_chars(Value, Chars),
            Attached = [Value]
        )
    ).

flag_value_(Kind, Flag, Attached, Specs, Key-Value, Arguments0, Arguments) :-
    (   spec_of_(Kind, Flag, Specs, Key, Type)
    ->  value_text_(Attached, Type, Text, Arguments0, Arguments),
        value_(Type, Flag, Text, Value)
    ;   Attached == [], atom_concat('no-', Negated, Flag), spec_of_(Kind, Negated, Specs, Key, boolean)
    ->  Value = false,
        Arguments = Arguments0
    ;   existence_error(commandline_option, Flag)
    ).

spec_of_(Kind, Flag, Specs, Key, Type) :-
    member(spec(Key, Short, Long, Type, _, _, _), Specs),
    ( Kind == short -> memberchk(Flag, Short) ; memberchk(Flag, Long) ).

value_text_([Text], _, Text) --> [].
value_text_([], Type, Text) -->
    (   [Text], { Type \== boolean ; memberchk(Text, [true, false]) }
    ->  []
    ;   { Type == boolean -> Text = true ; Text = '' }
    ).

value_(Type, Flag, Text, Value) :-
    atom_codes(Text, Codes),
    (   parse_type(Type, Codes, Value)
    ->  true
    ;   parsed_(Type, Text, Value)
    ->  true
    ;   format(atom(Problem), "flag ~q takes a value of type ~w, and not ~q", [Flag, Type, Text]),
        throw(error(type_error(flag_value, Type), context(_, Problem)))
    ).

parsed_(atom, Text, Text).
parsed_(boolean, Text, Text) :- memberchk(Text, [true, false]).
parsed_(float, Text, Value) :- atom_number(Text, Value), float(Value).
parsed_(integer, Text, Value) :- atom_number(Text, Value), integer(Value).
parsed_(term, Text, Value) :- term_to_atom(Value, Text).
