% Terms as bytes that read back the same, whatever the operators and flags are by then.
%
% A term is a line of UTF-8, written without operators. Its cycles and attributes are kept as goals beside it.
:- module(fastrw,
          [fast_read/1, fast_read/2, fast_term_serialized/2, fast_write/1, fast_write/2, fast_write_to_string/3]).

%! fast_term_serialized(?Term, ?Bytes)
%  The string Bytes stands for Term, which may be cyclic and have attributed variables.
fast_term_serialized(Term, Bytes) :-
    (   var(Bytes)
    ->  term_attvars(Term, Variables),
        maplist(get_attrs, Variables, Attributes),
        copy_term_nat(v(Term, Variables, Attributes), Plain),
        ( acyclic_term(Plain) -> Skeleton = Plain, Cycles = [] ; term_factorized(Plain, Skeleton, Cycles) ),
        format(string(Text), "~k.~n", [Skeleton-Cycles]),
        string_bytes(Text, Codes, utf8),
        string_codes(Bytes, Codes)
    ;   string_codes(Bytes, Codes),
        string_bytes(Text, Codes, utf8),
        term_string(Read, Text, [module(system), double_quotes(string)]),
        ( Read = Skeleton-Cycles, is_list(Cycles), maplist(equal_, Cycles), Skeleton = v(Own, Variables, Attributes)
        ->  maplist(put_attrs, Variables, Attributes),
            Term = Own
        ;   syntax_error(fastrw_magic_expected)
        )
    ).

equal_(Term = Term).

%! fast_write(+Term)
%! fast_write(+Stream, +Term)
%  Writes Term to a binary stream, for fast_read/2.
fast_write(Term) :- current_output(Out), fast_write(Out, Term).
fast_write(Out, Term) :- fast_write_to_string(Term, Bytes, []), maplist(put_byte(Out), Bytes).

%! fast_write_to_string(+Term, -Bytes, ?Tail)
%  Bytes is the list of what fast_write/2 would write, with Tail after it.
fast_write_to_string(Term, Bytes, Tail) :-
    fast_term_serialized(Term, String),
    string_codes(String, Own),
    append(Own, Tail, Bytes).

%! fast_read(-Term)
%! fast_read(+Stream, -Term)
%  Reads a term that fast_write/2 has written, or end_of_file.
fast_read(Term) :- current_input(In), fast_read(In, Term).
fast_read(In, Term) :-
    line_(In, Bytes),
    ( Bytes == [] -> Term = end_of_file ; fast_term_serialized(Term, Bytes) ).

line_(In, Bytes) :-
    get_byte(In, Byte),
    ( ( Byte == -1 ; Byte == 0'\n ) -> Bytes = [] ; Bytes = [Byte|More], line_(In, More) ).
