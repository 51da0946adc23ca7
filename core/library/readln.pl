% Reading a line of input as words.
:- module(readln, [readln/1, readln/2, readln/5]).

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

readln(Words, Last) :- readln(Words, Last, _, _, _).

%! readln(-Words, -Last, ?Stops, ?WordCodes, ?Case)
%  Like readln/2, up to one of the codes Stops, and with WordCodes counting as letters. With Case as
%  lowercase, the words are put in lower case. An unbound argument has its default.
readln(Words, Last, Stops, WordCodes, Case) :-
    ( var(Stops) -> Ends = "\n" ; text_to_string(Stops, Ends) ),
    ( var(WordCodes) -> Extra = `_0123456789` ; text_to_string(WordCodes, Text), string_codes(Text, Extra) ),
    current_input(Stream),
    read_string(Stream, Ends, "", Stop, Read),
    ( Case == lowercase -> string_lower(Read, Line) ; Line = Read ),
    string_codes(Line, Own),
    ( Stop =:= -1 -> Last = end_of_file, Codes = Own ; Last = Stop, append(Own, [Stop], Codes) ),
    words_(Extra, Found, Codes, []),
    Words = Found.

words_(Extra, Words) -->
    (   one_(space, _)
    ->  words_(Extra, Words)
    ;   word_(Extra, Word)
    ->  { Words = [Word|More] },
        words_(Extra, More)
    ;   { Words = [] }
    ).

word_(Extra, Word) -->
    (   run_(digit, [Digit|Digits])
    ->  (   `.`, run_(digit, [Tenth|Fraction])
        ->  { append([Digit|Digits], [0'., Tenth|Fraction], Codes) }
        ;   { Codes = [Digit|Digits] }
        ),
        { number_codes(Word, Codes) }
    ;   run_(letter(Extra), [Code|Codes])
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

one_(Type, Code) --> [Code], { is_of_kind_(Type, Code) }.

is_of_kind_(Type, Code) :-
    (   Type = letter(Extra)
    ->  ( memberchk(Code, Extra) -> true ; Code \== 0'_, code_type(Code, csymf) )
    ;   code_type(Code, Type)
    ).
