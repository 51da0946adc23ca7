% Small libraries: stems, formats, sources of input, and old names.
:- use_module(library(dialect/hprolog), [chr_delete/3, or_list/2]).

from_input(Text, Goal) :-
    current_input(Former),
    setup_call_cleanup(( open_string(Text, Stream), set_input(Stream) ), Goal, set_input(Former)).

:- multifile prolog:message//1.
prolog:message(wordless) --> [].

with_errors_as_output(Goal) :-
    stream_property(Errors, alias(user_error)),
    current_output(Output),
    setup_call_cleanup(set_stream(Output, alias(user_error)), Goal, set_stream(Errors, alias(user_error))).

case(stems, Ss,
     atom_to_stem_list('Caresses, ponies agreed feed hopping filing falling happy sky relational 12 \c
                        generalizations adoption controlling probate rate cease électricité', Ss)).
case(unaccented, A, unaccent_atom('Éßæñ', A)).
case(format_spec, S, format_spec("a~w~2d~*c~`-t~:d", S)).
case(format_types, Ts, format_types("~a~*c~s~W~n", Ts)).
case(open_any, T, ( open_any(string("abc"), read, S, Close, []), read_string(S, _, T), close_any(Close) )).
case(shared, N, ( Part = f(A, _), sub_term_shared_variables(Part, g(Part, A), Vs), length(Vs, N) )).
case(hash, yes, ( term_hash(f(a, g(_)), 1, 100, H), term_hash(f(b, c), 1, 100, H), term_hash(f(_), 2, 100, V), var(V) )).
case(readln, W-L, from_input("It's A\nday. Next", readln(W, L, `.`, `'`, lowercase))).
case(functions, N, ( member(N, [pi/0, atan/2]), once(( current_arithmetic_function(F), functor(F, Name, A), N == Name/A )) )).
case(own_position, L, stream_position_data(line_count, position(9, 2, 3, 9), L)).
case(hprolog, L-B, ( chr_delete([a, b, a], a, L), or_list([1, 4], B) )).
case(no_words, T, with_output_to(string(T), with_errors_as_output(print_message(error, wordless)))).
case(version, yes,
     ( version(format("Pack 1.0", [])), with_output_to(string(T), with_errors_as_output(version)), once(sub_string(T, _, _, _, "Pack 1.0")) )).
case(folders, yes,
     ( tmp_file(shell, Folder), make_directory(Folder), pushd(Folder),
       make_directory(inner), open(file, write, S), close(S), mv(file, inner), exists_file('inner/file'),
       rm('inner/file'), delete_directory(inner), popd, delete_directory(Folder) )).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
