% Operators and syntax flags belong to a module, and a test unit is one.
:- op(700, xfx, from_user).
:- set_prolog_flag(double_quotes, chars).
:- use_module(parts/private_syntax, [sum/1, text/1, op(_, _, shared)]).

:- begin_tests(unit).
:- op(200, xfy, +).
:- set_prolog_flag(back_quotes, string).
in_unit(Sum, "text", `quoted`, a from_user b) :- Sum is 2*3+4.
:- end_tests(unit).

after_unit(Sum, "text", `q`) :- Sum is 2*3+4.

:- set_prolog_flag(character_escapes, false).
raw('C:\new\', 'it''s', 0'\).
:- set_prolog_flag(character_escapes, true).
:- set_prolog_flag(rational_syntax, natural).
natural([1/3, -2/4, 4/2, 1 / 3]).
:- set_prolog_flag(rational_syntax, compatibility).
:- set_prolog_flag(var_prefix, true).
prefixed(Abc, _x, _x).
:- set_prolog_flag(var_prefix, false).

show(Goal) :- ( catch(Goal, error(Error, _), true) -> true ; Error = failed ),
    ( var(Error) -> writeq(Goal) ; functor(Error, Name, _), writeq(Name) ), nl.

written(Flag, Value, Term) :-
    current_prolog_flag(Flag, Old),
    setup_call_cleanup(set_prolog_flag(Flag, Value), writeq(Term), set_prolog_flag(Flag, Old)), nl.

main :-
    show(sum(_)), show(text(_)), show(plunit_unit:in_unit(_, _, _, _)), show(after_unit(_, _, _)),
    forall(member(Name, [shared, withheld, owns, given, private_syntax:owns, plain_syntax:owns]),
           ( current_op(_, _, Name) -> writeln(operator) ; writeln(atom) )),
    writeq(owns(ann, cat)), nl,
    show(term_to_atom(_, 'ann owns cat')),
    atom_concat(no_such_, predicate, Undefined), show(Undefined),
    show(raw(_, _, _)), show(natural(_)), show(prefixed(_, 1, _)),
    written(character_escapes, false, ['a\\b', 'it''s']),
    string_chars(String, "ab"), written(back_quotes, string, String),
    written(var_prefix, true, ['Abc']).
