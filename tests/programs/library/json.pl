% library(http/json) with terms: reading, the places of mistakes, and the layout of writing.
:- use_module(library(http/json)).

:- multifile json:json_write_hook/4.
json:json_write_hook(date(Y, M, D), Stream, _, _) :- format(Stream, "\"~d-~d-~d\"", [Y, M, D]).

fault(Text, Fault-Line:Column) :-
    catch(atom_json_term(Text, _, []), error(syntax_error(Fault), stream(_, Line, Column, _)), true).

written(Term, Options, Text) :- atom_json_term(Text, Term, [as(string)|Options]).

sample(json([a=1, b=[1, json([c=[x, y]])], d=json([]), e=[]])).

case(values, T, atom_json_term('{"a": [true, false, null, "x", {}], "1": []}', T, [])).
case(numbers, T, atom_json_term('[0, -12, 1.5, 1e2, -2.5E-1, 123456789012345678901234567890]', T, [])).
case(escapes, Cs, ( atom_json_term('"\\u00e9\\ud83d\\ude00\\/\\b\\n\\"\\\\"', T, []), atom_codes(T, Cs) )).
case(options, T, atom_json_term(`[null, true, "x"]`, T, [null(nil), true(yes), value_string_as(string)])).
case(one_after_another, [A, B, C, Rest],
     ( open_string("12 [1]{}x", S), json_read(S, A), json_read(S, B), json_read(S, C), read_string(S, _, Rest) )).
case(end, T, atom_json_term(' ', T, [end_of_file(done)])).
case(faults, F,
     ( member(T, ['', '[1 2]', '{"a":1 "b"}', '{a:1}', '{"a" 1}', '\n [1,\n x]', '"a', '"\\x"', '"\\u12"',
                  '"\\ud83d"', tru, '1-2', '[1']),
       fault(T, F) )).
case(message, yes,
     ( catch(atom_json_term('\n[1 2]', _, []), E, message_to_string(E, T)), once(sub_string(T, _, _, _, "line 2, column 4")) )).
case(empty, T, written([[]], [width(1)], T)).
case(line, T, ( sample(S), written(S, [], T) )).
case(narrow, T, ( sample(S), written(S, [width(10)], T) )).
case(steps, T, ( sample(S), written(S, [width(30), step(4), tab(100), indent(1)], T) )).
case(just_fits, T, ( member(W, [15, 16]), written(json([a=1, b=2]), [width(W)], T) )).
case(unlimited, N, ( numlist(1, 50, L), written(L, [width(0)], T), split_string(T, "\n", "", Ls), length(Ls, N) )).
case(members, T, written(json([a-x, b("s"), "c"= @(true), d=true, e=1r4]), [], T)).
case(quoting, T, written('a"\\/</\n\t\x01\é', [], T)).
case(unknown, T, written([f(x)], [], T)).
case(serialized, T, written(f('X'), [serialize_unknown(true)], T)).
case(hook, T, written(date(2020, 1, 2), [], T)).
case(unbound, T, written([_], [], T)).
case(bad_member, T, written(json([f(a, b)]), [], T)).
case(is_json, I, ( nth1(I, [json([a=[1, @(null)]]), "s", _, @(x), json([a-1]), f(x)], T), is_json_term(T) )).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
