% Option lists, such as [depth(3), verbose(true)].
%
% An option is written Name(Value). The older Name=Value is understood too, and
% is looked for when the list has no Name(Value). A dict may stand for the list.
:- module(option,
          [ dict_options/2, merge_options/3, meta_options/3, option/2, option/3,
            select_option/3, select_option/4
          ]).

:- meta_predicate meta_options(1, :, -).

%! option(?Option, +Options)
%  Option unifies with the first option of its name in Options. Fails if there
%  is none.
option(Option, Options) :-
    (   ( is_list(Options) ; is_dict(Options) )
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
    (   is_dict(Options)
    ->  get_dict(Name, Options, Value),
        Found =.. [Name, Value]
    ;   memberchk(Found, Options)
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
    (   is_dict(Options)
    ->  del_dict(Name, Options, Value, Rest),
        Found =.. [Name, Value]
    ;   selectchk(Found, Options, Rest)
    ->  true
    ;   Arity =:= 1,
        arg(1, Found, Value),
        selectchk(Name=Value, Options, Rest)
    ).

%! merge_options(+New, +Old, -Merged)
%  Merged has the options of New, and those of Old that New does not name, all
%  written Name(Value).
merge_options(New, Old, Merged) :-
    canonical_list_(New, Preferred),
    canonical_list_(Old, Defaults),
    (   Preferred == []
    ->  Merged = Defaults
    ;   Defaults == []
    ->  Merged = Preferred
    ;   exclude(named_in_(Preferred), Defaults, Kept),
        append(Preferred, Kept, All),
        sort(All, Merged)
    ).

canonical_list_(Options, List) :-
    (   is_dict(Options)
    ->  dict_options(Options, List)
    ;   must_be(list, Options),
        maplist(canonical_, Options, List)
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
    (   is_dict(List, Tag)
    ->  dict_options(List, Own),
        maplist(qualified_(IsMeta, Module), Own, Entries),
        dict_create(Qualified, Tag, Entries)
    ;   must_be(list, List),
        maplist(qualified_(IsMeta, Module), List, Qualified)
    ).

qualified_(IsMeta, Module, Option, Qualified) :-
    (   Option = (Name=Value), call(IsMeta, Name)
    ->  strip_module(Module:Value, Home, Plain),
        Qualified = (Name=Home:Plain)
    ;   Option =.. [Name, Value], call(IsMeta, Name)
    ->  strip_module(Module:Value, Home, Plain),
        Qualified =.. [Name, Home:Plain]
    ;   Qualified = Option
    ).

%! dict_options(?Dict, ?Options)
%  Options has an option Key(Value) for each entry of Dict. Of several options with one name, the
%  first counts.
dict_options(Dict, Options) :-
    (   nonvar(Dict)
    ->  dict_pairs(Dict, _, Pairs),
        maplist(pair_option_, Pairs, Options)
    ;   canonical_list_(Options, List),
        maplist(pair_option_, All, List),
        sort(1, @<, All, Pairs),
        dict_pairs(Dict, _, Pairs)
    ).

pair_option_(Name-Value, Option) :- Option =.. [Name, Value].
