% Reading a line of input as words.
:- module(readln, [readln/1, readln/2]).

%! readln(-Words)
%! readln(-Words, -Last)
%  Words has the words, numbers and punctuation marks of the next line of input.
%  Last is the code of the newline that ended it, or end_of_file. At the end of
%  the input, readln/1 gives [end_of_file].
readln(Words) :-
    readln(Found, Last),
    (   Last == end_of_file
    ->  append(Found, [end_of_file], Words)
    ;   Words = Found
    ).

readln(Words, Last) :-
    current_input(Stream),
    read_string(Stream, "\n", "", Stop, Line),
    string_codes(Line, Codes),
    words_(Found, Codes, []),
    Words = Found,
    ( Stop =:= -1 -> Last = end_of_file ; Last = Stop ).

words_(Words) -->
    (   one_(space, _)
    ->  words_(Words)
    ;   word_(Word)
    ->  { Words = [Word|More] },
        words_(More)
    ;   { Words = [] }
    ).

word_(Word) -->
    (   run_(digit, [Digit|Digits])
    ->  (   `.`, run_(digit, [Tenth|Fraction])
        ->  { append([Digit|Digits], [0'., Tenth|Fraction], Codes) }
        ;   { Codes = [Digit|Digits] }
        ),
        { number_codes(Word, Codes) }
    ;   run_(csym, [Code|Codes])
    ->  { atom_codes(Word, [Code|Codes]) }
    ;   [Code],
        { char_code(Word, Code) }
    ).

run_(Type, Codes) -->
    (   one_(Type, Code)
    ->  { Codes = [Code|More] },
        run_(Type, More)
    ;   { Codes = [] }
    ).

one_(Type, Code) --> [Code], { code_type(Code, Type) }.
