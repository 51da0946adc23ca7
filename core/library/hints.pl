% Declarations and tuning hints that other Prologs need, and that Resolvent accepts for portability.
:- module(hints,
          [ garbage_collect_atoms/0, license/1, license/2, (public)/1,
            redefine_system_predicate/1, require/1, set_prolog_stack/2, trim_stacks/0,
            (volatile)/1
          ]).

%! public(+Indicators)
%! volatile(+Indicators)
%! require(+Indicators)
%  Does nothing. Clauses can always be inspected, no state is saved, and libraries load on first use.
public(_).
volatile(_).
require(_).

%! redefine_system_predicate(+Head)
%  Does nothing. A program may define any predicate but ISO's without asking.
redefine_system_predicate(_).

%! set_prolog_stack(+Stack, +Setting)
%  With limit(Bytes), sets the flag stack_limit. The stacks need no other tuning: they grow as they must.
set_prolog_stack(_, Setting) :-
    must_be(compound, Setting),
    (   Setting = limit(Expression)
    ->  Bytes is Expression,
        set_prolog_flag(stack_limit, Bytes)
    ;   memberchk(Setting, [min_free(_), low(_), factor(_), spare(_)])
    ->  true
    ;   domain_error(stack_setting, Setting)
    ).

%! license(+License)
%! license(+License, +Component)
%  Does nothing. No list of licences is kept.
license(_).
license(_, _).

%! garbage_collect_atoms
%! trim_stacks
%  The same as garbage_collect/0.
garbage_collect_atoms :- garbage_collect.
trim_stacks :- garbage_collect.
