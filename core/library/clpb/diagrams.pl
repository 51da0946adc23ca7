% Reduced, ordered binary decision diagrams.
%
% A diagram is 0, 1 or node(Id, Level, Low, High), with levels rising in the standard order. A table
% makes each node once and remembers results. It lasts for one constraint, so nothing piles up, and
% an older diagram must be imported into it first.

id_(node(Id, _, _, _), Id).
id_(0, 0).
id_(1, 1).

same_(A, B) :- id_(A, Id), id_(B, Id).

node_(Level, Low, High, Table, Node) :-
    id_(Low, LowId),
    id_(High, HighId),
    (   LowId == HighId
    ->  Node = Low
    ;   ht_get(Table, node(Level, LowId, HighId), Known)
    ->  Node = Known
    ;   ht_size(Table, Size),
        Id is Size + 2,
        Node = node(Id, Level, Low, High),
        ht_put_new(Table, node(Level, LowId, HighId), Node)
    ).

% Folds a diagram from the bottom up. The leaves have the values Zero and One, and call(Step, Level,
% Low, High, Value) runs once for each node.
fold_(Step, Zero, One, Diagram, Value) :-
    ht_new(Seen),
    fold_node_(Diagram, folding(Step, Zero, One, Seen), Value).

fold_node_(0, folding(_, Zero, _, _), Zero).
fold_node_(1, folding(_, _, One, _), One).
fold_node_(node(Id, Level, Low, High), Folding, Value) :-
    Folding = folding(Step, _, _, Seen),
    (   ht_get(Seen, Id, Known)
    ->  Value = Known
    ;   fold_node_(Low, Folding, LowValue),
        fold_node_(High, Folding, HighValue),
        call(Step, Level, LowValue, HighValue, Value),
        ht_put_new(Seen, Id, Value)
    ).

% Rebuilds the diagram Old in Table. Changes are pairs that give a level a truth value, or a new
% level in the same order.
import_(Old, Changes, Table, Diagram) :- fold_(import_node_(Changes, Table), 0, 1, Old, Diagram).

import_node_(Changes, Table, Level, Low, High, Node) :-
    ( memberchk(Level-Change, Changes) -> true ; Change = Level ),
    (   Change == 0 -> Node = Low
    ;   Change == 1 -> Node = High
    ;   node_(Change, Low, High, Table, Node)
    ).

combine_with_(Operation, Table, A, B, Diagram) :- combine_(Operation, A, B, Table, Diagram).

combine_(Operation, A, B, Table, Diagram) :-
    id_(A, IdA),
    id_(B, IdB),
    (   ( terminal_case_(Operation, IdA, B, Known) ; terminal_case_(Operation, IdB, A, Known) )
    ->  Diagram = Known
    ;   IdA == IdB
    ->  same_operands_(Operation, A, Diagram)
    ;   ht_get(Table, result(Operation, IdA, IdB), Known)
    ->  Diagram = Known
    ;   first_level_(A, B, Level),
        branches_(A, Level, LowA, HighA),
        branches_(B, Level, LowB, HighB),
        combine_(Operation, LowA, LowB, Table, Low),
        combine_(Operation, HighA, HighB, Table, High),
        node_(Level, Low, High, Table, Diagram),
        ht_put_new(Table, result(Operation, IdA, IdB), Diagram)
    ).

terminal_case_(and, 0, _, 0).
terminal_case_(and, 1, Other, Other).
terminal_case_(or, 0, Other, Other).
terminal_case_(or, 1, _, 1).
terminal_case_(differ, 0, Other, Other).
terminal_case_(equal, 1, Other, Other).

same_operands_(and, Diagram, Diagram).
same_operands_(or, Diagram, Diagram).
same_operands_(differ, _, 0).
same_operands_(equal, _, 1).

first_level_(A, B, Level) :-
    (   A = node(_, Own, _, _),
        \+ ( B = node(_, Other, _, _), Other @< Own )
    ->  Level = Own
    ;   B = node(_, Level, _, _)
    ).

branches_(Diagram, Level, Low, High) :-
    ( Diagram = node(_, Level, Low, High) -> true ; Low = Diagram, High = Diagram ).

exists_(Levels, Diagram0, Table, Diagram) :- fold_(exists_node_(Levels, Table), 0, 1, Diagram0, Diagram).

exists_node_(Levels, Table, Level, Low, High, Node) :-
    (   memberchk(Level, Levels)
    ->  combine_(or, Low, High, Table, Node)
    ;   node_(Level, Low, High, Table, Node)
    ).

for_all_atoms_(Diagram0, Table, Diagram) :- fold_(for_all_node_(Table), 0, 1, Diagram0, Diagram).

for_all_node_(Table, Level, Low, High, Node) :-
    ( atom(Level) -> combine_(and, Low, High, Table, Node) ; node_(Level, Low, High, Table, Node) ).

% Diagram has a solution whatever its atoms stand for. Atoms have the first levels, so the root
% tells whether there are any.
satisfiable_(Diagram) :-
    (   Diagram = node(_, Level, _, _), atom(Level)
    ->  fold_(satisfiable_node_, 0, 1, Diagram, Truth),
        Truth == 1
    ;   Diagram \== 0
    ).

satisfiable_node_(Level, Low, High, Truth) :- ( atom(Level) -> Truth is Low /\ High ; Truth = 1 ).

% Consequences says what Diagram implies for each level: free (no constraint), value(Truth),
% same_as(Position) of a later level, or else tied (constrained in some other way).
%
% Sets of levels are the bits of integers. Each node has the sets of the levels that all its solutions
% make 0, make 1 and test, and of those that it mentions. Each level collects its followers: the
% later levels that always have its value.
consequences_(Diagram, Levels, Consequences) :-
    ht_new(LevelInfo),
    foldl(init_info_(LevelInfo), Levels, 1, _),
    fold_(sets_(LevelInfo), sets(-1, -1, -1, 0), sets(0, 0, 0, 0), Diagram, Sets),
    maplist(consequence_(LevelInfo, Sets), Levels, Consequences).

init_info_(LevelInfo, Level, Bit, Next) :- ht_put_new(LevelInfo, Level, note(Bit, -1)), Next is Bit << 1.

sets_(LevelInfo, Level, sets(Zeros0, Ones0, Tested0, Seen0), sets(Zeros1, Ones1, Tested1, Seen1), Sets) :-
    ( ht_get(LevelInfo, Level, Info) -> true ; Info = note(0, 0) ),
    Info = note(Bit, Followers0),
    Followers is Followers0 /\ Zeros0 /\ Ones1,
    setarg(2, Info, Followers),
    ( Tested1 == -1 -> Zeros is Zeros0 \/ Bit ; Zeros is Zeros0 /\ Zeros1 ),
    ( Tested0 == -1 -> Ones is Ones1 \/ Bit ; Ones is Ones0 /\ Ones1 ),
    Tested is (Tested0 /\ Tested1) \/ Bit,
    Seen is Seen0 \/ Seen1 \/ Bit,
    Sets = sets(Zeros, Ones, Tested, Seen).

consequence_(LevelInfo, sets(Zeros, Ones, Tested, Seen), Level, Consequence) :-
    ht_get(LevelInfo, Level, note(Bit, Followers)),
    (   Seen /\ Bit =:= 0 -> Consequence = free
    ;   Zeros /\ Bit =\= 0 -> Consequence = value(0)
    ;   Ones /\ Bit =\= 0 -> Consequence = value(1)
    ;   Tested /\ Bit =\= 0, Followers > 0 -> Position is lsb(Followers), Consequence = same_as(Position)
    ;   Consequence = tied
    ).
