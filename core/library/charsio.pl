% The older names of library(codesio), from when "chars" meant codes.
:- module(charsio,
          [ atom_to_chars/2, atom_to_chars/3, format_to_chars/3, format_to_chars/4,
            number_to_chars/2, number_to_chars/3, open_chars_stream/2, read_from_chars/2,
            read_term_from_chars/3, with_output_to_chars/2, with_output_to_chars/3,
            write_to_chars/2, write_to_chars/3
          ]).

:- meta_predicate with_output_to_chars(0, -),
    with_output_to_chars(0, -, ?).

%! write_to_chars(@Term, -Codes)
%! atom_to_chars(@Term, -Codes)
%! number_to_chars(@Term, -Codes)
%  An old name for write_to_codes/2.
write_to_chars(Term, Codes) :- write_to_codes(Term, Codes).
atom_to_chars(Term, Codes) :- write_to_codes(Term, Codes).
number_to_chars(Term, Codes) :- write_to_codes(Term, Codes).

%! format_to_chars(+Format, +Arguments, -Codes)
%  An old name for format_to_codes/3.
format_to_chars(Format, Arguments, Codes) :- format_to_codes(Format, Arguments, Codes).

%! with_output_to_chars(:Goal, -Codes)
%  An old name for with_output_to_codes/2.
with_output_to_chars(Goal, Codes) :- with_output_to_codes(Goal, Codes).

%! read_from_chars(+Codes, -Term)
%  An old name for read_from_codes/2.
read_from_chars(Codes, Term) :- read_from_codes(Codes, Term).

%! read_term_from_chars(+Codes, -Term, +Options)
%  An old name for read_term_from_codes/3.
read_term_from_chars(Codes, Term, Options) :- read_term_from_codes(Codes, Term, Options).

%! open_chars_stream(+Codes, -Stream)
%  An old name for open_codes_stream/2.
open_chars_stream(Codes, Stream) :- open_codes_stream(Codes, Stream).

%! write_to_chars(@Term, -Codes, ?Tail)
%! atom_to_chars(@Term, -Codes, ?Tail)
%! number_to_chars(@Term, -Codes, ?Tail)
%! format_to_chars(+Format, +Arguments, -Codes, ?Tail)
%! with_output_to_chars(:Goal, -Codes, ?Tail)
%  Like the predicate with one argument fewer, but Codes end in Tail.
write_to_chars(Term, Codes, Tail) :- write_to_codes(Term, Codes, Tail).
atom_to_chars(Term, Codes, Tail) :- write_to_codes(Term, Codes, Tail).
number_to_chars(Term, Codes, Tail) :- write_to_codes(Term, Codes, Tail).
format_to_chars(Format, Arguments, Codes, Tail) :- format_to_codes(Format, Arguments, Codes, Tail).
with_output_to_chars(Goal, Codes, Tail) :- with_output_to_codes(Goal, Codes, Tail).
