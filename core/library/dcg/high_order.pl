% Nonterminals that repeat, separate and enclose other nonterminals.
:- module(dcg_high_order,
          [ foreach//2, foreach//3, optional//2, sequence//2, sequence//3,
            sequence//5
          ]).

:- meta_predicate
    foreach(0, //, ?, ?),
    foreach(0, //, //, ?, ?),
    optional(//, //, ?, ?),
    sequence(3, ?, ?, ?),
    sequence(3, //, ?, ?, ?),
    sequence(//, 3, //, //, ?, ?, ?).

%! sequence(:Element, ?List)//
%  One call(Element, X) for each X of List. It reads the longest sequence
%  first, and shorter ones on backtracking.
sequence(Element, List) --> repeated_(List, Element).

repeated_([X|Xs], Element) --> call(Element, X), repeated_(Xs, Element).
repeated_([], _) --> [].

%! sequence(:Element, :Separator, ?List)//
%  One call(Element, X) for each X of List, with Separator between them. Once a
%  separator is read, another element must follow.
sequence(Element, Separator, List, S0, S) :-
    (   List = [X|Xs],
        call(Element, X, S0, S1)
    *-> (   separator_(Xs, Separator, S1, S2)
        ->  !,
            separated_(Xs, Element, Separator, S2, S)
        ;   Xs = [],
            S = S1
        )
    ;   List = [],
        S = S0
    ).

separated_([X|Xs], Element, Separator) -->
    call(Element, X),
    (   separator_(Xs, Separator)
    ->  !,
        separated_(Xs, Element, Separator)
    ;   { Xs = [] }
    ).

separator_([_|_], Separator, S0, S) :- phrase(Separator, S0, S).

%! sequence(:Open, :Element, :Separator, :Close, ?List)//
%  As sequence//3 between Open and Close. It gives the first match only.
sequence(Open, Element, Separator, Close, List, S0, S) :-
    phrase(Open, S0, S1),
    sequence(Element, Separator, List, S1, S2),
    phrase(Close, S2, S3),
    !,
    S = S3.

%! optional(:Match, :Default)//
%  The first match of Match if there is one, and else Default, as in
%  optional(integer(N), {N = 0}).
optional(Match, Default, S0, S) :-
    (   phrase(Match, S0, S1)
    ->  S = S1
    ;   phrase(Default, S0, S)
    ).

%! foreach(:Generator, :Element)//
%! foreach(:Generator, :Element, :Separator)//
%  Element once for each solution of Generator, with Separator between them.
foreach(Generator, Element, S0, S) :-
    foreach(Generator, Element, [], S0, S).
foreach(Generator, Element, Separator, S0, S) :-
    term_variables(Generator, Varying),
    term_variables(Varying-Element, Variables),
    append(Varying, Fixed, Variables),
    findall(Varying, Generator, Solutions),
    sequence(instance_(Varying, Fixed, Element), Separator, Solutions, S0, S).

instance_(Varying, Fixed, Element, Solution, S0, S) :-
    copy_term_nat(Varying-Fixed-Element, Solution-Fixed-Instance),
    phrase(Instance, S0, S).
