% A call that has run already finds a definition that comes later, wherever its module can see that.
:- include('../builtins/show').
:- dynamic who/1.

who(user).

% Module calls who/1 before and after Change.
answers(Module, Change, [Before, After]) :-
    assertz(Module:(ask(Who) :- who(Who))),
    forall(between(1, 1000, _), Module:ask(_)),
    Module:ask(Before),
    Change,
    Module:ask(After).

case(answers(own, ( dynamic(own:who/1), assertz(own:who(own)) ), _)).
case(answers(apart, ( dynamic(other:who/1), assertz(other:who(other)) ), _)).
case(( add_import_module(heir, parent, start),
       add_import_module(parent, ancestor, start),
       answers(heir, ( dynamic(ancestor:who/1), assertz(ancestor:who(ancestor)) ), _) )).
case(( dynamic(lender:who/1), assertz(lender:who(lender)), lender:export(who/1),
       answers(borrower, borrower:import(lender:who/1), _) )).
