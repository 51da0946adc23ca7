% Formatted output as older programs write it. New ones use format/2.
:- module(writef, [swritef/2, swritef/3, writef/1, writef/2]).

%! writef(+Format)
%! writef(+Format, +Arguments)
%  Writes Format with the next of Arguments in place of each %w, %d, %p or %q.
%  %s writes a list of codes, %n one code, and %r a term so many times. %10l,
%  %10r and %10c align a term left, right or centred in ten columns.
writef(Format) :- writef(Format, []).

writef(Format, Arguments) :-
    (   is_list(Format)
    ->  text_to_string(Format, Text)
    ;   format(string(Text), "~w", [Format])
    ),
    string_chars(Text, Chars),
    write_(Chars, Arguments).

%! swritef(-String, +Format)
%! swritef(-String, +Format, +Arguments)
%  String is what writef/2 would write.
swritef(String, Format) :- swritef(String, Format, []).
swritef(String, Format, Arguments) :- with_output_to(string(String), writef(Format, Arguments)).

% Text that is not a directive, or has no argument left, is written as it stands.
write_([], _).
write_([Char|Chars0], Arguments0) :-
    (   Char == '%', directive_(Arguments0, Arguments, Chars0, Chars)
    ->  write_(Chars, Arguments)
    ;   Char == (\), escape_(Code, Chars0, Chars)
    ->  put_code(Code),
        write_(Chars, Arguments0)
    ;   put_char(Char),
        write_(Chars0, Arguments0)
    ).

directive_([X|Xs], Xs) --> [w], { write(X) }.
directive_([X|Xs], Xs) --> ( [d] ; [p] ), { print(X) }.
directive_([X|Xs], Xs) --> [q], { writeq(X) }.
directive_([X|Xs], Xs) --> [s], { format("~s", [X]) }.
directive_([X|Xs], Xs) --> [n], { format("~c", [X]) }.
directive_([X, Times|Xs], Xs) --> [r], { forall(between(1, Times, _), write(X)) }.
directive_(Xs, Xs) --> [f], { flush_output }.
directive_([X|Xs], Xs) -->
    number_(Width),
    [Letter],
    { downcase_atom(Letter, Side),
      format(string(Text), "~w", [X]),
      string_length(Text, Length),
      Room is max(0, Width - Length),
      indent_(Side, Room, Before),
      After is Room - Before,
      tab(Before), write(Text), tab(After)
    }.

indent_(l, _, 0).
indent_(r, Room, Room).
indent_(c, Room, Before) :- Before is (Room + 1) // 2.
indent_(j, Room, Before) :- indent_(c, Room, Before).

escape_(0'\n) --> ( [n] ; [l] ).
escape_(0'\r) --> [r].
escape_(0'\t) --> [t].
escape_(0'\\) --> [\].
escape_(0'%) --> ['%'].
escape_(Code) --> number_(Code).

number_(N) --> digit_(First), more_digits_(First, N).

more_digits_(N0, N) -->
    (   digit_(Digit)
    ->  { N1 is N0 * 10 + Digit },
        more_digits_(N1, N)
    ;   { N = N0 }
    ).

digit_(Digit) --> [Char], { char_type(Char, digit(Digit)) }.
