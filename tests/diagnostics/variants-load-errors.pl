:- module(refused, [price]). % expect: load-error such as `price/1`
price(P) :- P = 2,5. % expect: load-error a decimal fraction
greet :- "hello". % expect: load-error is a string
never :- \+ ( true ; 0 ). % expect: load-error
digit --> 7. % expect: load-error a terminal stands in a list
action --> [a], { 1 }. % expect: load-error
pair --> [a|b]. % expect: load-error
back, 1 --> [a]. % expect: load-error
guarded(_), 1 => true. % expect: load-error
count :- assertz(counter(0)).
:- 1. % expect: load-error
:- dynamic counter. % expect: load-error `counter/1`
:- dynamic seen(_, _). % expect: load-error `seen/2`
:- dynamic a/1, b/two. % expect: load-error
:- dynamic(c, 1). % expect: load-error with a slash
:- dynamic(c/2, c/3). % expect: load-error must stand in a list
:- discontiguous price. % expect: load-error
:- multifile [hook]. % expect: load-error
:- det(count). % expect: load-error
:- table 1. % expect: load-error
:- meta_predicate twice/1. % expect: load-error
:- op(1300, xfx, over). % expect: load-error from 0 to 1200
:- op(xfx, 700, under). % expect: load-error
:- op(700, xyx, beside). % expect: load-error the type
:- op(700, xfx, "near"). % expect: load-error the name
:- op(700, xfx, ','). % expect: load-error
:- use_module(library(lists), [append]). % expect: load-error
:- use_module(library(lists), append/3). % expect: load-error must stand in a list
:- set_prolog_flag(double_quotes, char). % expect: load-error `chars`
:- style_check(singleton). % expect: load-error
:- style_check(-singletons). % expect: load-error
:- initialization(1). % expect: load-error
:- initialization(count, mian). % expect: load-error `main`
:- table best(_, mni). % expect: load-error a mode of a tabled argument
:- set_prolog_flag(unknown, never). % expect: load-error

% These load.
:- dynamic d/1, [e/2, f//0], user:g/1.
:- dynamic h/1 as incremental.
:- table path(_, _, min).
:- meta_predicate apply_twice(1, ?).
:- op(200, xfy, [up, down]).
:- Name = i, dynamic(Name/1).
:- use_module(library(lists), [append/3 as join]).
:- use_module(library(lists), except([last/2])).
text --> "abc", `def`, [1|[2]], [].
:- table cheapest(+, index, -), total(_, sum).
:- initialization(true, restore_state), initialization(true, prepare_state).
:- set_prolog_flag(character_escapes, on).
