% The dot notation of dicts: where each access is evaluated, and the functions.
:- use_module(library(aggregate)).

point:Point.scaled(Factor) := point{x:X, y:Y} :-
    X is Point.x * Factor,
    Y is Point.y * Factor.
point:Point.sum() := Point.x + Point.y.

:- meta_predicate twice(0).

person(_{name:ann, age:30, home:_{city:oslo}}).
person(_{name:bob, age:12}).

name_of(Person, Person.name).

greeting(Person) --> [hello, Person.name], { Person.age > 18 }.

stage(Person, Stage), Person.age > 18 => Stage = adult(Person.name).
stage(Person, Stage) => Stage = child(Person.name).

:- Dict = _{k:directive}, writeln(Dict.k).

case(chain, City) :- once(person(P)), City = P.home.city.
case(head, Name) :- person(P), name_of(P, Name).
case(any_key, Key-Value) :- Value = t{a:1}.Key.
case(integer_key, t{1:one}.1).
case(get, City) :- person(P), City = P.get(home/city).
case(default, City) :- person(P), City = P.get(home/city, unknown).
case(put, t{a:1}.put(b, 2).put(_{a:3}).put([c=4])).
case(put_path, Dict) :- Dict = t{a:u{b:1}}.put(a/c, 2).put(x/y, 3).
case(nested, New) :- Dict = t{a:1}, New = Dict.put(b, Dict.a).
case(function, Sum) :- Sum is point{x:1, y:2}.scaled(10).sum().
case(list, [a(1), b=2].b).
case(missing, Value) :- Value = t{a:1}.b.
case(no_dict, Value) :- Term = f(x), Value = Term.a.
case(branch, City) :- person(P), ( P.age > 18 -> City = P.home.city ; City = none ).
case(negation, Name) :- person(P), \+ _ = P.get(home), Name = P.name.
case(findall, Names) :- findall(Name, ( person(P), Name = P.name ), Names).
case(forall, yes) :- forall(person(P), P.age > 1).
case(setof, Ages) :- setof(Age, P^( person(P), Age = P.age ), Ages).
case(aggregate, Sum) :- aggregate_all(sum(Age), ( person(P), Age = P.age ), Sum).
case(catch, Key) :- catch(_ = t{}.a, error(existence_error(key, Key, _), _), true).
case(closure, Sums) :- Dict = t{n:1}, maplist(plus(Dict.n), [1, 2], Sums).
case(lambda, Sums) :- Dict = t{n:1}, maplist([X, Y]>>(Y is X + Dict.n), [1, 2], Sums).
case(declared, Name) :- twice(( person(P), Name = P.name )).
case(grammar, Words) :- person(P), phrase(greeting(P), Words).
case(single_sided, Stage) :- person(P), stage(P, Stage).
case(expand_goal, Goal) :- term_string(Read, "p(D.k)"), expand_goal(Read, Goal).
case(expand_term, Clause) :- term_string(Read, "p(D, D.k)"), expand_term(Read, Clause).

twice(Goal) :- \+ \+ Goal, Goal.

main :-
    forall(clause(case(Name, _), _),
           ( catch(findall(Value, case(Name, Value), Outcome), error(Outcome, _), true),
             numbervars(Outcome, 0, _),
             format("~w: ~p~n", [Name, Outcome])
           )).
