% listing/1 shows the source's names, `=>` rules and declarations.
:- use_module(shapes).

:- dynamic pair/2, made/1.
:- thread_local own/1.
:- multifile hook/1.
:- meta_predicate twice(0).
:- table reach/1, cost(_, min).
:- table current/0 as incremental.

pair(Left, Right) :- related(Left, _Ignored, Right, _).
pair(Same, Same).
pair(a, b).
words(A, Count) --> word(A), more(Count, _).
article(Kind) --> [the], word(Kind).
article(none) --> [a].
size(box(Width)) => writeln(Width).
size(_) => true.
twice(Goal) :- Goal, Goal.
reach(Node) :- pair(Node, _).
cost(a, 1).
current.
long(Alpha, Beta, Gamma) :- some_predicate(Alpha, Beta, Gamma, Alpha, Beta, Gamma, 'Text'), short(Alpha, [Alpha, Beta, Gamma, Beta, Beta]).
branches(List) :- forall(member(X, List), ( X > 0 -> true ; twice(( write(X), nl )) )).

main :-
    assertz((made(X) :- related(X, Y, Y, _))),
    assertz((matched(f(Z), Z) => true)),
    listing([pair, made, matched, own, hook, words//2, article, size, twice, reach, cost, current, long, branches]),
    listing(pair(a, a)),
    listing(area),
    listing(shapes:side),
    listing(atom_length/2),
    listing(pair, [variable_names(generated)]),
    listing(made, [source(true)]),
    with_output_to(string(Text), listing(words, [source(true)])),
    split_string(Text, "\n", "", [_|Lines]),
    print(Lines), nl,
    catch(listing(nothing), error(Error, _), ( print(Error), nl )).
