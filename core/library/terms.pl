% Comparing and rewriting whole terms.
:- module(terms,
          [ foldsubterms/4, foldsubterms/5, mapargs/3, mapsubterms/3, mapsubterms_var/3,
            same_functor/2, same_functor/3, same_functor/4, subsumes/2, subsumes_chk/2,
            term_factorized/3, term_subsumer/3, variant/2
          ]).

:- meta_predicate
    foldsubterms(3, +, +, -),
    foldsubterms(4, +, ?, +, -),
    mapargs(2, ?, ?),
    mapsubterms(2, ?, ?),
    mapsubterms_var(2, ?, ?).

%! variant(@Term1, @Term2)
%  An old name for =@=/2.
variant(Term1, Term2) :- Term1 =@= Term2.

%! subsumes_chk(@General, @Specific)
%  An old name for subsumes_term/2.
subsumes_chk(General, Specific) :- subsumes_term(General, Specific).

%! subsumes(?General, @Specific)
%  Unifies the terms if that binds nothing in Specific.
subsumes(General, Specific) :-
    subsumes_term(General, Specific),
    General = Specific.

%! same_functor(?Term1, ?Term2)
%! same_functor(?Term1, ?Term2, ?Arity)
%! same_functor(?Term1, ?Term2, ?Name, ?Arity)
%  Both terms have this Name and Arity.
same_functor(Term1, Term2) :- same_functor(Term1, Term2, _, _).
same_functor(Term1, Term2, Arity) :- same_functor(Term1, Term2, _, Arity).

same_functor(Term1, Term2, Name, Arity) :-
    (   var(Term1)
    ->  functor(Term2, Name, Arity),
        functor(Term1, Name, Arity)
    ;   functor(Term1, Name, Arity),
        functor(Term2, Name, Arity)
    ).

%! mapargs(:Goal, ?Term1, ?Term2)
%  The terms have one name, and call(Goal, A1, A2) holds for their arguments in turn.
mapargs(Goal, Term1, Term2) :-
    same_functor(Term1, Term2),
    Term1 =.. [_|Arguments1],
    Term2 =.. [_|Arguments2],
    maplist(Goal, Arguments1, Arguments2).

%! mapsubterms(:Rewrite, +Term0, -Term)
%  Term is Term0 with each outermost subterm for which call(Rewrite, Old, New)
%  holds replaced. Variables are left alone.
mapsubterms(Rewrite, Term0, Term) :- foldsubterms(stateless_(Rewrite), Term0, Term, [], _).

%! mapsubterms_var(:Rewrite, +Term0, -Term)
%  Like mapsubterms/3, but variables too are offered to Rewrite.
mapsubterms_var(Rewrite, Term0, Term) :- fold_(any, stateless_(Rewrite), Term0, Term, [], _).

stateless_(Rewrite, Old, New, State, State) :- call(Rewrite, Old, New).

%! foldsubterms(:Step, +Term, +State0, -State)
%  Runs call(Step, Subterm, Before, After) for each outermost subterm for which it holds.
foldsubterms(Step, Term, State0, State) :- foldsubterms(keeping_(Step), Term, _, State0, State).

keeping_(Step, Term, Term, State0, State) :- call(Step, Term, State0, State).

%! foldsubterms(:Step, +Term0, -Term, +State0, -State)
%  Like mapsubterms/3 with a state, by call(Step, Old, New, Before, After).
foldsubterms(Step, Term0, Term, State0, State) :- fold_(bound, Step, Term0, Term, State0, State).

fold_(Offered, Step, Term0, Term, State0, State) :-
    (   ( nonvar(Term0) ; Offered == any ),
        call(Step, Term0, New, State0, State1)
    ->  Term = New,
        State = State1
    ;   compound(Term0)
    ->  compound_name_arguments(Term0, Name, Arguments0),
        same_length(Arguments0, Arguments),
        compound_name_arguments(Term, Name, Arguments),
        foldl(fold_(Offered, Step), Arguments0, Arguments, State0, State)
    ;   Term = Term0,
        State = State0
    ).

%! term_subsumer(@Term1, @Term2, -General)
%  General is the most specific term of which both terms are instances.
term_subsumer(Term1, Term2, General) :-
    empty_assoc(None),
    generalise_(Term1, Term2, Found, None, _),
    General = Found.

% The same two subterms give the same variable wherever they clash.
generalise_(Term1, Term2, General, Clashes0, Clashes) :-
    (   Term1 == Term2
    ->  General = Term1,
        Clashes = Clashes0
    ;   compound(Term1), compound(Term2), same_functor(Term1, Term2)
    ->  Term1 =.. [Name|Arguments1],
        Term2 =.. [Name|Arguments2],
        foldl(generalise_, Arguments1, Arguments2, Arguments, Clashes0, Clashes),
        General =.. [Name|Arguments]
    ;   get_assoc(Term1-Term2, Clashes0, General)
    ->  Clashes = Clashes0
    ;   put_assoc(Term1-Term2, Clashes0, General, Clashes)
    ).

%! term_factorized(+Term, -Skeleton, -Bindings)
%  Skeleton is Term with a variable for each compound subterm that occurs more
%  than once, and Bindings has Variable = Subterm for each.
term_factorized(Term, Skeleton, Bindings) :-
    empty_assoc(None),
    count_(Term, None, Counts),
    assoc_to_list(Counts, Pairs),
    convlist(shared_, Pairs, Shared),
    ord_list_to_assoc(Shared, Variables),
    abbreviate_(Variables, Term, Skeleton),
    maplist(definition_(Variables), Shared, Bindings).

count_(Term, Counts0, Counts) :-
    (   \+ compound(Term)
    ->  Counts = Counts0
    ;   get_assoc(Term, Counts0, _)
    ->  put_assoc(Term, Counts0, many, Counts)
    ;   put_assoc(Term, Counts0, one, Counts1),
        compound_name_arguments(Term, _, Arguments),
        foldl(count_, Arguments, Counts1, Counts)
    ).

shared_(Term-many, Term-_).

abbreviate_(Variables, Term, Skeleton) :- mapsubterms(variable_for_(Variables), Term, Skeleton).

variable_for_(Variables, Term, Variable) :- get_assoc(Term, Variables, Variable).

definition_(Variables, Term-Variable, Variable = Skeleton) :-
    mapargs(abbreviate_(Variables), Term, Skeleton).
