% Modules keep their helpers and operators to themselves, and call closures in the caller's module.
:- use_module(parts/shapes).
:- use_module(parts/facade).
:- use_module(library(lists), [last/2 as final]).
:- initialization(writeln(after_load)).
:- writeln(during_load).

helper(mine).
say :- helper(Whose), writeln(Whose).

main :-
    area(square(3), Area), writeln(Area),
    size(square(2), Size), writeln(Size),
    ( square(3) covers square(2) -> writeln(covers) ; true ),
    twice(say),
    shapes:helper(4, Direct), writeln(Direct),
    ( current_op(_, _, hidden_op) -> writeln(leaked) ; writeln(hidden) ),
    final([a, b], Last), writeln(Last),
    catch(shapes:missing, error(Formal, _), ( writeq(Formal), nl )).
