% Finding and counting the subterms of a term.
:- module(occurs,
          [ contains_term/2, contains_var/2, free_of_term/2, free_of_var/2,
            occurrences_of_term/3, occurrences_of_var/3, sub_term/2,
            sub_term_shared_variables/3, sub_var/2
          ]).

%! sub_term(?Part, +Term)
%  Part is Term or a subterm of it. Backtracking gives them from the outside in
%  and from left to right.
sub_term(Term, Term).
sub_term(Part, Term) :-
    compound(Term),
    arg(_, Term, Argument),
    sub_term(Part, Argument).

%! contains_term(?Part, +Term)
%  Part unifies with a subterm of Term. Only the first is taken.
contains_term(Part, Term) :- sub_term(Part, Term), !.

%! contains_var(@Part, @Term)
%! sub_var(@Part, @Term)
%  A subterm of Term is identical to Part.
contains_var(Part, Term) :- sub_term(Other, Term), Other == Part, !.
sub_var(Part, Term) :- contains_var(Part, Term).

%! free_of_term(@Part, @Term)
%  No subterm of Term unifies with Part.
free_of_term(Part, Term) :- \+ contains_term(Part, Term).

%! free_of_var(@Part, @Term)
%  No subterm of Term is identical to Part.
free_of_var(Part, Term) :- \+ contains_var(Part, Term).

%! occurrences_of_term(@Part, @Term, ?Count)
%  Count subterms of Term unify with Part.
occurrences_of_term(Part, Term, Count) :- aggregate_all(count, sub_term(Part, Term), Count).

%! occurrences_of_var(@Part, @Term, ?Count)
%  Count subterms of Term are identical to Part.
occurrences_of_var(Part, Term, Count) :-
    aggregate_all(count, ( sub_term(Other, Term), Other == Part ), Count).

%! sub_term_shared_variables(+Part, +Term, -Variables)
%  Variables are those of Part, a subterm of Term, that also occur elsewhere in Term.
sub_term_shared_variables(Part, Term, Variables) :-
    term_variables(Part, Own),
    include(occurs_outside_(Part, Term), Own, Shared),
    sort(Shared, Variables).

occurs_outside_(Part, Term, Variable) :-
    occurrences_of_var(Variable, Part, Inside),
    occurrences_of_var(Variable, Term, All),
    All > Inside.
