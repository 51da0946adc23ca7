% A module for the other programs here to look at.
:- module(shapes, [area/2]).

:- dynamic side/1.

side(2).

area(point, 0).
area(square, Area) :- side(Side), Area is Side * Side.
