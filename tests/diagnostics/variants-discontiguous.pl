:- discontiguous declared/1.
:- dynamic changing/1.

parent(tom, bob).
parent(bob).
parent(bob, ann). % expect: discontiguous `parent/2`

noun --> [cat].
verb --> [sits].
noun --> [mat]. % expect: discontiguous
noun --> [hat].

declared(1).
changing(1).
together(1).
:- initialization(true).
% ?- together(X).
together(2).
declared(2).
changing(2).

:- begin_tests(one).
test(a) :- helper.
helper.
test(b, true) :- true.
test(c) :- true.
:- end_tests(one).
:- begin_tests(two).
test(a) :- helper.
helper.
:- end_tests(two).

:- style_check(-discontiguous).
together(3).
