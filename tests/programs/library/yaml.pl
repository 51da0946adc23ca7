% library(yaml): blocks, brackets, scalars and anchors, and writing what can be read back.
lines(Lines, Value) :- atomic_list_concat(Lines, '\n', Text), yaml_read(string(Text), Value).

written(Value, Text) :- with_output_to(string(Text), ( current_output(Stream), yaml_write(Stream, Value) )).

case(blocks, V, lines(['---', '# note', 'a: 1  # one', 'b:', '  - x y', '  - k: v', '    l: ~', 'c:', '- - 1', '  - 2', '7: z'], V)).
case(brackets, V, lines(['a: [1.5, "s\\n\\u00e9", {d: null, "e": [x, ]},', '  \'it\'\'s\'', ']'], V)).
case(scalars, V, lines(['[0x1F, 0o7, -3, 1e3, -.inf, True, yes, 1.2.3, "http://a#b", a:b]'], V)).
case(long_scalars, V, lines(['a: one', '  two', '', '  three', 'b: "x', '  y"', 'c:'], V)).
case(block_scalars, V, lines(['a: |', '  l1', '   l2', '', 'b: >-', '  l1', '  l2', '', '  l3', 'c: |+', '  k', '', 'd: 1'], V)).
case(anchors, V, lines(['- &a', '  k: 1', '- *a', '- &b [x]', '- *b'], V)).
case(tags, V, lines(['- !!str 1', '- !own x', '- !!binary aGk='], V)).
case(malformed, yes, ( member(Ls, [['a: [1'], ['a:', '    b: 1', '  c: 2']]), catch(( lines(Ls, _), fail ), error(_, _), true) )).
case(write, T, written(_{a:1, b:[x, "y z", _{c:null, d:[]}, [1, 2]], e:_{f:"a: b", h:_{}}}, T)).
case(read_back, V, ( written(["12", "l1\nl2", "", "- x", " y", "it's #1"], T), yaml_read(string(T), V) )).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
