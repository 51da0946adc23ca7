% Makes random goals on terms, numbers and text. show/2 prints what each gives, in any Prolog.

%! write_cases(+Topic, +Seed, +Count)
%  Writes a program whose main/0 shows the outcomes.
write_cases(Topic, Seed, Count) :-
    set_random(seed(Seed)),
    forall(between(1, Count, _), write_case(Topic)),
    listing([main/0, show/2]).

write_case(Topic) :-
    goal(Topic, Result, Goal),
    write_canonical(case(Result, Goal)),
    writeln('.').

main :- forall(case(Result, Goal), show(Result, Goal)).

show(Result, Goal) :-
    write_canonical(Goal),
    catch(findall(Result, Goal, Outcome), error(Formal, _), functor(Formal, Outcome, _)),
    format(" gives ~q~n", [Outcome]).

goal(write, Text, format(string(Text), Format, [Term])) :-
    random_member(Format, ["~w", "~q", "~q"]),
    term(3, Term).
goal(read, Text, (term_string(Term, Source), format(string(Text), "~k", [Term]))) :-
    phrase(source(3), Tokens),
    atomic_list_concat(Tokens, Atom),
    atom_string(Atom, Source).
goal(compare, Order, compare(Order, Left, Right)) :-
    comparable(2, Left),
    comparable(2, Right).
% Of two faults in an expression, either may be found first.
goal(arithmetic, Value, catch(Value is Expression, _, Value = error)) :-
    expression(3, Expression).
goal(text, Result, Goal) :-
    text("ab ,", 8, Text), text("a ,", 2, Some), text("b ,", 2, Others),
    Number is random(200000) - 100000, Float is Number / 64.0, Places is random(5), Column is random(16),
    random_member(Result-Goal,
                  [ Parts-split_string(Text, Some, Others, Parts),
                    Parts-atomic_list_concat(Parts, ',', Text),
                    (Before/After)-sub_atom(Text, Before, _, After, Some),
                    Part-sub_string(Text, _, Places, _, Part),
                    Part-normalize_space(atom(Part), Text),
                    Part-format(atom(Part), "~*d ~*D ~*f ~*e", [Places, Number, Places, Number, Places, Float, Places, Float]),
                    Part-format(atom(Part), "~w~t~*|~t~w~t~*+~`.t~w~20|", [Text, Column, Some, Places, Others])
                  ]).

text(Alphabet, Longest, Text) :-
    string_chars(Alphabet, Chars),
    random_between(0, Longest, Length),
    length(Chosen, Length),
    maplist({Chars}/[Char]>>random_member(Char, Chars), Chosen),
    string_chars(Text, Chosen).

% A tree of at most this depth, from lists of leaves and of Name/Arity.
tree(Depth, Leaves, Functors, Tree) :-
    (   ( Depth =:= 0 ; maybe(0.2) )
    ->  random_member(Tree, Leaves)
    ;   random_member(Name/Arity, Functors),
        Deeper is Depth - 1,
        length(Arguments, Arity),
        maplist(tree(Deeper, Leaves, Functors), Arguments),
        ( Name == list -> Tree = Arguments ; Tree =.. [Name|Arguments] )
    ).

term(Depth, Term) :-
    tree(Depth,
         [a, b, 'B', 'a b', '', [], {}, ',', '|', ;, !, -, *, mod, \+, 'it\'s', 'a\nb', "s", "\"", 0, 1, -1, 2.5, -0.5, 1.0e20],
         [ f/1, g/2, 'F'/1, list/1, list/2, {}/1, (-)/1, (+)/1, (\)/1, (\+)/1, (:-)/1, (dynamic)/1, (-)/2, (+)/2, (*)/2, (^)/2,
           (**)/2, (=)/2, (is)/2, (mod)/2, (:)/2, (',')/2, (;)/2, (->)/2, (:-)/2 ],
         Term).

comparable(Depth, Term) :-
    tree(Depth, [a, b, ab, 'B', '', "a", "b", 0, 1, -1, 1.0, 0.0, -0.0, 2.5, 1.0e30, 100000000000000000000], [f/1, f/2, g/1, g/2], Term).

expression(Depth, Expression) :-
    tree(Depth,
         [0, 1, 2, 3, -1, -7, 10, 255, 1152921504606846975, -9223372036854775807, 100000000000000000000, 0.5, -2.5, 3.0],
         [ (+)/2, (-)/2, (*)/2, (+)/2, (-)/2, (*)/2, (/)/2, (//)/2, (mod)/2, (rem)/2, (div)/2, gcd/2, (/\)/2, (\/)/2, (xor)/2,
           (-)/1, (\)/1, abs/1, sign/1, float/1, integer/1, truncate/1, floor/1, ceiling/1, round/1, sqrt/1 ],
         Expression).

source(Depth) -->
    { Deeper is Depth - 1, ( Depth =:= 0 -> Choice = 0 ; Choice is random(10) ) },
    source(Choice, Deeper).

source(Choice, _) --> { Choice < 2 }, !,
    one_of([a, 'X', '_', '\'b c\'', '[]', '{}', '"s"', '`c`', '1', '-1', '2.5', '1.0e3', '0\'a', '0x1F', '0b11', '1_000', '\'\\x41\\\\n\'']).
source(Choice, Depth) --> { Choice < 6 }, !,
    source(Depth),
    one_of([' + ', ' - ', ' * ', ' / ', ' ^ ', ' mod ', ' = ', ' , ', ' ; ', ' -> ', ' /* c */ - ']),
    source(Depth).
source(6, Depth) --> !, one_of(['- ', '+ ', '\\ ']), source(Depth).
source(_, Depth) -->
    { random_member(Open-Close, ['('-')', 'f('-')', '['-']', '[a|('-')]', '{'-'}', '-('-')', '(\\+ '-')']) },
    [Open], source(Depth), [Close].

one_of(Tokens) --> { random_member(Token, Tokens) }, [Token].
