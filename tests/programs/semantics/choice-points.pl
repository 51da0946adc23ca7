% A call leaves no choice point where no later clause can match, whichever argument shows that.
% SWI-Prolog leaves one in three of these cases.
take(R, 0, []) :- !, R = [].
take([], N, []) :- N > 0.
take([X|Xs], N, [X|T]) :- N > 0, M is N-1, take(Xs, M, T).

cell(a, a, a, a, a, first).
cell(a, a, a, a, b, second).
cell(a, a, a, b, b, third).
cell(a, a, b, b, b, fourth).
cell(a, b, b, b, b, fifth).

word(noun) --> [cat].
word(verb) --> [sleeps].
word(name) --> [the, queen].
word(name) --> [the, king].

move(state(left, Count), state(right, Count)).
move(state(right, Count), state(left, Count)).

nested(f(g(h(1))), one).
nested(f(g(h(2))), two).
nested(f(g(k(_))), other).

open_first(_, f(X), X).
open_first(a, g(X), X).
open_first(b, f(1), one).

:- dynamic stored/6, stored_move/2.
stored(a, a, a, a, a, first).
stored(a, a, a, a, b, second).
stored_move(state(left, Count), Count).
stored_move(state(right, _), none).

case(take(_, 9, [a, b])).
case(cell(a, a, a, a, a, _)).
case(cell(a, a, a, _, b, _)).
case(word(_, [cat], _)).
case(word(_, [the, queen], _)).
case(word(_, [the, _], _)).
case(word(_, [_, king], _)).
case(move(state(left, 1), _)).
case(move(_, state(right, 1))).
case(move(state(_, 1), _)).
case(nested(f(g(h(1))), _)).
case(nested(f(g(h(_))), _)).
case(nested(f(_), _)).
case(nested(f(g(7)), _)).
case(open_first(b, f(2), _)).
case(open_first(b, f(_), _)).
case(stored(a, a, a, a, a, _)).
case(stored_move(state(left, 1), _)).
case(stored_move(state(_, 1), _)).

main :- forall(case(Goal), ( forall(solution(Goal, Kind), show(Goal-Kind)), writeln(end) )).

solution(Goal, Kind) :- call_cleanup(Goal, Done = true), ( Done == true -> Kind = last ; Kind = more ).
show(Term) :- numbervars(Term, 0, _), writeq(Term), write(' ').
