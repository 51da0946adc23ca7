% Which terms and goals the hooks see, in which order, and what may come back.
:- module(hooks, [main/0]).
:- use_module(library(apply)).
:- multifile user:term_expansion/2, user:term_expansion/4, system:term_expansion/2.

term_expansion(chain(X), [step(module, X), (:- writeln(directive)), (?- writeln(query))]).
term_expansion(placed(X), '$source_location'('elsewhere.pl', 7):place(X)).
term_expansion(names(_, _, _), named(Names)) :-
    prolog_load_context(variable_names, Pairs),
    findall(Name, member(Name = _, Pairs), Names).
term_expansion(with_helper(X), together(X)) :- compile_aux_clauses([helper(X)]).
user:term_expansion(step(Who, X), _, step(user-Who, X), _).
system:term_expansion(step(Who, X), step(system-Who, X)).

user:term_expansion(begin_of_file, (:- writeln(begins))) :- in_part.
user:term_expansion(cut_short, [last, end_of_file]) :- user:in_part.
user:in_part :- prolog_load_context(source, File), file_base_name(File, 'rewritten.pl').

goal_expansion(twice(X, Y), Y is 2 * X).
goal_expansion(inc(X, Y), plus(1, X, Y)).
goal_expansion(small(X), ( member(X-Y, [1-a, 2-b]), Y \== c )).
goal_expansion(traced(G), ( writeln(in), traced(G) )).
goal_expansion(only(G), ( G -> true )).
goal_expansion(old, _, writeln(new), _).
other:goal_expansion(whose(M), M = Module) :- prolog_load_context(module, Module).

chain(1).
placed(here).
names(Left, Right, Left-Right).
with_helper(1).
with_helper(2).

:- meta_predicate own(0, 2, -).
declared(X, Y) :- own(twice(1, X), twice, Y).
own(Goal, Closure, Y) :- Goal, call(Closure, 5, Y).
traced(Goal) :- Goal.

closures(As, Bs) :- maplist(inc, [1, 2], As), maplist(twice, [1, 2], Bs).
either(X) :- ( only(X = 1) ; X = 2 ).
grouped(Xs) :- bagof(X, small(X), Xs).
qualified(M) :- other:whose(M).
guarded(X), twice(X, 4) => old.
grammar(Y) --> [X], { twice(X, Y) }.

:- twice(4, X), writeln(X).
:- if(twice(1, 2)).
:- writeln(condition).
:- endif.
:- consult(parts/rewritten).

main :-
    forall(member(Goal, [step(_, _), place(_), named(_), together(_), helper(_), closures(_, _),
                         declared(_, _), either(_), grouped(_), qualified(_), guarded(2), grammar(_, [3], [])]),
           forall(Goal, ( writeq(Goal), nl ))),
    forall(( member(Name, [first, last, never_loaded]), current_predicate(Name/0) ), writeln(Name)),
    hooks:clause(closures(_, _), (maplist(Closure, _, _), _)), writeln(Closure),
    '$set_source_module'(Old, hooks),
    expand_goal(\+ traced(a), Expanded), writeq(Expanded), nl,
    '$set_source_module'(Old).
