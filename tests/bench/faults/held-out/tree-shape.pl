height(leaf, 0).
height(node(L, _, R), H) :-
    height(L, HL),
    height(R, HR),
    H is max(HL, HR) + 1.

balanced(leaf).
balanced(node(L, _, R)) :-
    height(L, HL),
    height(R, HR),
    abs(HL - HR) =< 1,
    balanced(L),
    balanced(R).

nodes(leaf, 0).
nodes(node(L, _, R), N) :-
    nodes(L, NL),
    nodes(R, NR),
    N is NL + NR + 1.

% holds: height(node(node(leaf, 1, leaf), 2, leaf), 2)
% holds: nodes(node(node(leaf, 1, leaf), 2, leaf), 2)
% holds: balanced(node(node(leaf, 1, leaf), 2, leaf))
% fails: balanced(node(node(node(leaf, 0, leaf), 1, leaf), 2, leaf))
