% Declaring and copying whole predicates while a program runs.
:- module(predicates, [compile_predicates/1, copy_predicate_clauses/2, (dynamic)/2]).

:- meta_predicate compile_predicates(:), copy_predicate_clauses(:, :), dynamic(:, +).

%! dynamic(:Indicators, +Options)
%  Like dynamic/1 for a list, with the options multifile(true), discontiguous(true) and incremental(true).
dynamic(Qualified, Options) :-
    strip_module(Qualified, _, Indicators),
    must_be(list, Indicators),
    must_be(list, Options),
    maplist(check_dynamic_option_, Options),
    (   option(incremental(true), Options)
    ->  dynamic(Qualified as incremental)
    ;   dynamic(Qualified)
    ),
    ( option(multifile(true), Options) -> multifile(Qualified) ; true ),
    ( option(discontiguous(true), Options) -> discontiguous(Qualified) ; true ).

% The other options change nothing, as there is one thread and no saved state.
check_dynamic_option_(Option) :-
    must_be(ground, Option),
    (   Option =.. [Name, Value], memberchk(Name, [multifile, discontiguous, volatile, incremental])
    ->  must_be(boolean, Value)
    ;   memberchk(Option, [thread(local), thread(shared), abstract(0)])
    ->  true
    ;   domain_error(dynamic_option, Option)
    ).

%! compile_predicates(:Indicators)
%  Makes the dynamic predicates of a list static, so that their clauses no longer change.
compile_predicates(Qualified) :-
    strip_module(Qualified, Module, Indicators),
    must_be(list, Indicators),
    forall(member(Indicator, Indicators), '$make_static'(Module:Indicator)).

%! copy_predicate_clauses(:Source, :Target)
%  Adds the clauses of the predicate Source to the dynamic or new predicate Target. Both are Name/Arity.
copy_predicate_clauses(Source, Target) :-
    head_(Source, From, Old, Arguments),
    head_(Target, Into, New, NewArguments),
    ( Arguments = NewArguments -> true ; domain_error(same_arity, Source-Target) ),
    '$make_dynamic'(Into:New),
    ( predicate_property(From:Old, imported_from(Home)) -> true ; Home = From ),
    forall(clause(Home:Old, Body), assertz(Home:(Into:New :- Body))).

head_(Qualified, Module, Head, Arguments) :-
    strip_module(Qualified, Outer, Indicator),
    must_be(ground, Indicator),
    (   Indicator = Named/Arity -> true
    ;   Indicator = Named//Visible -> Arity is Visible + 2
    ;   type_error(predicate_indicator, Indicator)
    ),
    strip_module(Outer:Named, Module, Name),
    functor(Head, Name, Arity),
    Head =.. [_|Arguments].
