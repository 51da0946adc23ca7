% Classes of character codes, by their older names. code_type/2 does more.
:- module(ctypes,
          [ is_alnum/1, is_alpha/1, is_ascii/1, is_cntrl/1, is_csym/1, is_csymf/1, is_digit/1,
            is_digit/3, is_endfile/1, is_endline/1, is_graph/1, is_lower/1, is_newline/1,
            is_newpage/1, is_paren/2, is_period/1, is_print/1, is_punct/1, is_quote/1,
            is_space/1, is_upper/1, is_white/1, to_lower/2, to_upper/2, upper_lower/2
          ]).

%! is_alnum(?Code)
%! is_ascii(?Code)
%! is_cntrl(?Code)
%! is_csym(?Code)
%! is_csymf(?Code)
%! is_digit(?Code)
%! is_graph(?Code)
%! is_lower(?Code)
%! is_newline(?Code)
%! is_period(?Code)
%! is_print(?Code)
%! is_punct(?Code)
%! is_quote(?Code)
%! is_space(?Code)
%! is_upper(?Code)
%! is_white(?Code)
%  Code is in the class of code_type/2 that the name gives.
is_alnum(Code) :- code_type(Code, alnum).
is_ascii(Code) :- code_type(Code, ascii).
is_cntrl(Code) :- code_type(Code, cntrl).
is_csym(Code) :- code_type(Code, csym).
is_csymf(Code) :- code_type(Code, csymf).
is_digit(Code) :- code_type(Code, digit).
is_graph(Code) :- code_type(Code, graph).
is_lower(Code) :- code_type(Code, lower).
is_newline(Code) :- code_type(Code, newline).
is_period(Code) :- code_type(Code, period).
is_print(Code) :- code_type(Code, print).
is_punct(Code) :- code_type(Code, punct).
is_quote(Code) :- code_type(Code, quote).
is_space(Code) :- code_type(Code, space).
is_upper(Code) :- code_type(Code, upper).
is_white(Code) :- code_type(Code, white).

%! is_alpha(?Code)
%  Code is a letter.
is_alpha(Code) :- code_type(Code, csymf), \+ code_type(Code, punct).

%! is_endline(?Code)
%  Code ends a line.
is_endline(Code) :- code_type(Code, end_of_line).

%! is_endfile(?Code)
%  Code is what get_code/1 gives at the end of the input.
is_endfile(-1).

%! is_paren(?Open, ?Close)
%  Open and Close are the codes of a pair of brackets.
is_paren(0'(, 0')).
is_paren(0'[, 0']).
is_paren(0'{, 0'}).

%! is_digit(?Code, +Base, ?Weight)
%  Code is the digit for Weight in Base, which is at most 16.
is_digit(Code, Base, Weight) :- code_type(Code, xdigit(Weight)), Weight < Base.

%! upper_lower(?Upper, ?Lower)
%  Upper and Lower are the codes of one letter in upper and in lower case.
upper_lower(Upper, Lower) :-
    (   nonvar(Lower)
    ->  code_type(Lower, lower(Upper))
    ;   code_type(Upper, upper(Lower))
    ).

%! to_lower(+Code, -Lower)
%  Lower is Code in lower case, or Code itself if that is no capital letter.
to_lower(Code, Lower) :- ( upper_lower(Code, Other) -> Lower = Other ; Lower = Code ).

%! to_upper(+Code, -Upper)
%  Upper is Code in upper case, or Code itself if that is no small letter.
to_upper(Code, Upper) :- ( upper_lower(Other, Code) -> Upper = Other ; Upper = Code ).

%! is_newpage(?Code)
%  Code is the form feed.
is_newpage(12).
