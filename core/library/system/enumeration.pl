% The modes of built-ins that give several solutions. The built-ins in Rust pass such calls to these.

%! between(+Low, +High, ?N)
%  N is an integer from Low to High. High may be inf.
between(Low, High, N) :-
    (   integer(Low), integer(High), var(N)
    ->  ( Low < High -> '$between'(Low, High, N) ; Low =:= High, N = Low )
    ;   '$between_argument'(Low),
        ( ( High == inf ; High == infinite ) -> true ; '$between_argument'(High) ),
        (   var(N)
        ->  '$from'(Low, N)
        ;   '$between_argument'(N),
            Low =< N,
            ( atom(High) -> true ; N =< High )
        )
    ).

'$between_argument'(Term) :-
    (   integer(Term) -> true
    ;   var(Term) -> throw(error(instantiation_error, context(system:between/3, _)))
    ;   throw(error(type_error(integer, Term), context(system:between/3, _)))
    ).

'$between_large'(Low, High, N) :- Width is High - Low, '$each_step'(0, Width, Step), N is Low + Step.

'$each_step'(Step, _, Step).
'$each_step'(Taken, Width, Step) :-
    Next is Taken + 1,
    ( Next < Width -> '$each_step'(Next, Width, Step) ; Step = Next ).

'$from'(Low, Low).
'$from'(Low, N) :- Next is Low + 1, '$from'(Next, N).

% Enumerates the items. It looks one ahead, so that the last solution leaves no choice point.
'$each'(_, Item, Item).
'$each'([Next|Items], _, Item) :- '$each'(Items, Next, Item).

'$memberchk'(Element, [Item|Items]) :-
    ( Element = Item -> true ; '$memberchk'(Element, Items) ).

'$each_length'([], Length, Length).
'$each_length'([_|Tail], Known, Length) :- More is Known + 1, '$each_length'(Tail, More, Length).

'$each_argument'(Position, Term, Argument) :-
    functor(Term, _, Arity),
    between(1, Arity, Position),
    arg(Position, Term, Argument).

'$each_atom_split'(Whole, Total, Front, Back) :-
    between(0, Total, Length),
    '$split_atom'(Whole, Length, Front, Back).

'$each_string_split'(Whole, Total, Front, Back) :-
    between(0, Total, Length),
    '$split_string'(Whole, Length, Front, Back).

% Enumerates Before and Length as far as needed for the goal Again to have one solution, and calls it.
'$each_stretch'(Total, Before, Length, After, Again) :-
    ( nonvar(Before) -> true ; between(0, Total, Before) ),
    (   var(Length), var(After)
    ->  Most is Total - Before, between(0, Most, Length)
    ;   true
    ),
    Again.

% Enumerates the places of Part in Whole, as [Before|After]. At and Next are the first two.
'$each_occurrence'(Whole, Part, At, Next, Place) :-
    (   Place = At
    ;   '$next_occurrence'(Whole, Part, Next, Later)
    ->  '$each_occurrence'(Whole, Part, Next, Later, Place)
    ;   Place = Next
    ).

'$each_character'(AsCodes, Last, Character, Type) :-
    between(0, Last, Code),
    \+ between(0xD800, 0xDFFF, Code),
    (   AsCodes == true
    ->  code_type(Code, Type), Character = Code
    ;   char_type(Code, Type), char_code(Character, Code)
    ).

'$each_answer'(Table, First, End, Answer) :-
    Last is End - 1,
    between(First, Last, Number),
    '$table_answer'(Table, Number, Answer).

'$each_character_type'(Classify, Character, Type) :-
    member(Type, [ alnum, alpha, csym, csymf, ascii, white, cntrl, digit, space, print, graph, lower, upper, punct,
                   end_of_line, newline, period, quote, paren,
                   lower(_), upper(_), to_lower(_), to_upper(_), digit(_), xdigit(_) ]),
    call(Classify, Character, Type).
