% Writes a program that matches random regular expressions against random texts, with a line of output for each.

write_cases(Seed, Count) :-
    set_random(seed(Seed)),
    portray_clause((main :- forall(case(Pattern, Text), show(Pattern, Text)))),
    portray_clause((show(Pattern, Text) :-
                        string_codes(Subject, Text),
                        catch(( re_matchsub(Pattern, Subject, Dict, [capture_type(range)])
                              ->  dict_pairs(Dict, _, All),
                                  findall(Key-Start-Length, ( member(Key-(Start-Length), All), Length > 0 ), Found)
                              ;   Found = none
                              ),
                              error(Formal, _),
                              functor(Formal, Found, _)),
                        format("~q ~w ~w~n", [Pattern, Text, Found]))),
    forall(between(1, Count, _), write_case).

write_case :-
    random_member(Flags, ['', '', '', '(?i)', '(?m)', '(?s)', '(?U)']),
    phrase(pattern(2), Parts),
    atomics_to_string([Flags|Parts], Pattern),
    random_between(0, 8, Length),
    findall(Code, ( between(1, Length, _), random_member(Code, [0xe9|`aaabbB1 -\n`]) ), Text),
    format("case(~q, ~w).~n", [Pattern, Text]).

pattern(Depth) --> sequence(Depth), ( { maybe(0.2) } -> ['|'], sequence(Depth) ; [] ).

sequence(Depth) --> item(Depth), ( { maybe(0.5) } -> sequence(Depth) ; [] ).

% A repeated group starts with a character, because engines differ in when they stop repeating an empty match.
item(Depth) -->
    { random(Chance), Below is Depth - 1 },
    (   { Chance < 0.15 }
    ->  one_of(['^', '$', '\\b', '\\B', '\\A', '\\z', '\\Z', '(?<=a)', '(?<!\\w)'])
    ;   { Chance < 0.25, Depth > 0 }
    ->  one_of(['(', '(?=', '(?!', '(?>', '(?i:']), pattern(Below), [')']
    ;   { Chance < 0.4, Depth > 0 }
    ->  one_of(['(', '(?:']), character, sequence(Below), [')'], quantifier
    ;   { Chance < 0.45 }
    ->  ['(', a, '|', b, ')', '\\g{-1}']
    ;   character, quantifier
    ).

character -->
    one_of([ a, a, b, b, 'B', '.', '-', ' ', '\\n', '\\xe9', '\\w', '\\W', '\\d', '\\s', '\\S', '\\h', '[ab]', '[^a]',
             '[\\w-]', '[^\\W1]', '[[:alpha:]]', '\\p{L}', '\\R' ]).

quantifier --> one_of(['', '', '', '', *, +, ?, '*?', '+?', '??', '*+', '{2}', '{0,2}', '{1,}']).

one_of(Choices) --> { random_member(Choice, Choices) }, [Choice].
