:- module(facade, []).
:- reexport(shapes, [area/2 as size]).
