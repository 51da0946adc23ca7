% Libraries that read and write text.
:- use_module(library(dcg/basics)).

sum(Sum) --> integer(N), blanks, ( eos -> { Sum = N } ; sum(Rest), { Sum is N + Rest } ).

reading(Text, Goal) :-
    open_string(Text, Stream),
    current_input(Old),
    setup_call_cleanup(set_input(Stream), once(Goal), set_input(Old)).

case(writef, S, swritef(S, '%w|%5l|%5r|%5c|%d|%s|%n|%r|\\n\\65', [a, b, c, de, 'A b', `xy`, 66, -, 3])).
case(writef_without_arguments, S, swritef(S, "100% %w")).
case(utf8_encode, B, phrase(utf8_codes([0x61, 0xE9, 0x20AC, 0x1F600]), B)).
case(utf8_decode, C, phrase(utf8_codes(C), [97, 195, 169, 226, 130, 172, 240, 159, 152, 128])).
case(utf8_broken, C, (member(B, [[200], [128, 129]]), phrase(utf8_codes(C), B))).
case(from_stream, N, (open_string("1 2\n39\n", S), phrase_from_stream(sum(N), S))).
case(from_file, yes, phrase_from_file(("% Libraries", remainder(_)), 'text.pl')).
case(syntax_error, L-C,
     ( open_string("ab\ncd", S),
       catch(phrase_from_stream(("ab\nc", syntax_error(odd)), S), error(_, stream(_, L, C, _)), true) )).
case(csv_read, R, phrase(csv(R), `a,1,"x,""y""", b \r\n2.5,,"4",\n`)).
case(csv_options, R, phrase(csv(R, [separator(0';), strip(true), functor(r), convert(false)]), `a ; 1`)).
case(csv_ragged, R, phrase(csv(R), `a,b\nc\n`)).
case(csv_write, A, (phrase(csv([row(a, 1, 'x,y', 'q"'), row(b, 2, '', "s t")]), C), atom_codes(A, C))).
case(string_lines, L-S, (string_lines("a\n\nb\n", L), string_lines(S, L))).
case(indent, I-D, (indent_lines("  ", "a\n\n b\n", I), dedent_lines(I, D, []))).
case(readln, A-B-C, reading("Hi, it's 12 or 3.5!\nnext_one\n", (readln(A), readln(B), readln(C)))).
case(ctypes, C, (member(C, `a1_ Z`), is_alpha(C))).
case(cases, U-L, (member(C, `aZ1`), to_upper(C, U), to_lower(C, L))).
case(codes, C-T, (write_to_codes(f('A'), C), read_from_chars(`g(X, X)`, T))).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true),
             numbervars(R, 0, _),
             format("~w: ~q~n", [Name, R]) )).
