% What other systems need to be told, and this one does not.
:- module(hints,
          [ ($)/1, garbage_collect_atoms/0, license/1, license/2, (public)/1,
            redefine_system_predicate/1, require/1, set_prolog_stack/2, trim_stacks/0,
            (volatile)/1
          ]).

:- meta_predicate $(0).

%! $(:Goal)
%  Calls Goal. SWI-Prolog checks that it leaves no choice point, but that depends on indexing, and
%  ours differs.
$(Goal) :- call(Goal).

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
%  Does nothing. The stacks grow as they must, up to the limit on memory.
set_prolog_stack(_, _).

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
