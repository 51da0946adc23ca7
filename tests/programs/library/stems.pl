% Stems of words, Unicode mappings, and terms as bytes.
:- use_module(library(porter_stem)).
:- use_module(library(unicode)).
:- include('../builtins/show').

words([ caresses, ponies, caress, cats, feed, agreed, plastered, bled, motoring, sing, conflated, troubled, sized,
        hopping, falling, hissing, failing, filing, happy, sky, 'Relational', conditional, rational, conformabli,
        vietnamization, sensibiliti, triplicate, formative, hopeful, revival, adjustment, adoption, opinion, probate,
        rate, cease, controlling, roll, archaeology, generalizations, is, yyy, sayings, 'na\xef\ve' ]).

% Term is the same after a way through a string and through a file.
survives(Term) :-
    fast_term_serialized(Term, Bytes),
    fast_term_serialized(Copy, Bytes),
    Copy =@= Term,
    tmp_file_stream(binary, File, Out),
    fast_write(Out, Term), fast_write(Out, next),
    close(Out),
    open(File, read, In, [type(binary)]),
    fast_read(In, First), fast_read(In, next), fast_read(In, end_of_file),
    close(In),
    delete_file(File),
    First =@= Term.

case(\+ \+ ( words(W), maplist(porter_stem, W, S), write(S) )).
case(atom_to_stem_list('The cats, 3 Running!', _)).
case(\+ \+ ( atom_codes(A, [0xc9, 0xe7, 0xf1]), unaccent_atom(A, P), write(P) )).
case(\+ \+ ( atom_codes(A, [0xc9, 0'A]), unicode_map(A, P, [casefold, stripmark, decompose]), write(P) )).
case(unicode_map(a, _, [foo])).
case(survives(f(X, _, X, "a\nb", '$VAR'(1), - 1, -(1), 1r3, 0.1, [a|_], {a}))).
case(\+ \+ ( X = f(X, a), survives(X) )).
case(\+ \+ ( dif(X, a), fast_term_serialized(X, B), fast_term_serialized(Y, B), Y \= a, Y = b )).
case(survives(t{1:[], a:_{b:X}, c:X})).
case(\+ \+ ( Big is -(7 ** 99), survives(f(Big, -1, -0.0, 1.0Inf, 1.5NaN, '\x3b1\\n', "", g(), '[]', '$dict'(t))) )).
case(\+ \+ ( numlist(1, 300, L), survives(L) )).
case(fast_term_serialized(_, "f(x)")).
case(\+ \+ ( fast_term_serialized(f(a, "b", 1.5, t{k:_}), B), sub_string(B, 0, _, 1, Cut), fast_term_serialized(_, Cut) )).
