% library(http/json) with dicts.
:- use_module(library(http/json)).
:- use_module(library(term_to_json)).

read_as(Text, Options, Dict) :- atom_json_dict(Text, Dict, [default_tag(json)|Options]).

case(read, D, read_as('{"b": [true, null, "x"], "a": {"1": 2.5}}', [], D)).
case(atoms, D, read_as('{"a": "x"}', [value_string_as(atom)], D)).
case(tag, D, read_as('{"type": "point", "x": 1}', [tag(type)], D)).
case(no_tag, yes, ( atom_json_dict('{}', D, []), is_dict(D, Tag), var(Tag) )).
case(twice, D, read_as('{"a": 1, "a": 2}', [], D)).
case(any_term, J, term_to_json(f(X, _, X, Y, [a, "s", @(true), 4294967296], t{k:g(1.5)}), ['Y'=Y], J)).
case(write, T, atom_json_dict(T, _{a:[null, true, x, "y"], b:_{}}, [])).
case(write_tag, T, with_output_to(string(T), json_write_dict(current_output, point{x:1}, [tag(type)]))).
case(write_narrow, T, atom_json_dict(T, [_{a:1, b:[2]}], [width(8), as(string)])).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
