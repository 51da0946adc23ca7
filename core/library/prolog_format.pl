% Taking the first argument of format/2 apart.
:- module(prolog_format, [format_spec//1, format_spec/2, format_types/2]).

%! format_spec(+Format, -Parts)
%! format_spec(-Parts)//
%  Parts has text(String) and escape(Argument, Modifier, Letter) for the pieces of Format. Argument is
%  nothing, star, number(N) or character(Code), and Modifier is colon or no_colon.
format_spec(Format, Parts) :-
    text_to_string(Format, String),
    string_codes(String, Codes),
    phrase(format_spec(Parts), Codes).

format_spec(Parts) -->
    (   `~`
    ->  argument_(Argument),
        ( `:` -> { Modifier = colon } ; { Modifier = no_colon } ),
        [Code],
        { char_code(Letter, Code),
          ( types_(Letter, _) -> true ; existence_error(format_character, Letter) ),
          Parts = [escape(Argument, Modifier, Letter)|More]
        },
        format_spec(More)
    ;   run_(\==(0'~), [Code|Codes])
    ->  { string_codes(Text, [Code|Codes]), Parts = [text(Text)|More] },
        format_spec(More)
    ;   { Parts = [] }
    ).

argument_(Argument) -->
    (   `*`
    ->  { Argument = star }
    ;   [0'`, Code]
    ->  { Argument = character(Code) }
    ;   run_(between(0'0, 0'9), [Digit|Digits])
    ->  { number_codes(Number, [Digit|Digits]), Argument = number(Number) }
    ;   { Argument = nothing }
    ).

run_(Test, Codes) --> ( [Code], { call(Test, Code) } -> { Codes = [Code|More] }, run_(Test, More) ; { Codes = [] } ).

%! format_types(+Format, -Types)
%  Types has a type for each argument that Format takes.
format_types(Format, Types) :-
    format_spec(Format, Parts),
    foldl(part_types_, Parts, Types, []).

part_types_(text(_)) --> [].
part_types_(escape(Argument, _, Letter)) -->
    ( { Argument == star } -> [number] ; [] ),
    { types_(Letter, Types) },
    Types.

types_(Letter, Types) :-
    member(Letters-Types,
           [ ikpqw-[any], cdDIrR-[integer], efghH-[float], a-[atom], s-[text], (@)-[callable],
             'W'-[any, list], '~nNt|+'-[] ]),
    sub_atom(Letters, _, 1, _, Letter),
    !.
