% The less common predicates on text.
:- module(text,
          [ atom_prefix/2, atomic_concat/3, atomics_to_string/2, atomics_to_string/3,
            get_string_code/3, sub_atom_icasechk/3, text_concat/3, wildcard_match/2,
            wildcard_match/3, write_length/3
          ]).

:- meta_predicate write_length(?, -, :).

%! atomic_concat(+Front, +Back, -Atom)
%  Atom is the text of two atoms, numbers or strings, one after the other.
atomic_concat(Front, Back, Atom) :- atomic_list_concat([Front, Back], Atom).

%! atomics_to_string(+Parts, -String)
%! atomics_to_string(+Parts, +Separator, -String)
%  Like atomic_list_concat, with a string for the result.
atomics_to_string(Parts, String) :- atomics_to_string(Parts, '', String).
atomics_to_string(Parts, Separator, String) :-
    atomic_list_concat(Parts, Separator, Atom),
    atom_string(Atom, String).

%! atom_prefix(+Atom, +Prefix)
%  Atom starts with Prefix.
atom_prefix(Atom, Prefix) :- sub_atom(Atom, 0, _, _, Prefix).

%! text_concat(?Front, ?Back, ?Whole)
%  Like atom_concat/3 for text in any form. Results have the form of the first argument that is given.
text_concat(Front, Back, Whole) :-
    Texts = [Front, Back, Whole],
    maplist(as_string_, Texts, [First, Second, Both]),
    string_concat(First, Second, Both),
    include(nonvar, Texts, [Model|_]),
    maplist(in_form_of_(Model), [First, Second, Both], Texts).

as_string_(Text, String) :- ( var(Text) -> true ; text_to_string(Text, String) ).

in_form_of_(Model, String, Text) :-
    (   nonvar(Text) -> true
    ;   string(Model) -> Text = String
    ;   Model = [First|_], atom(First) -> string_chars(String, Text)
    ;   is_list(Model) -> string_codes(String, Text)
    ;   atom_string(Text, String)
    ).

%! sub_atom_icasechk(+Atom, ?Before, +Part)
%  Part is in Atom, Before characters from its start, if case is ignored. Only the first place is given.
sub_atom_icasechk(Atom, Before, Part) :-
    downcase_atom(Atom, Lower),
    downcase_atom(Part, LowerPart),
    once(sub_atom(Lower, Before, _, _, LowerPart)).

%! get_string_code(+Index, +Text, -Code)
%  Like string_code/3, but an Index outside the text is an error.
get_string_code(Index, Text, Code) :-
    (   string_code(Index, Text, Own)
    ->  Code = Own
    ;   string_length(Text, Length),
        domain_error(range(1, Length), Index)
    ).

%! write_length(+Term, -Length, +Options)
%  Length is the number of characters that write_term/2 would write. Fails if that is more than the
%  option max_length(N).
write_length(Term, Length, Qualified) :-
    strip_module(Qualified, Module, Options),
    select_option(max_length(Most), Options, Others, inf),
    format(string(Text), "~W", Module:[Term, Others]),
    string_length(Text, Length),
    Length =< Most.

%! wildcard_match(+Pattern, +Text)
%  Text fits a pattern with *, ?, [a-z] and {one,other}, as a file name does in a shell.
wildcard_match(Pattern, Text) :-
    string_chars(Pattern, Wanted),
    string_chars(Text, Chars),
    once(fits_(Wanted, Chars)).

fits_([], []).
fits_([First|Pattern], Chars) :- fits_(First, Pattern, Chars).

fits_(*, Pattern, Chars) :-
    !,
    (   Pattern == []
    ->  true
    ;   Pattern = [Next|More], \+ special_(Next)
    ->  behind_(Chars, Next, Rest), fits_(More, Rest)
    ;   append(_, Rest, Chars), fits_(Pattern, Rest)
    ).
fits_(?, Pattern, Chars) :- !, Chars = [_|Rest], fits_(Pattern, Rest).
fits_('[', Pattern, Chars) :-
    until_(Pattern, ']', Set, More),
    !,
    Chars = [Char|Rest], in_set_(Set, Char), fits_(More, Rest).
fits_('{', Pattern, Chars) :-
    until_(Pattern, '}', Inside, After),
    !,
    atomic_list_concat(Inside, Joined),
    split_string(Joined, ",", "", Choices),
    member(Choice, Choices),
    string_chars(Choice, Chosen),
    append(Chosen, After, More),
    fits_(More, Chars).
fits_(\, [Char|Pattern], Chars) :- !, Chars = [Char|Rest], fits_(Pattern, Rest).
fits_(Char, Pattern, [Char|Rest]) :- fits_(Pattern, Rest).

special_(*).
special_(?).
special_('[').
special_('{').
special_(\).

% Rest follows some occurrence of Char.
behind_([First|Chars], Char, Rest) :-
    ( First == Char -> ( Rest = Chars ; behind_(Chars, Char, Rest) ) ; behind_(Chars, Char, Rest) ).

until_([First|Chars], End, Before, After) :-
    ( First == End -> Before = [], After = Chars ; Before = [First|More], until_(Chars, End, More, After) ).

in_set_([Low, -, High|Set], Char) :- !, ( Low @=< Char, Char @=< High -> true ; in_set_(Set, Char) ).
in_set_([Own|Set], Char) :- ( Own == Char -> true ; in_set_(Set, Char) ).

%! wildcard_match(+Pattern, +Text, +Options)
%  Like wildcard_match/2, with the option case_sensitive(false).
wildcard_match(Pattern, Text, Options) :-
    (   option(case_sensitive(false), Options)
    ->  maplist(string_lower, [Pattern, Text], [LowerPattern, LowerText]),
        wildcard_match(LowerPattern, LowerText)
    ;   wildcard_match(Pattern, Text)
    ).
