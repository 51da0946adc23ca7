% Where a clause stands: in its predicate, and among the files.

:- expects_dialect(swi).

colour(red).
colour(green).
colour(blue).

main :-
    nth_clause(colour(_), 2, Second), clause(Head, true, Second), writeln(Head),
    nth_clause(General, Number, Second), functor(General, Name, Arity), writeln(Name/Arity-Number),
    findall(Each, nth_clause(colour(blue), Each, _), All), writeln(All),
    source_file(colour(_), File), file_base_name(File, Base), writeln(Base),
    setof(Own, Any^Count^( source_file(Any, File), functor(Any, Own, Count) ), Names), writeln(Names),
    ( source_file(append(_, _, _), File) -> writeln(here) ; writeln(elsewhere) ).
