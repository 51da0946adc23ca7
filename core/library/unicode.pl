% The normal forms of Unicode.
:- module(unicode, [unicode_map/3, unicode_nfc/2, unicode_nfd/2, unicode_nfkc/2, unicode_nfkd/2]).

%! unicode_nfc(+Text, -Normal)
%! unicode_nfd(+Text, -Normal)
%  The atom Normal is Text with its accents joined to their letters, or split from them.
unicode_nfc(Text, Normal) :- '$normal_form'(Text, true, false, Normal).
unicode_nfd(Text, Normal) :- '$normal_form'(Text, false, false, Normal).

%! unicode_nfkc(+Text, -Normal)
%! unicode_nfkd(+Text, -Normal)
%  Like unicode_nfc/2 and unicode_nfd/2, but ligatures and other variant forms become plain characters too.
unicode_nfkc(Text, Normal) :- '$normal_form'(Text, true, true, Normal).
unicode_nfkd(Text, Normal) :- '$normal_form'(Text, false, true, Normal).

%! unicode_map(+Text, -Mapped, +Options)
%  The atom Mapped is Text after the changes that Options name: compose, decompose, compat, stripmark and casefold.
unicode_map(Text, Mapped, Options) :-
    must_be(list(atom), Options),
    (   member(Option, Options), \+ memberchk(Option, [casefold, compat, compose, decompose, stable, stripmark])
    ->  domain_error(unicode_mapping, Option)
    ;   true
    ),
    ( memberchk(compat, Options) -> IsCompatible = true ; IsCompatible = false ),
    (   subset(Options, [casefold, stable])
    ->  atom_string(Split, Text)
    ;   '$normal_form'(Text, false, IsCompatible, Split)
    ),
    ( memberchk(stripmark, Options) -> without_marks_(Split, Stripped) ; Stripped = Split ),
    ( memberchk(casefold, Options) -> downcase_atom(Stripped, Folded) ; Folded = Stripped ),
    ( memberchk(compose, Options) -> unicode_nfc(Folded, Mapped) ; Mapped = Folded ).

without_marks_(Text, Plain) :-
    ( atom_codes(Text, Codes), max_list([0|Codes], Max), Max < 128 -> Plain = Text ; re_replace("\\p{M}"/ga, "", Text, Plain) ).
