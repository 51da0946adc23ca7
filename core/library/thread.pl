% Goals that could run side by side. There is one thread, so they run in turn.
:- module(thread,
          [ concurrent/3, concurrent_and/2, concurrent_and/3, concurrent_forall/2,
            concurrent_forall/3, concurrent_maplist/2, concurrent_maplist/3,
            concurrent_maplist/4
          ]).

:- meta_predicate
    concurrent(+, :, +),
    concurrent_and(0, 0),
    concurrent_and(0, 0, +),
    concurrent_forall(0, 0),
    concurrent_forall(0, 0, +),
    concurrent_maplist(1, +),
    concurrent_maplist(2, ?, ?),
    concurrent_maplist(3, ?, ?, ?).

%! concurrent_maplist(:Goal, +Xs)
%! concurrent_maplist(:Goal, +Xs, ?Ys)
%! concurrent_maplist(:Goal, +Xs, ?Ys, ?Zs)
%  Like maplist/2,3,4, but takes only the first solution for each element.
concurrent_maplist(Goal, Xs) :- maplist(first_(Goal), Xs).
concurrent_maplist(Goal, Xs, Ys) :- maplist(first_(Goal), Xs, Ys).
concurrent_maplist(Goal, Xs, Ys, Zs) :- maplist(first_(Goal), Xs, Ys, Zs).

first_(Goal, X) :- call(Goal, X), !.
first_(Goal, X, Y) :- call(Goal, X, Y), !.
first_(Goal, X, Y, Z) :- call(Goal, X, Y, Z), !.

%! concurrent_forall(:Condition, :Action)
%! concurrent_forall(:Condition, :Action, +Options)
%  The same as forall/2.
concurrent_forall(Condition, Action) :- forall(Condition, Action).
concurrent_forall(Condition, Action, Options) :- check_(Options), forall(Condition, Action).

% threads(N) is an upper bound, so a single thread satisfies it.
check_(Options) :- '$check_options'(Options, thread_option, [threads(nonneg)], _).

%! concurrent_and(:Generator, :Test)
%! concurrent_and(:Generator, :Test, +Options)
%  The solutions of Generator and then Test.
concurrent_and(Generator, Test) :- call(Generator), call(Test).
concurrent_and(Generator, Test, Options) :- check_(Options), concurrent_and(Generator, Test).

%! concurrent(+Workers, :Goals, +Options)
%  Takes the first solution of each goal in the list Goals. Options are for new threads, so there can be none.
concurrent(Workers, Qualified, Options) :-
    must_be(list, Options),
    ( Options = [Option|_] -> domain_error(thread_option, Option) ; true ),
    must_be(positive_integer, Workers),
    strip_module(Qualified, Module, Goals),
    must_be(list(callable), Goals),
    maplist(Module:once, Goals).
