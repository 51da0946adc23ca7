% portray_clause/1 and print_term/2 break long terms where SWI-Prolog does.
items(Count, Items) :- findall(Item, ( between(1, Count, N), atom_concat(element_number_, N, Item) ), Items).

clause_case((h :- f(Items))) :- member(Count, [3, 4]), items(Count, Items).
clause_case(f(Items)) :- items(5, Items).
clause_case((h :- X = Items, g(X, {a, b}, [Items, b|_]))) :- items(5, Items).
clause_case((h :- findall(X, ( a(X), b ), _), once(\+ a), call(( a ; b ), 1), setof(X, Y^( a(X, Y), b ), _))).
clause_case((f(a, Items), once(( a, b )))) :- items(5, Items).
clause_case((h :- m:( a, b ))).
clause_case((a, [x] --> b, {c}, \+ d)).
clause_case((:- dynamic a/1, b/2)).
clause_case((:- module(m, [a/1, b/2]))).
clause_case((?- a, b)).
clause_case((a :- ( b :- c ), _, ( dynamic d/1 ))).
clause_case((h :- f(Name, b, c, d, e))) :- member(Length, [63, 64]), format(atom(Name), "~`xt~*|", [Length]).

term_case(f(X, _, 'A b', "s", X), []).
term_case((a :- b, c), []).
term_case(f(a, Items, key-Items, [Items|_]), []) :- items(4, Items).
term_case(f(Items, (a, Items), -Items), [tab_width(0)]) :- items(4, Items).
term_case(a_long_name(Items, b), Options) :-
    items(3, Items),
    member(Extra, [[], [indent_arguments(vertical)], [indent_arguments(2)], [indent_arguments(false)], [left_margin(4)]]),
    Options = [right_margin(40)|Extra].
term_case(Dict, []) :- items(5, Items), dict_pairs(Dict, tag, [a-Items]).
term_case(f(a+b), [operators(false), fullstop(true), nl(true)]).
term_case(f(X, Y), []) :- dif(X, Y).

main :-
    forall(clause_case(Clause), portray_clause(Clause)),
    portray_clause(user_output, (a(X, Y) :- b(X, Y)), [indent(4), variable_names(['A'=Y])]),
    forall(term_case(Term, Options), ( print_term(Term, Options), nl )),
    portray_text(true),
    length(Long, 40), maplist(=(0'a), Long),
    print([`hello`, `no`, Long, [a, b, c]]), nl,
    portray_text(false),
    print(`abc`), nl.
