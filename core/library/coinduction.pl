% Coinductive predicates: a call succeeds if it unifies with a call that it descends from.
:- module(coinduction, [op(1150, fx, coinductive), (coinductive)/1]).

% Its clauses belong to the file with the declaration, so they go when that is loaded again.
:- multifile declared_/3.
:- multifile system:term_expansion/2.

%! coinductive(+Indicators)
%  As a directive before their clauses, makes the predicates Name/Arity coinductive.
coinductive(Indicators) :- throw(error(context_error(nodirective, coinductive(Indicators)), _)).

system:term_expansion(Term, Expanded) :- coinduction:expanded_(Term, Expanded).

expanded_(Term, Expanded) :-
    nonvar(Term),
    prolog_load_context(module, Module),
    (   Term = (:- coinductive(Indicators))
    ->  phrase(wrappers_(Indicators, Module), Expanded)
    ;   ( Term = (Head :- Body) -> true ; Head-Body = Term-true ),
        callable(Head),
        declared_(Head, Module, Inner)
    ->  Expanded = (Inner :- Body)
    ).

wrappers_(Indicators, Module) -->
    { must_be(nonvar, Indicators) },
    (   { Indicators == [] }
    ->  []
    ;   { Indicators = (First, Rest) ; Indicators = [First|Rest] }
    ->  wrappers_(First, Module),
        wrappers_(Rest, Module)
    ;   { pi_head(Indicators, Head),
          Head =.. [Name|Arguments],
          atom_concat(Name, ' coinductive', InnerName),
          Inner =.. [InnerName|Arguments]
        },
        [coinduction:declared_(Head, Module, Inner), (Head :- coinduction:solve_(Module:Inner))]
    ).

solve_(Goal) :-
    ( nb_current('coinductive ancestors', Ancestors) -> true ; Ancestors = [] ),
    (   member(Goal, Ancestors)
    ;   b_setval('coinductive ancestors', [Goal|Ancestors]),
        call(Goal),
        b_setval('coinductive ancestors', Ancestors)
    ).
