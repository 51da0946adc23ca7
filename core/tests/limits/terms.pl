% Awkward terms, and the operations that must cope with them.

:- use_module(library(clpfd)).
:- dynamic kept/1.
:- table tabled_call/1, tabled_answer/2.

term(right, Term) :- nest(30000, Inner, f(x, Inner), Term).
term(left, Term) :- nest(30000, Inner, Inner + 1, Term).
term(shared, Term) :- nest(80, Inner, Inner + Inner, Term).
term(cyclic, Term) :- Term = f(Term, [a|Term]).

nest(Depth, Inner, Layer, Term) :-
    findall(Inner-Layer, between(1, Depth, _), Layers),
    pairs_keys_values(Layers, Inners, Outers),
    append(Inners, [Term], [1|Outers]).

% operation(Name, Shape, Term, EqualTerm)
operation(unify, _, T, U) :- T = U, unify_with_occurs_check(T, U), subsumes_term(T, U), \+ dif(T, U).
operation(compare, _, T, U) :- compare(=, T, U), T =@= U.
operation(sort, _, T, U) :- sort([T, U], [_]), setof(X, member(X, [T, U]), [_]).
operation(copy, _, T, U) :- copy_term(T-_, U-_), duplicate_term(T, U), nb_setval(kept, T), nb_getval(kept, U).
operation(walk, _, T, _) :- ground(T), term_variables(T, []), numbervars(T, 0, 0).
operation(assert, _, T, U) :- assertz(kept(T)), kept(U), retract(kept(U)).
operation(compile, _, T, U) :- assertz((kept(X) :- X = g(T, _))), kept(g(U, _)).
operation(findall, _, T, U) :- findall(T, true, [U]).
operation(throw, _, T, U) :- catch(throw(T), U, true).
operation(hash, _, T, U) :- term_hash(T, Hash), term_hash(U, Hash).
operation(table, Shape, T, U) :- tabled_call(T), tabled_answer(Shape, U).
operation(write, _, T, _) :- with_output_to(atom(_), ( print(T), write_canonical(T) )).
operation(read, Shape, T, U) :- Shape \== cyclic, term_to_atom(T, Text), term_to_atom(Read, Text), Read == U.
operation(listing, _, T, _) :- assertz(kept(T)), with_output_to(atom(_), listing(kept/1)).
operation(evaluate, _, T, U) :- T =:= U.
operation(constrain, _, T, _) :- _ #= T.

tabled_call(_).
tabled_answer(Shape, Term) :- term(Shape, Term).

% Trouble lists each operation that does not succeed, with the name of its error.
trouble(Shape, Trouble) :-
    term(Shape, T),
    term(Shape, U),
    findall(Name-Ending,
            ( clause(operation(Name, _, _, _), _), ending(operation(Name, Shape, T, U), Ending), Ending \== true ),
            Trouble).

ending(Goal, Ending) :-
    catch(( Goal -> Ending = true ; Ending = false ), error(Formal, _), functor(Formal, Ending, _)),
    retractall(kept(_)),
    abolish_all_tables.

% For traces, which would be full before a term had been made.
prepare(Shape) :- term(Shape, T), term(Shape, U), nb_setval(pair, T-U).

passes :- nb_getval(pair, T-U), same(T, U).
clashes :- nb_getval(pair, T-U), same(g(T, a), g(U, b)).

same(Term, Term).
