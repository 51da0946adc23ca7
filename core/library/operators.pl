% Operators that hold for a while.
:- module(operators, [pop_operators/0, pop_operators/1, push_op/3, push_operators/1, push_operators/2]).

:- meta_predicate push_op(+, +, :), push_operators(:), push_operators(:, -).
:- dynamic pushed/1.

%! push_operators(:Operators)
%! push_operators(:Operators, -Undo)
%  Declares a list of op(Priority, Type, Name), until pop_operators/0 or pop_operators(Undo).
push_operators(Operators) :-
    push_operators(Operators, Undo),
    asserta(pushed(Undo)).

push_operators(Qualified, Undo) :-
    strip_module(Qualified, Module, Operators),
    must_be(list, Operators),
    foldl(push(Module), Operators, [], Undo).

push(Module, op(Priority, Type, Names), Undo0, Undo) :-
    ( is_list(Names) -> List = Names ; List = [Names] ),
    foldl(push(Module, Priority, Type), List, Undo0, Undo).

push(Outer, Priority, Type, Qualified, Undo, [op(Old, OldType, Module:Name)|Undo]) :-
    strip_module(Outer:Qualified, Module, Name),
    (   current_op(Old, OldType, Module:Name), fixity(OldType, Fixity), fixity(Type, Fixity)
    ->  true
    ;   Old = 0, OldType = Type
    ),
    op(Priority, Type, Module:Name).

fixity(Type, Fixity) :-
    memberchk(Type-Own, [fx-prefix, fy-prefix, xf-postfix, yf-postfix, xfx-infix, xfy-infix, yfx-infix]),
    Fixity = Own.

%! push_op(+Priority, +Type, :Name)
%  Like op/3, until the pop_operators/0 that ends the latest push_operators/1.
push_op(Priority, Type, Name) :-
    push_operators([op(Priority, Type, Name)], Own),
    ( retract(pushed(Earlier)) -> append(Own, Earlier, Undo) ; Undo = Own ),
    asserta(pushed(Undo)).

%! pop_operators
%! pop_operators(+Undo)
%  Gives the operators of the latest push_operators/1, or those of Undo, their earlier meanings.
pop_operators :-
    once(retract(pushed(Undo))),
    pop_operators(Undo).

pop_operators(Undo) :- forall(member(op(Priority, Type, Name), Undo), op(Priority, Type, Name)).
