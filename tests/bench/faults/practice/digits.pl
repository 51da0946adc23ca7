digits(N, [N]) :- N < 10.
digits(N, Ds) :-
    N >= 10,
    Front is N // 10,
    Last is N mod 10,
    digits(Front, Fs),
    append(Fs, [Last], Ds).

backwards(Xs, Ys) :- backwards(Xs, [], Ys).
backwards([], Acc, Acc).
backwards([X|Xs], Acc, Ys) :- backwards(Xs, [X|Acc], Ys).

mirror(N, M) :-
    digits(N, Ds),
    backwards(Ds, Rs),
    number_of(Rs, 0, M).

number_of([], N, N).
number_of([D|Ds], N0, N) :-
    N1 is N0 * 10 + D,
    number_of(Ds, N1, N).

% holds: mirror(1094, 4901)
% holds: mirror(92, 29)
% fails: mirror(12, 12)
