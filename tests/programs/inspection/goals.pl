% The goals of active calls, and the backtrace of an error.
:- use_module(library(prolog_stack)).

within(_Label, Goal) :- call(Goal), true.

nearest(Goal) :- prolog_current_frame(Frame), prolog_frame_attribute(Frame, parent_goal, Goal).

labels(Labels) :- prolog_current_frame(Frame), labels(Frame, Labels).
labels(Frame, Labels) :-
    (   prolog_frame_attribute(Frame, parent_goal(Parent), within(Label, _))
    ->  Labels = [Label|Outer], labels(Parent, Outer)
    ;   Labels = []
    ).

own(f(_), Key, Shown) :-
    prolog_current_frame(Frame),
    prolog_frame_attribute(Frame, Key, Value),
    ( Value = own(First, _, _) -> Shown = own(First) ; Shown = Value ).

negated(_Label, Goal) :- \+ \+ Goal.

outer(X) :- middle(X), nl.
middle(X) :- inner(X), nl.
inner(length) :- same(1, Y), atom_length(f(Y), _), nl.
inner(thrown) :- same(1, _), throw(error(mine, _)), nl.
inner(other) :- throw(error(mine, my_context)).

names(Part, Name) :- ( Part == user:Name/1 -> true ; functor(Part, Name, 1) ).

same(X, X).

% SWI-Prolog's collector drops the arguments that a clause needs no more.
collect :- ( current_prolog_flag(resolvent, _) -> garbage_collect ; true ).

callers(Kind, Names) :-
    catch_with_backtrace(outer(Kind), Error, true),
    Error = error(_, context(prolog_stack(Frames), _)),
    findall(Name,
            ( member(Frame, Frames), member(Name, [inner, middle, outer]), arg(N, Frame, Part), N > 1, names(Part, Name) ),
            Names).

case(nearest, L, within(a, within(b, nearest(within(L, _))))).
case(further_out, yes, within(a, within(b, nearest(within(a, _))))).
case(none, yes, nearest(within(_, _))).
case(shares_variables, X, within(X, nearest(within(bound, _)))).
case(survives_collection, L, within(f("text", 1.5), ( collect, nearest(within(L, _)) ))).
case(in_negation, yes, negated(a, nearest(negated(a, _)))).
case(all_parents, Ls, within(a, within(b, labels(Ls)))).
case(goal, G, own(f(1), goal, G)).
case(argument, A, own(f(1), argument(1), A)).
case(from_a_builtin, Names, callers(length, Names)).
case(from_throw, Names, callers(thrown, Names)).
case(own_context, C, catch_with_backtrace(outer(other), error(_, C), true)).
case(other_ball, B, catch_with_backtrace(throw(ball), B, true)).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
