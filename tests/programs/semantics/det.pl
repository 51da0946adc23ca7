% det/1, $/1 and $/0 raise an error for a goal that fails or leaves a choice point.
:- det((pick/1, count/1, shape/2, word//1, later/1)).
pick(1).
pick(2).
count(N) :- ( N =:= 0 -> true ; M is N - 1, count(M) ).
shape(box(square, _), four).
shape(box(triangle, _), three).
word(cat) --> [cat].
word(dog) --> [dog].
:- dynamic later/1.
later(a).

marked(X, List) :- $, member(X, List).
marked(other, _).
guarded(X, List) :- $(member(X, List)).
countdown(0) :- !.
countdown(N) :- $, M is N - 1, countdown(M).

case(pick(_)).
case(pick(2)).
case(pick(3)).
case(shape(box(square, 1), _)).
case(phrase(word(_), [cat])).
case(phrase(word(_), [cow])).
case(later(_)).
case(later(b)).
case(marked(_, [1])).
case(marked(_, [1, 2])).
case(marked(other, [1])).
case(guarded(_, [1])).
case(guarded(_, [1, 2])).
case(guarded(_, [])).
case(predicate_property(pick(_), det)).
case((set_prolog_flag(stack_limit, 8000000), count(1000000), countdown(1000000))).
case((set_prolog_flag(determinism_error, silent), findall(X, pick(X), [1, 2]), \+ pick(3))).

main :- forall(case(Goal), show(Goal)).

show(Goal) :-
    catch(( Goal -> Result = true ; Result = false ), error(determinism_error(_, det, Result, _), _), true),
    numbervars(Goal, 0, _),
    ( Goal = (_, _) -> writeq(Result) ; writeq(Goal-Result) ), nl.
