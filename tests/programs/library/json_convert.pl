% library(http/json_convert): declared terms to objects and back.
:- use_module(library(http/json_convert)).

:- json_object
    point(x:integer, y:integer) + [type=point],
    person(name:atom, age:integer=3),
    shape(corners:list(point/2), closed:boolean),
    box(content).

case(out, J, prolog_to_json([point(1, 2), a, box(point(3, 4))], J)).
case(out_typed, J, prolog_to_json(shape([point(1, 2)], true), J)).
case(out_wrong_type, J, prolog_to_json(point(a, 2), J)).
case(out_undeclared, J, prolog_to_json(circle(1), J)).
case(in, T, json_to_prolog(json([y=1, x=2, type=point]), T)).
case(in_default, T, json_to_prolog(json([name=ann]), T)).
case(in_typed, T, json_to_prolog(json([corners=[json([x=1, y=2])], closed= @(false)]), T)).
case(in_undeclared, T, json_to_prolog(json([other=json([content=1])]), T)).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
