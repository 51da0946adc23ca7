% Martin Porter's algorithm for English. A word is a list of characters, last first.

%! porter_stem(+Word, -Stem)
%  Stem is the English Word in lower case, without accents and without its endings.
porter_stem(Word, Stem) :-
    unaccent_atom(Word, Plain),
    downcase_atom(Plain, Lower),
    backwards_(Lower, Chars0),
    (   Chars0 = [_, _, _|_]
    ->  foldl(step_, [plural, participle, y, compound, adjective, suffix, e, l], Chars0, Chars)
    ;   Chars = Chars0
    ),
    reverse(Chars, Forwards),
    atom_chars(Stem, Forwards).

backwards_(Atom, Chars) :- atom_chars(Atom, Forwards), reverse(Forwards, Chars).

% Only the first ending that the word has counts, whether or not its condition holds.
step_(Step, Word0, Word) :-
    endings_(Step, Endings),
    (   member(Old-New, Endings), backwards_(Old, Ending), append(Ending, Stem, Word0)
    ->  (   allows_(Step, Old, Stem)
        ->  backwards_(New, Replacement),
            append(Replacement, Stem, Word1),
            ( Step == participle, New == '' -> mended_(Word1, Word) ; Word = Word1 )
        ;   Word = Word0
        )
    ;   Word = Word0
    ).

endings_(plural, [sses-ss, ies-i, ss-ss, s-'']).
endings_(participle, [eed-ee, ed-'', ing-'']).
endings_(y, [y-i]).
endings_(compound,
         [ ational-ate, tional-tion, enci-ence, anci-ance, izer-ize, bli-ble, alli-al, entli-ent, eli-e,
           ousli-ous, ization-ize, ation-ate, ator-ate, alism-al, iveness-ive, fulness-ful, ousness-ous,
           aliti-al, iviti-ive, biliti-ble, logi-log ]).
endings_(adjective, [icate-ic, ative-'', alize-al, iciti-ic, ical-ic, ful-'', ness-'']).
endings_(suffix,
         [ al-'', ance-'', ence-'', er-'', ic-'', able-'', ible-'', ant-'', ement-'', ment-'', ent-'',
           ion-'', ou-'', ism-'', ate-'', iti-'', ous-'', ive-'', ize-'' ]).
endings_(e, [e-'']).
endings_(l, [ll-l]).

allows_(plural, _, _).
allows_(participle, Ending, Stem) :- ( Ending == eed -> measure_(Stem, M), M > 0 ; has_vowel_(Stem) ).
allows_(y, _, Stem) :- has_vowel_(Stem).
allows_(compound, _, Stem) :- measure_(Stem, M), M > 0.
allows_(adjective, _, Stem) :- measure_(Stem, M), M > 0.
allows_(suffix, Ending, Stem) :-
    measure_(Stem, M),
    M > 1,
    ( Ending == ion -> Stem = [Last|_], memberchk(Last, [s, t]) ; true ).
allows_(e, _, Stem) :- measure_(Stem, M), ( M > 1 -> true ; M =:= 1, \+ is_short_(Stem) ).
allows_(l, _, Stem) :- measure_([l|Stem], M), M > 1.

mended_(Stem, Word) :-
    (   member(Ending, [[t, a], [l, b], [z, i]]), append(Ending, _, Stem)
    ->  Word = [e|Stem]
    ;   Stem = [Last, Last|Rest], \+ ends_in_vowel_(Stem)
    ->  ( memberchk(Last, [l, s, z]) -> Word = Stem ; Word = [Last|Rest] )
    ;   measure_(Stem, 1), is_short_(Stem)
    ->  Word = [e|Stem]
    ;   Word = Stem
    ).

ends_in_vowel_([Last|Rest]) :-
    ( Last == y -> Rest \== [], \+ ends_in_vowel_(Rest) ; memberchk(Last, [a, e, i, o, u]) ).

has_vowel_(Word) :- append(_, Front, Word), ends_in_vowel_(Front), !.

% The measure counts the places where a consonant follows a vowel.
measure_(Word, Measure) :-
    aggregate_all(count, ( append(_, [Last|Front], Word), \+ ends_in_vowel_([Last|Front]), ends_in_vowel_(Front) ), Measure).

is_short_([Last, Middle, First|Rest]) :-
    \+ memberchk(Last, [w, x, y]),
    \+ ends_in_vowel_([Last, Middle, First|Rest]),
    ends_in_vowel_([Middle, First|Rest]),
    \+ ends_in_vowel_([First|Rest]).
