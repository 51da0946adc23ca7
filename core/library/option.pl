% Option lists, such as [depth(3), verbose(true)].
%
% An option is written Name(Value). The older Name=Value is understood too, and
% is looked for when the list has no Name(Value).
:- module(option,
          [ merge_options/3, meta_options/3, option/2, option/3, select_option/3,
            select_option/4
          ]).

:- meta_predicate meta_options(1, :, -).

%! option(?Option, +Options)
%  Option unifies with the first option of its name in Options. Fails if there
%  is none.
option(Option, Options) :-
    (   is_list(Options)
    ->  lookup_(Option, Options, Found),
        Option = Found
    ;   must_be(list, Options)
    ).

%! option(?Option, +Options, +Default)
%  As option/2, but the value is Default if Options has no option of that name.
option(Option, Options, Default) :-
    (   lookup_(Option, Options, Found)
    ->  Option = Found
    ;   arg(1, Option, Default)
    ).

lookup_(Option, Options, Found) :-
    functor(Option, Name, Arity),
    functor(Found, Name, Arity),
    (   memberchk(Found, Options)
    ->  true
    ;   Arity =:= 1,
        arg(1, Found, Value),
        memberchk(Name=Value, Options)
    ).

%! select_option(?Option, +Options, -Rest)
%  As option/2, and Rest is Options without the option that was found.
select_option(Option, Options, Rest) :-
    take_(Option, Options, Found, Others),
    Option = Found,
    Rest = Others.

%! select_option(?Option, +Options, -Rest, +Default)
%  As option/3, and Rest is Options without the option that was found, if any.
select_option(Option, Options, Rest, Default) :-
    (   take_(Option, Options, Found, Others)
    ->  Option = Found,
        Rest = Others
    ;   arg(1, Option, Default),
        Rest = Options
    ).

take_(Option, Options, Found, Rest) :-
    functor(Option, Name, Arity),
    functor(Found, Name, Arity),
    (   selectchk(Found, Options, Rest)
    ->  true
    ;   Arity =:= 1,
        arg(1, Found, Value),
        selectchk(Name=Value, Options, Rest)
    ).

%! merge_options(+New, +Old, -Merged)
%  Merged has the options of New, and those of Old that New does not name, all
%  written Name(Value).
merge_options(New, Old, Merged) :-
    must_be(list, New),
    must_be(list, Old),
    maplist(canonical_, New, Preferred),
    maplist(canonical_, Old, Defaults),
    (   Preferred == []
    ->  Merged = Defaults
    ;   Defaults == []
    ->  Merged = Preferred
    ;   exclude(named_in_(Preferred), Defaults, Kept),
        append(Preferred, Kept, All),
        sort(All, Merged)
    ).

canonical_(Option, Canonical) :-
    must_be(nonvar, Option),
    (   Option = (Name=Value)
    ->  Canonical =.. [Name, Value]
    ;   Canonical = Option
    ).

named_in_(Options, Option) :- lookup_(Option, Options, _).

%! meta_options(:IsMeta, :Options, -Qualified)
%  Qualified is Options with the caller's module put before the value of each
%  option for which call(IsMeta, Name) succeeds.
meta_options(IsMeta, Options, Qualified) :-
    strip_module(Options, Module, List),
    must_be(list, List),
    maplist(qualified_(IsMeta, Module), List, Qualified).

qualified_(IsMeta, Module, Option, Qualified) :-
    (   Option = (Name=Value), call(IsMeta, Name)
    ->  strip_module(Module:Value, Home, Plain),
        Qualified = (Name=Home:Plain)
    ;   Option =.. [Name, Value], call(IsMeta, Name)
    ->  strip_module(Module:Value, Home, Plain),
        Qualified =.. [Name, Home:Plain]
    ;   Qualified = Option
    ).
