:- module(shapes, [side_count/2]).

side_count(square, 4).
