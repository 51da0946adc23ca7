:- include('../sweep').

case(atom_codes, 20000, N) :- forall(between(1, N, _), ( atom_codes(hello_world, C), atom_codes(_, C) )).
case(atom_chars, 20000, N) :- forall(between(1, N, _), ( atom_chars(hello_world, C), atom_chars(_, C) )).
case(string_chars, 20000, N) :- forall(between(1, N, _), ( string_chars("hello world", C), string_chars(_, C) )).
case(char_code, 30000, N) :- forall(between(1, N, _), ( char_code(a, C), char_code(_, C), atom_length(abc, _) )).
case(char_type, 20000, N) :- forall(between(1, N, _), ( char_type(a, alpha), code_type(0'7, digit(_)), \+ char_type(x, space), char_type(a, to_lower(_)) )).
case(number_codes, 10000, N) :- forall(between(1, N, I), ( number_codes(I, C), number_codes(_, C) )).
case(atom_number, 20000, N) :- forall(between(1, N, _), ( atom_number('1234', _), number_string(_, "12.5"), \+ atom_number(abc, _) )).
case(float_text, 5000, N) :- forall(between(1, N, I), ( F is I / 7.0, number_codes(F, _), format(atom(_), '~2f', [F]) )).
case(atom_concat, 10000, N) :- forall(between(1, N, I), atom_concat(prefix_, I, _)).
case(atom_prefix, 30000, N) :- forall(between(1, N, _), ( atom_concat(pre, _, prefix), sub_atom(prefix, _, _, 0, fix) )).
case(atom_splits, 1000, N) :- forall(( between(1, N, _), atom_concat(_, _, abcdefghijklmnop) ), true).
case(string_concat, 20000, N) :- forall(between(1, N, _), string_concat("hello ", "world", _)).
case(atomic_list_concat, 5000, N) :- forall(between(1, N, I), ( atomic_list_concat([a, I, "c", d], ',', A), atomic_list_concat(_, ',', A) )).
case(split_string, 5000, N) :- forall(between(1, N, _), split_string("alpha, beta, gamma, delta, 12, 34", ",", " ", _)).
case(case, 10000, N) :- forall(between(1, N, _), ( upcase_atom(hello_world, _), string_lower("Hello World", _) )).
case(normalize_space, 5000, N) :- forall(between(1, N, _), normalize_space(atom(_), "  some   words  here ")).
case(each_character, 10000, N) :- long_atom(N, 0'a, A), forall(sub_atom(A, _, 1, _, _), true).
case(each_greek_character, 10000, N) :- long_atom(N, 0x3b1, A), forall(sub_atom(A, _, 1, _, _), true).
case(greek_at_random, 5000, N) :- long_atom(N, 0x3b1, A), shuffled(N, L), forall(( member(X, L), I is X mod N + 1 ), string_code(I, A, _)).
case(greek_from_both_ends, 5000, N) :- long_atom(N, 0x3b1, A), atom_string(A, S), forall(between(1, N, I), ( J is I - 1, sub_string(S, J, 1, _, _), sub_string(S, _, 1, J, _) )).
case(first_occurrence, 3000, N) :- long_atom(N, 0'a, A), forall(between(1, N, _), once(sub_atom(A, _, _, _, def))).
case(all_occurrences, 50000, N) :- long_atom(N, 0'a, A), findall(B, sub_atom(A, B, _, _, def), _).
case(contains, 20000, N) :- forall(between(1, N, _), ( sub_string("the quick brown fox", _, _, _, "brown"), \+ sub_atom(hello, _, _, _, z) )).
case(format_to_atom, 5000, N) :- forall(between(1, N, I), format(atom(_), '~w has ~d items and ~a', [f(x), I, more])).
case(format_columns, 3000, N) :- forall(between(1, N, I), format(string(_), '~w~t~12|~t~d~8+', [name, I])).
case(with_output_to, 3000, N) :- forall(between(1, N, I), with_output_to(string(_), write(f(I)))).
case(term_to_atom, 3000, N) :- forall(between(1, N, I), term_to_atom(f(I, [a, 'B'], X + Y), _)).
case(atom_to_term, 2000, N) :- forall(between(1, N, _), term_to_atom(_, 'foo(X, [1, 2, 3], a + b * Y)')).
case(grammar, 3000, N) :- forall(between(1, N, _), phrase(words(_), `one two three four`)).
case(phrase, 30000, N) :- forall(between(1, N, _), phrase(letters_(_), `a`)).
case(grammar_basics, 2000, N) :- forall(between(1, N, _), phrase(( integer(_), blanks, string_without(`,`, _), ",", number(_) ), `12 abc,3.5`)).
case(term_hash, 10000, N) :- forall(between(1, N, I), term_hash(f(I, [a, b]), _)).
case(variant_sha1, 3000, N) :- forall(between(1, N, I), variant_sha1(f(I, _), _)).
case(regular_expression, 1000, N) :- forall(between(1, N, _), re_matchsub("(\\w+)@(\\w+)", "write to name@place today", _, [])).
case(format_time, 2000, N) :- forall(between(1, N, I), format_time(atom(_), '%Y-%m-%d', I)).
case(date_to_stamp, 3000, N) :- forall(between(1, N, I), date_time_stamp(date(2000, 1, I, 0, 0, 0, 0, -, -), _)).
case(wildcard, 3000, N) :- forall(between(1, N, _), wildcard_match("*1*.[Tt]xt", 'file123.Txt')).
case(serialized_terms, 1000, N) :- numlist(1, 50, L), forall(between(1, N, _), ( fast_term_serialized(L, S), fast_term_serialized(_, S) )).
case(syntax_errors, 1000, N) :- forall(between(1, N, _), catch(term_to_atom(_, 'foo(a,'), _, true)).
case(json, 300, N) :- forall(between(1, N, _), ( atom_json_term('{"a": [1, 2, 3], "b": {"c": "text"}}', T, []), atom_json_term(_, T, [as(atom)]) )).
case(csv, 300, N) :- forall(between(1, N, _), phrase(csv(_), `a,1,2.5\nb,2,"x y"\n`)).

:- use_module(library(dcg/basics)).
:- use_module(library(http/json)).

words([W|Ws]) --> letters_(Cs), { atom_codes(W, Cs) }, ( " " -> words(Ws) ; { Ws = [] } ).
letters_([C|Cs]) --> [C], { code_type(C, alpha) }, !, letters_(Cs).
letters_([]) --> [].
