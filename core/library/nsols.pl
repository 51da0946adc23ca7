% Solutions a few at a time.
:- module(nsols, [findnsols/4, findnsols/5]).

:- meta_predicate findnsols(+, ?, 0, -), findnsols(+, ?, 0, -, ?).

%! findnsols(+Count, ?Template, :Goal, -List)
%! findnsols(+Count, ?Template, :Goal, -List, ?Tail)
%  Like findall, with at most Count solutions. Backtracking gives the next Count solutions.
findnsols(Count, Template, Goal, List) :- findnsols(Count, Template, Goal, List, []).
findnsols(Count, Template, Goal, List, Tail) :-
    must_be(nonneg, Count),
    (   Count =:= 0
    ->  List = Tail
    ;   copy_term(Template-Goal, Copy-Own),
        '$open_scope'(solutions, Scope),
        chunk_(Count, Copy, Own, chunk(0, []), Reversed),
        '$close_scope'(Scope),
        reverse(Reversed, Found),
        append(Found, Tail, List)
    ).

chunk_(Count, Template, Goal, Chunk, Found) :-
    '$mark_uses'(Uses),
    '$choice_level'(Before),
    call(Goal),
    '$choice_level'(After),
    Chunk = chunk(Size0, Earlier),
    Size is Size0 + 1,
    duplicate_term(Template, Copy),
    (   Size < Count
    ->  nb_setarg(1, Chunk, Size),
        nb_linkarg(2, Chunk, [Copy|Earlier]),
        '$keep_uses'(Uses),
        fail
    ;   nb_setarg(1, Chunk, 0),
        nb_setarg(2, Chunk, []),
        Found = [Copy|Earlier]
    ),
    ( Before == After -> ! ; true ).
chunk_(_, _, _, chunk(_, Found), Found).
