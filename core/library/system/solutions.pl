% All solutions of a goal.

:- meta_predicate findall(?, 0, -), findall(?, 0, -, ?), bagof(?, ^, -), setof(?, ^, -).

%! findall(?Template, :Goal, -List)
%  List holds a copy of Template for each solution of Goal, in order.
findall(Template, Goal, List) :-
    ( var(List) -> true ; '$iso_list'(List) ),
    findall(Template, Goal, List, []).

%! findall(?Template, :Goal, -List, ?Tail)
%  Like findall/3, as a difference list.
findall(Template, Goal, List, Tail) :-
    '$open_bag',
    (   Goal,
        '$add_to_bag'(Template),
        fail
    ;   '$close_bag'(List, Tail)
    ).

%! bagof(?Template, :Goal, -List)
%  Like findall/3, with one List for each binding of the other variables of Goal. Fails if there is none.
bagof(Template, Goal, List) :-
    '$iso_list'(List),
    '$free_variables'(Template, Goal, Plain, Free),
    (   Free == []
    ->  findall(Template, Plain, [First|Rest]),
        List = [First|Rest]
    ;   Witness =.. [v|Free],
        findall(Witness-Template, Plain, Pairs),
        '$align_witnesses'(Pairs, _),
        keysort(Pairs, Sorted),
        '$each_group'(Sorted, Witness, List)
    ).

%! setof(?Template, :Goal, -Set)
%  Like bagof/3, sorted and without duplicates.
setof(Template, Goal, Set) :-
    '$iso_list'(Set),
    bagof(Template, Goal, List),
    sort(List, Set).

% Witnesses that are variants become identical by drawing their variables from one list.
'$align_witnesses'([], _).
'$align_witnesses'([Witness-_|Pairs], Variables) :-
    term_variables(Witness, Variables, _),
    '$align_witnesses'(Pairs, Variables).

'$each_group'([Key-Value|Pairs], Witness, List) :-
    '$same_key'(Pairs, Key, Values, Others),
    (   Others == []
    ->  Witness = Key, List = [Value|Values]
    ;   (   Witness = Key, List = [Value|Values]
        ;   '$each_group'(Others, Witness, List)
        )
    ).

'$same_key'([], _, [], []).
'$same_key'([Pair|Pairs], Key, Values, Others) :-
    Pair = Own-Value,
    (   Own == Key
    ->  Values = [Value|More],
        '$same_key'(Pairs, Key, More, Others)
    ;   Values = [], Others = [Pair|Pairs]
    ).
