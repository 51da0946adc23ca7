% library(readutil): line ends and the end of the input.
lines(Read, Text, Lines) :-
    open_string(Text, Stream),
    findall(Line, (between(1, 4, _), call(Read, Stream, Line)), Lines),
    close(Stream).

case(strings, L, lines(read_line_to_string, "a\r\n\nb", L)).
case(codes, L, lines(read_line_to_codes, "a\r\n\nb", L)).
case(line_and_tail, L, (open_string("a\nb", S), read_line_to_codes(S, L, T), read_line_to_codes(S, T, _), close(S))).
case(whole_stream, L, (open_string("a\nb", S), read_stream_to_codes(S, L), close(S))).
case(missing_file, S, read_file_to_string('no such file', S, [])).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
