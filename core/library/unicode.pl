% The normal forms of Unicode.
:- module(unicode, [unicode_nfc/2, unicode_nfd/2, unicode_nfkc/2, unicode_nfkd/2]).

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
