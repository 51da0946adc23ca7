compile(N, [push(N)]) :- integer(N).
compile(A + B, Code) :- binary(A, B, add, Code).
compile(A - B, Code) :- binary(A, B, subtract, Code).

binary(A, B, Operation, Code) :-
    compile(A, First),
    compile(B, Second),
    append(First, Second, Both),
    append(Both, [Operation], Code).

execute([], [Top], Top).
execute([Instruction|Code], Stack, Result) :-
    act(Instruction, Stack, Next),
    execute(Code, Next, Result).

act(push(N), Stack, [N|Stack]).
act(add, [B, A|Stack], [C|Stack]) :- C is A + B.
act(subtract, [B, A|Stack], [C|Stack]) :- C is A - B.

calculate(Expression, Value) :-
    compile(Expression, Code),
    execute(Code, [], Value).

% holds: calculate(9 - (2 + 3) + 4, 8)
% fails: calculate(3 - 1, 4)
