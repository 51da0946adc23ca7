% Turning the '$VAR'(N) terms of numbervars/3 back into variables.
:- module(varnumbers,
          [max_var_number/3, numbervars/1, varnumbers/2, varnumbers/3, varnumbers_names/3]).

%! numbervars(+Term)
%  Binds the variables of Term to '$VAR'(0), '$VAR'(1) and so on, which print as A, B and so on.
numbervars(Term) :- numbervars(Term, 0, _).

%! varnumbers(+Term, -Copy)
%! varnumbers(+Term, +Start, -Copy)
%  Copy is Term with a fresh variable for each '$VAR'(N), from Start or 0 up.
varnumbers(Term, Copy) :- varnumbers(Term, 0, Copy).

varnumbers(Term, Start, Copy) :-
    must_be(integer, Start),
    replace_(numbered_from_(Start), Term, Copy, _).

numbered_from_(Start, N) :- integer(N), N >= Start.

%! varnumbers_names(+Term, -Copy, -Bindings)
%  Copy is Term with a fresh variable for each '$VAR'(Name). Bindings has Name = Variable for each.
varnumbers_names(Term, Copy, Bindings) :-
    replace_(atomic, Term, Copy, Variables),
    assoc_to_list(Variables, Pairs),
    maplist(binding_, Pairs, Bindings).

binding_(Name-Variable, Name = Variable).

replace_(Test, Term, Copy, Variables) :-
    must_be(acyclic, Term),
    empty_assoc(None),
    foldsubterms(variable_(Test), Term, Copy, None, Variables).

variable_(Test, '$VAR'(Name), Variable, Variables0, Variables) :-
    call(Test, Name),
    (   get_assoc(Name, Variables0, Known)
    ->  Variable = Known,
        Variables = Variables0
    ;   put_assoc(Name, Variables0, Variable, Variables)
    ).

%! max_var_number(+Term, +Start, -Max)
%  Max is the greatest of Start and each N for which '$VAR'(N) is in Term.
max_var_number(Term, Start, Max) :-
    must_be(acyclic, Term),
    foldsubterms(greater_, Term, Start, Max).

greater_('$VAR'(N), Max0, Max) :- integer(N), Max is max(Max0, N).
