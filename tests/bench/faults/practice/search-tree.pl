insert(X, nil, t(nil, X, nil)).
insert(X, t(L, V, R), t(M, V, R)) :-
    X < V,
    insert(X, L, M).
insert(X, t(L, V, R), t(L, V, S)) :-
    X >= V,
    insert(X, R, S).

build([], Tree, Tree).
build([X|Xs], Tree0, Tree) :-
    insert(X, Tree0, Tree1),
    build(Xs, Tree1, Tree).

in_order(nil, []).
in_order(t(L, V, R), Xs) :-
    in_order(L, Ls),
    in_order(R, Rs),
    append(Ls, [V|Rs], Xs).

tree_sort(Xs, Ys) :-
    build(Xs, nil, Tree),
    in_order(Tree, Ys).

% holds: tree_sort([4, 2, 6, 2, 5], [2, 2, 4, 5, 6])
% fails: tree_sort([1, 2], [2, 1])
% fails: tree_sort([2, 1], [2, 1])
