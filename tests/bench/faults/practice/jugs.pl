solve(Steps) :- pour(0-0, [0-0], Steps).

pour(2-_, _, 0).
pour(State, Seen, Steps) :-
    move(State, Next),
    \+ member(Next, Seen),
    pour(Next, [Next|Seen], Later),
    Steps is Later + 1.

move(_-B, 4-B).
move(A-_, A-0).
move(A-B, C-D) :-
    Amount is min(A, 3 - B),
    Amount > 0,
    C is A - Amount,
    D is B + Amount.

% holds: solve(6)
% fails: solve(3)
% fails: solve(4)
