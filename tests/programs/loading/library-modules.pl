% A program may put clauses in the module of a library that has not been loaded yet.
:- multifile error:has_type/2.
error:has_type(even, X) :- error:has_type(integer, X), X mod 2 =:= 0.
pairs:pairs_keys(_, mine).
:- dynamic gensym:gensym/2.

main :-
    must_be(even, 4),
    catch(must_be(even, 3), error(Error, _), true), writeq(Error), nl,
    assertz(error:has_type(small, 1)),
    ( is_of_type(list(small), [1]) -> writeln(yes) ; writeln(no) ),
    pairs_keys([a-1], Keys), pairs:pairs_keys([a-1], Own), gensym(g, Name), writeq(Keys-Own-Name), nl.
