% Splitting text, changing one entry of a dict, capturing output, and goals for each solution.
% The expected output is SWI-Prolog's.
:- include(show).

put_pairs(Key, Pairs) :-
    dict_pairs(Dict, t, [1-one, b-bee, d-dee]),
    put_dict(Key, Dict, new, Changed),
    dict_pairs(Changed, t, Unordered),
    msort(Unordered, Pairs).

% Output goes where it went before, and no stream stays open, however the goal ends.
restores_output(Goal) :-
    aggregate_all(count, stream_property(_, output), Count),
    current_output(Out),
    \+ \+ ignore(catch(Goal, _, true)),
    current_output(Out),
    aggregate_all(count, stream_property(_, output), Count).

% Keys that are added or removed after the trie has been gone through.
later_keys(Keys) :-
    trie_new(Trie),
    forall(between(1, 3, N), trie_insert(Trie, k(N), N)),
    forall(trie_gen(Trie, _, _), true),
    trie_delete(Trie, k(1), _),
    trie_update(Trie, k(2), two),
    trie_insert(Trie, k("a key that is too long to lie in the table"), long),
    findall(Key-Value, trie_gen(Trie, k(Key), Value), All),
    msort(All, Keys).

case(atom_concat(_, _, 'a\x3b2\c')).
case(string_concat(_, _, 12)).
case(atom_concat(_, _, '')).
case(atom_concat(X, X, abab)).
case(string_concat(X, X, "abab")).
case(put_pairs(0, _)).
case(put_pairs(1, _)).
case(put_pairs(c, _)).
case(put_pairs(d, _)).
case(put_pairs(e, _)).
case(restores_output(with_output_to(string(_), member(_, [a, b])))).
case(restores_output(with_output_to(string(_), fail))).
case(restores_output(with_output_to(string(_), throw(ball)))).
case(restores_output(with_output_to(atom(b), write(a)))).
case(restores_output(( freeze(A, member(_, [1, 2])), with_output_to(atom(A), write(a)) ))).
case(with_output_to(atom(_), ( write(a), with_output_to(codes(_), write(b)), write(c) ))).
case(foreach(member(X, [1, 2]), memberchk(X-_, [1-a, 2-a]))).
case(foreach(member(X, [1, 2]), memberchk(X-_, [1-a, 2-b]))).
case(foreach(fail, _ = 1)).
case(later_keys(_)).
case(term_to_atom(_, 'f(A, B, C, D, E, F, G, H, I, J, A, J, I, H)')).
case(wildcard_match("*1*.[Tt]xt", 'a1b1.txt.Txt')).
case(wildcard_match("*a?", ba)).
case(wildcard_match("a*{b,cd}*", axcd)).
case(wildcard_match("*\\*", 'a*')).
case(wildcard_match("*\\*", ab)).
