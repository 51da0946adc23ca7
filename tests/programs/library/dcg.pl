% library(dcg/basics) and library(dcg/high_order), reading and writing.
:- use_module(library(dcg/basics)).
:- use_module(library(dcg/high_order)).

reads(Body, Text, Rest) :-
    atom_codes(Text, Codes),
    phrase(Body, Codes, Left),
    atom_codes(Rest, Left).

writes(Body, Text) :-
    phrase(Body, Codes),
    atom_codes(Text, Codes).

comma --> ",", blanks.

case(integer, N-R, (member(T, ['12a', '-3', '+4', '-', a]), reads(integer(N), T, R))).
case(number, N-R, (member(T, ['1.x', '-1.5e-2x', '1e3', '.5']), reads(number(N), T, R))).
case(float, F, (member(T, ['2.5', '2']), reads(float(F), T, ''))).
case(hexadecimal, N-R, reads(xinteger(N), fFg, R)).
case(digits, Ds-R, reads(digits(Ds), '12a', R)).
case(string_grows, R, reads(string(_), ab, R)).
case(string_without, R, reads(string_without(",;", _), 'ab;c', R)).
case(whites, R, reads(whites, ' \t\na', R)).
case(blanks, R, reads((blanks, nonblanks(_)), ' \n ab c', R)).
case(blanks_to_nl, R, (member(T, [' \n a', ' ', ' a']), reads(blanks_to_nl, T, R))).
case(eol, R, (member(T, ['\r\na', '', a]), reads(eol, T, R))).
case(remainder, Cs, reads((digit(_), remainder(Cs)), '1ab', '')).
case(lower, C, (member(T, ['A', a, '1']), reads(alpha_to_lower(C), T, ''))).
case(variable, V-R, reads(prolog_var_name(V), 'Ab_1 c', R)).
case(writing, T, writes((atom(f(x)), integer(-1), comma, number(2.5), xinteger(255)), T)).
case(longest_first, R, reads(sequence(digit, _), '12a', R)).
case(separated, L-R, reads(sequence(integer, comma, L), '1, 2,3x', R)).
case(separator_commits, L, reads(sequence(integer, comma, L), '1,2,', _)).
case(enclosed, L, (member(T, ['[]', '[1,2]', '[1,]']), reads(sequence(`[`, integer, comma, `]`, L), T, ''))).
case(optional, N, (member(T, ['7', x]), reads(optional(integer(N), {N = 0}), T, _))).
case(foreach, T, writes(foreach(between(1, 3, N), integer(N), comma), T)).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
