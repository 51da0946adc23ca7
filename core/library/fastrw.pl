% Terms as bytes that read back the same, whatever the operators and flags are by then.
%
% core/src/builtins/term_bytes.rs has the encoding. The cycles and attributes of a term are kept beside it.
:- module(fastrw,
          [fast_read/1, fast_read/2, fast_term_serialized/2, fast_write/1, fast_write/2, fast_write_to_string/3]).

%! fast_term_serialized(?Term, ?Bytes)
%  The string Bytes stands for Term, which may be cyclic and have attributed variables.
fast_term_serialized(Term, Bytes) :-
    (   var(Bytes)
    ->  term_attvars(Term, Variables),
        maplist(get_attrs, Variables, Attributes),
        Whole = v(Term, Variables, Attributes),
        (   acyclic_term(Whole)
        ->  Skeleton = Whole, Cycles = []
        ;   copy_term_nat(Whole, Plain),
            term_factorized(Plain, Skeleton, Cycles)
        ),
        '$term_bytes'(Skeleton-Cycles, Bytes)
    ;   (   '$bytes_term'(Bytes, Skeleton-Cycles),
            is_list(Cycles), maplist(equal_, Cycles), Skeleton = v(Own, Variables, Attributes),
            maplist(put_attrs, Variables, Attributes)
        ->  Term = Own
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
    get_byte(In, First),
    (   First == -1
    ->  Term = end_of_file
    ;   First == 0'T, phrase(( length_(In, 0, Length), bytes_(Length, In) ), Bytes)
    ->  fast_term_serialized(Term, [First|Bytes])
    ;   syntax_error(fastrw_magic_expected)
    ).

% A length comes in groups of seven bits, the lowest first.
length_(In, Shift, Length) -->
    byte_(In, Byte),
    (   { Byte < 0x80 }
    ->  { Length is Byte << Shift }
    ;   { Shift < 56, Next is Shift + 7 },
        length_(In, Next, Higher),
        { Length is Higher + ((Byte - 0x80) << Shift) }
    ).

bytes_(Count, In) --> ( { Count =:= 0 } -> [] ; byte_(In, _), { Left is Count - 1 }, bytes_(Left, In) ).

byte_(In, Byte) --> { get_byte(In, Byte), Byte >= 0 }, [Byte].
