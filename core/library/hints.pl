% Declarations and tuning hints that other Prologs need, and that Resolvent accepts for portability.
:- module(hints,
          [ '$clausable'/1, '$current_source_module'/1, '$current_typein_module'/1, '$hide'/1,
            '$set_source_module'/1, doc_collect/1, garbage_collect_atoms/0, license/1, license/2,
            garbage_collect_clauses/0, license/3, noprofile/1, (public)/1, trim_heap/0,
            redefine_system_predicate/1, require/1, set_prolog_stack/2, trim_stacks/0,
            (volatile)/1
          ]).

:- meta_predicate public(:), volatile(:).

%! public(:Indicators)
%! volatile(:Indicators)
%  Gives predicates this property, which has no other effect: clauses can always be inspected, and no state is saved.
public(Indicators) :- '$mark_predicates'(Indicators, public).
volatile(Indicators) :- '$mark_predicates'(Indicators, volatile).

%! require(+Indicators)
%  Does nothing, because libraries load on first use.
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
%! license(+License, +Component, +Properties)
%  Does nothing. No list of licences is kept.
license(_).
license(_, _).
license(_, _, _).

%! $clausable(+Indicators)
%! $hide(+Indicators)
%! noprofile(+Indicators)
%! doc_collect(+Switch)
%  Does nothing. There is no console debugger, profiler or store of comments to instruct.
'$clausable'(_).
'$hide'(_).
noprofile(_).
doc_collect(_).

%! $current_source_module(-Module)
%! $set_source_module(+Module)
%  Clauses are read into Module, whose operators and flags read/1 and op/3 work on.
'$current_source_module'(Module) :- '$set_source_module'(Module, _).
'$set_source_module'(Module) :- must_be(atom, Module), '$set_source_module'(_, Module).

%! $current_typein_module(-Module)
%  Module is user, into which a file without a module is loaded.
'$current_typein_module'(user).

%! garbage_collect_atoms
%! trim_stacks
%  The same as garbage_collect/0.
garbage_collect_atoms :- garbage_collect.
trim_stacks :- garbage_collect.

%! garbage_collect_clauses
%! trim_heap
%  The same as garbage_collect/0.
garbage_collect_clauses :- garbage_collect.
trim_heap :- garbage_collect.
