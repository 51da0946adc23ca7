% Reading from and writing to lists of character codes.
:- module(codesio,
          [ format_to_codes/3, format_to_codes/4, open_codes_stream/2, read_from_codes/2,
            read_term_from_codes/3, with_output_to_codes/2, with_output_to_codes/3,
            write_term_to_codes/3, write_term_to_codes/4, write_to_codes/2, write_to_codes/3
          ]).

:- meta_predicate with_output_to_codes(0, -),
    with_output_to_codes(0, -, ?).

%! with_output_to_codes(:Goal, -Codes)
%  Runs Goal once. Codes are what it writes.
with_output_to_codes(Goal, Codes) :- with_output_to(codes(Codes), Goal).

%! format_to_codes(+Format, +Arguments, -Codes)
%  Codes are what format/2 would write.
format_to_codes(Format, Arguments, Codes) :- format(codes(Codes), Format, Arguments).

%! write_to_codes(@Term, -Codes)
%  Codes are what write/1 would write.
write_to_codes(Term, Codes) :- format(codes(Codes), "~w", [Term]).

%! write_term_to_codes(@Term, -Codes, +Options)
%  Codes are what write_term/2 would write.
write_term_to_codes(Term, Codes, Options) :- with_output_to(codes(Codes), write_term(Term, Options)).

%! read_from_codes(+Codes, -Term)
%! read_term_from_codes(+Codes, -Term, +Options)
%  Term is read from Codes, as by read_term/2. The final period may be left out.
read_from_codes(Codes, Term) :- read_term_from_codes(Codes, Term, []).

read_term_from_codes(Codes, Term, Options) :-
    atom_codes(Atom, Codes),
    read_term_from_atom(Atom, Term, Options).

%! open_codes_stream(+Codes, -Stream)
%  Stream is an input stream that gives Codes.
open_codes_stream(Codes, Stream) :- open_string(Codes, Stream).

%! with_output_to_codes(:Goal, -Codes, ?Tail)
%! format_to_codes(+Format, +Arguments, -Codes, ?Tail)
%! write_to_codes(@Term, -Codes, ?Tail)
%! write_term_to_codes(@Term, -Codes, ?Tail, +Options)
%  Like the predicate with one argument fewer, but Codes end in Tail.
with_output_to_codes(Goal, Codes, Tail) :- with_output_to(codes(Codes, Tail), Goal).
format_to_codes(Format, Arguments, Codes, Tail) :- format(codes(Codes, Tail), Format, Arguments).
write_to_codes(Term, Codes, Tail) :- format(codes(Codes, Tail), "~w", [Term]).
write_term_to_codes(Term, Codes, Tail, Options) :- with_output_to(codes(Codes, Tail), write_term(Term, Options)).
