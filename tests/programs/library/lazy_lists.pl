% library(lazy_lists), and CSV that is read row by row.
below(Limit, N, Next, N) :- N < Limit, Next is N + 1.

rows(Text, Options, Rows) :-
    open_string(Text, Stream),
    csv_options(Compiled, Options),
    rows_(Stream, Compiled, Rows).

rows_(Stream, Compiled, Rows) :-
    csv_read_row(Stream, Row, Compiled),
    ( Row == end_of_file -> Rows = [] ; Rows = [Row|More], rows_(Stream, Compiled, More) ).

case(steps, L, ( lazy_list(below(3), 0, L), lazy_list_materialize(L) )).
case(endless, A-B, ( lazy_list(below(inf), 0, L), L = [A, B|_] )).
case(findall, N-L, ( lazy_findall(X, member(X, [a, b, c, d]), L), lazy_list_length(L, N) )).
case(endless_findall, X, ( lazy_findall(2, N, between(1, inf, N), L), nth1(100, L, X) )).
case(no_solutions, L, ( lazy_findall(_, fail, L), L = [] )).
case(read_once, L,
     ( open_string("a\nb\nc\n", S), lazy_list(lazy_read_lines(S, [as(atom), chunk(1)]), L),
       \+ L = [_, _, x|_], lazy_list_materialize(L) )).
case(read_on_demand, Rest,
     ( open_string("abcdef", S), lazy_list(lazy_get_codes(S, 2), L), L = [_, _, _|_], read_string(S, _, Rest) )).
case(terms, L, ( open_string("a. f(b).", S), lazy_list(lazy_read_terms(S, []), L), lazy_list_materialize(L) )).
case(not_a_list, yes, lazy_list_materialize(a)).
case(rows, R, rows("a,1\r\n\"x\n\n\"\"y\",2.5\nc,", [], R)).
case(row_options, R, rows("a; 1\n", [separator(0';), strip(true), convert(false), functor(r)], R)).
case(row_arity, R, rows("a,1\nb\n", [], R)).
case(open_quote, R, rows("\"a\nb", [], R)).
case(file_rows, N-Row,
     ( tmp_file(rows, File), csv_write_file(File, [r(a, 1), r('b,\n', 2)]),
       findall(L-R, csv_read_file_row(File, R, [line(L)]), Rows), delete_file(File), member(N-Row, Rows) )).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
