value(Tokens, V) :- phrase(sum(V), Tokens).

sum(V) --> product(A), more_sum(A, V).
more_sum(A, V) -->
    [plus],
    product(B),
    { C is A + B },
    more_sum(C, V).
more_sum(V, V) --> [].

product(V) --> factor(A), more_product(A, V).
more_product(A, V) -->
    [times],
    factor(B),
    { C is A * B },
    more_product(C, V).
more_product(V, V) --> [].

factor(N) --> [N], { number(N) }.
factor(V) --> [open], sum(V), [close].

% holds: value([2, times, open, 3, plus, 4, close, plus, 1], 15)
% fails: value([2, plus, 3], 6)
