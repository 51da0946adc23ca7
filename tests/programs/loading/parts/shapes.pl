:- module(shapes, [area/2, twice/1, op(700, xfx, covers), (covers)/2]).
:- op(700, xfx, hidden_op).
:- meta_predicate twice(0).

area(square(Side), Area) :- helper(Side, Area).
helper(Side, Area) :- Area is Side * Side.
Big covers Small :- area(Big, A), area(Small, B), A >= B.
twice(Goal) :- Goal, Goal.
