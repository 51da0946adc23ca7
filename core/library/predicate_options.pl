% Declaring which options a predicate takes, and asking about that.
:- module(predicate_options,
          [ assert_predicate_options/4, check_predicate_option/3, current_option_arg/2,
            current_predicate_option/3, current_predicate_options/3, predicate_options/3
          ]).

:- meta_predicate
    assert_predicate_options(:, +, +, ?), check_predicate_option(:, +, +), current_option_arg(:, ?),
    current_predicate_option(:, ?, ?), current_predicate_options(:, ?, ?), predicate_options(:, +, +).

% declared_(Name/Arity, Module, Position, Declaration) holds each option, and each pass_to/2.
:- dynamic declared_/4.

%! predicate_options(:Indicator, +Position, +Declarations)
%  Declares that an argument is a list of options. A declaration is Name(Type), or pass_to(Indicator, Position) for
%  the options of another predicate.
predicate_options(Indicator, Position, Declarations) :-
    assert_predicate_options(Indicator, Position, Declarations, _).

%! assert_predicate_options(:Indicator, +Position, +Declarations, -IsNew)
%  Like predicate_options/3. IsNew is true if any of the declarations had not been made, and else false.
assert_predicate_options(Qualified, Position, Declarations, IsNew) :-
    indicated_(Qualified, Module, Indicator),
    must_be(ground, Indicator),
    must_be(positive_integer, Position),
    must_be(list(compound), Declarations),
    exclude(declared_(Indicator, Module, Position), Declarations, New),
    forall(member(Each, New), assertz(declared_(Indicator, Module, Position, Each))),
    ( New == [] -> IsNew = false ; IsNew = true ).

%! current_option_arg(:Indicator, ?Position)
%  The argument at Position is declared to be a list of options.
current_option_arg(Qualified, Position) :-
    home_(Qualified, Module, Indicator),
    distinct(Indicator-Position, declared_(Indicator, Module, Position, _)).

%! current_predicate_options(:Indicator, ?Position, -Declarations)
%  Declarations has a Name(Type) for each option of the argument, including those that are passed on.
current_predicate_options(Qualified, Position, Declarations) :-
    current_option_arg(Qualified, Position),
    findall(Each, option_(Qualified, Position, [], Each), All),
    sort(All, Declarations).

%! current_predicate_option(:Indicator, ?Position, ?Option)
%  The argument takes Option. A value must have the declared type, as soon as it is known.
current_predicate_option(Qualified, Position, Option) :-
    option_(Qualified, Position, [], Declaration),
    typed_values_(Declaration, Option, Pairs),
    maplist(fits_when_known_, Pairs).

fits_when_known_(Type-Value) :- when(ground(Value), is_of_type(Type, Value)).

%! check_predicate_option(:Indicator, +Position, +Option)
%  It is an error unless the argument takes Option, with a value of the declared type.
check_predicate_option(Qualified, Position, Option) :-
    must_be(compound, Option),
    (   option_(Qualified, Position, [], Declaration),
        typed_values_(Declaration, Option, Pairs)
    ->  forall(( member(Type-Value, Pairs), nonvar(Value) ), must_be(Type, Value))
    ;   existence_error(option, Option)
    ).

typed_values_(Declaration, Option, Pairs) :-
    Declaration =.. [Name|Types],
    same_length(Types, Values),
    Option =.. [Name|Values],
    pairs_keys_values(Pairs, Types, Values).

% Passed holds the arguments that have passed their options on to this one, which ends a cycle.
option_(Qualified, Position, Passed, Declaration) :-
    home_(Qualified, Module, Indicator),
    declared_(Indicator, Module, Position, Own),
    \+ memberchk(Module:Indicator-Position, Passed),
    (   Own = pass_to(Other, OtherPosition)
    ->  option_(Module:Other, OtherPosition, [Module:Indicator-Position|Passed], Declaration)
    ;   Own =.. [Name|Modes],
        maplist(without_mode_, Modes, Types),
        Declaration =.. [Name|Types]
    ).

without_mode_(Given, Type) :- ( ( Given = +Own ; Given = -Own ) -> Type = Own ; Type = Given ).

home_(Qualified, Home, Indicator) :-
    indicated_(Qualified, Module, Indicator),
    (   ground(Indicator), \+ declared_(Indicator, Module, _, _)
    ->  pi_head(Indicator, Head),
        predicate_property(Module:Head, implementation_module(Home))
    ;   Home = Module
    ).

indicated_(Qualified, Module, Name/Arity) :-
    strip_module(Qualified, Module, Given),
    (   Given = Name/Arity -> true
    ;   Given = Name//Shown -> Arity is Shown + 2
    ;   type_error(predicate_indicator, Given)
    ).
