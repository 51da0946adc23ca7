% Backtraces, choice points, and the limit on depth.
:- include('../builtins/show').

outer(Places) :- middle(Places), stay.
middle(Places) :- inner(Places), stay.
inner(Places) :-
    get_prolog_backtrace(10, Frames),
    findall(Name-Line,
            (   member(Frame, Frames),
                prolog_stack_frame_property(Frame, predicate(user:Name/1)), Name \== show,
                prolog_stack_frame_property(Frame, location(_:Line))
            ),
            Places).
stay.

caller(Indicator) :- callee(Indicator), stay.
callee(Indicator) :-
    prolog_current_frame(Frame),
    prolog_frame_attribute(Frame, parent, Parent),
    prolog_frame_attribute(Parent, predicate_indicator, Indicator),
    stay.

first(X) :- prolog_current_choice(Choice), member(X, [1, 2, 3]), X > 1, commit(Choice).
commit(Choice) :- prolog_cut_to(Choice).

after_member(Det) :- member(_, [1, 2]), deterministic(Det), stay.
after_branch(Det) :- ( true ; true ), deterministic(Det), stay.
after_catch(Det) :- catch(true, _, true), deterministic(Det), stay.
with_more_clauses(Det) :- deterministic(Det), stay.
with_more_clauses(other).
after_cut(Det) :- !, member(_, [1, 2]), deterministic(Det), stay.
after_cut(other).

nat(0).
nat(s(N)) :- nat(N).
same(X, Y) :- X = Y.
endless :- findall(x, endless, _), fail.
through(Goal) :- Goal.
:- dynamic grows/1.
grows(0).
grown(Before, After) :-
    findall(X-D, call_with_depth_limit(grows(X), 3, D), Before),
    assertz((grows(s(X)) :- grows(X), !)),
    findall(X-D, call_with_depth_limit(grows(X), 3, D), After).
nested(Inner) :- call_with_depth_limit(nat(s(0)), 5, Inner).

case(outer(_)).
case(caller(_)).
case(first(_)).
case(after_member(_)).
case(after_branch(_)).
case(after_catch(_)).
case(with_more_clauses(_)).
case(after_cut(_)).
case(grown(_, _)).
case(( call_with_depth_limit(nested(Inner), 50, Outer), integer(Outer) -> write(Inner), fail )).
case(call_with_depth_limit(Goal, Limit, _)) :-
    member(Goal-Limit,
           [ nat(_)-3, nat(a)-3, (nat(0), nat(0))-5, same(_, _)-1, append(_, _, _)-2, (\+ nat(s(a)))-5, call(nat(0))-5, maplist(nat, [0, s(0)])-9,
             through(nat(0))-5, once(nat(s(0)))-9, forall(nat(s(0)), true)-9, endless-20, area(square, _)-1 ]).

:- use_module(shapes).
