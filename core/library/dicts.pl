% Operations on whole dicts, and on lists of dicts.
:- module(dicts,
          [ dict_fill/4, dict_keys/2, dict_no_fill/3, dict_size/2, dicts_join/3, dicts_join/4,
            dicts_same_keys/2, dicts_same_tag/2, dicts_slice/3, dicts_to_compounds/4,
            dicts_to_same_keys/3, mapdict/2, mapdict/3, mapdict/4
          ]).

:- meta_predicate
    mapdict(2, +), mapdict(3, ?, ?), mapdict(4, ?, ?, ?),
    dicts_to_same_keys(+, 3, -), dicts_to_compounds(?, ?, 3, ?).

%! dict_keys(+Dict, -Keys)
%  Keys is the ordered set of the keys of Dict.
dict_keys(Dict, Keys) :-
    dict_pairs(Dict, _, Pairs),
    pairs_keys(Pairs, Keys).

%! dict_size(+Dict, -Size)
%  Dict has this many keys.
dict_size(Dict, Size) :-
    must_be(dict, Dict),
    functor(Dict, _, Arity),
    Size is Arity // 2.

%! mapdict(:Goal, +Dict)
%  call(Goal, Key, Value) holds for each entry of Dict.
mapdict(Goal, Dict) :-
    must_be(dict, Dict),
    entries_(Dict, _, Keys, Values),
    maplist(Goal, Keys, Values).

%! mapdict(:Goal, ?Dict1, ?Dict2)
%  The dicts have the same keys, and call(Goal, Key, Value1, Value2) holds for each. A dict that is
%  unbound gets the tag of the other.
mapdict(Goal, Dict1, Dict2) :-
    columns_([Dict1, Dict2], Keys, [Values1, Values2]),
    maplist(Goal, Keys, Values1, Values2).

%! mapdict(:Goal, ?Dict1, ?Dict2, ?Dict3)
%  Like mapdict/3, with call(Goal, Key, Value1, Value2, Value3).
mapdict(Goal, Dict1, Dict2, Dict3) :-
    columns_([Dict1, Dict2, Dict3], Keys, [Values1, Values2, Values3]),
    maplist(Goal, Keys, Values1, Values2, Values3).

columns_(Dicts, Keys, Columns) :-
    ( member(Known, Dicts), nonvar(Known) -> must_be(dict, Known) ; instantiation_error(Dicts) ),
    entries_(Known, Tag, Keys, _),
    maplist(column_(Tag, Keys), Dicts, Columns).

column_(Tag, Keys, Dict, Values) :-
    (   var(Dict)
    ->  pairs_keys_values(Pairs, Keys, Values),
        dict_pairs(Dict, Tag, Pairs)
    ;   must_be(dict, Dict),
        entries_(Dict, _, Keys, Values)
    ).

entries_(Dict, Tag, Keys, Values) :-
    dict_pairs(Dict, Tag, Pairs),
    pairs_keys_values(Pairs, Keys, Values).

%! dicts_same_tag(+Dicts, ?Tag)
%  Each of Dicts has this tag.
dicts_same_tag(Dicts, Tag) :- maplist(has_tag_(Tag), Dicts).

has_tag_(Tag, Dict) :- is_dict(Dict, Tag).

%! dicts_same_keys(+Dicts, ?Keys)
%  Each of Dicts has just this ordered set of keys.
dicts_same_keys(Dicts, Keys) :- maplist(has_keys_(Keys), Dicts).

has_keys_(Keys, Dict) :- is_dict(Dict), dict_keys(Dict, Keys).

%! dicts_to_same_keys(+Dicts, :OnEmpty, -Filled)
%  Filled has each of Dicts with the keys of them all. call(OnEmpty, Key, Dict, Value) gives a
%  value that is missing.
dicts_to_same_keys(Dicts, OnEmpty, Filled) :-
    all_keys_(Dicts, Keys),
    maplist(filled_(Keys, OnEmpty), Dicts, Filled).

all_keys_(Dicts, Keys) :-
    maplist(dict_keys, Dicts, Sets),
    ord_union(Sets, Keys).

filled_(Keys, OnEmpty, Dict, Filled) :-
    is_dict(Dict, Tag),
    maplist(value_(OnEmpty, Dict), Keys, Values),
    pairs_keys_values(Pairs, Keys, Values),
    dict_pairs(Filled, Tag, Pairs).

value_(OnEmpty, Dict, Key, Value) :-
    (   get_dict(Key, Dict, Own) -> Value = Own
    ;   call(OnEmpty, Key, Dict, Own) -> Value = Own
    ;   get_dict_ex(Key, Dict, Value)
    ).

%! dict_fill(+Default, +Key, +Dict, -Value)
%  Value is a copy of Default. dict_fill(Default) is an OnEmpty for dicts_to_same_keys/3.
dict_fill(Default, _, _, Value) :- copy_term(Default, Value).

%! dict_no_fill(+Key, +Dict, -Value)
%  Fails. As an OnEmpty, it makes a key that is missing an error.
dict_no_fill(_, _, _) :- fail.

%! dicts_join(+Key, +Dicts, -Joined)
%  Joined is in the order of the values of Key. Those of Dicts that have the same value for it are
%  merged. Fails if they disagree on another key.
dicts_join(Key, Dicts, Joined) :-
    keyed_(Key, Dicts, Pairs),
    merge_neighbours_(Pairs, Joined).

%! dicts_join(+Key, +Dicts1, +Dicts2, -Joined)
%  Like dicts_join/3, but each merges one of Dicts1 with one of Dicts2.
dicts_join(Key, Dicts1, Dicts2, Joined) :-
    keyed_(Key, Dicts1, Pairs1),
    keyed_(Key, Dicts2, Pairs2),
    merge_lists_(Pairs1, Pairs2, Joined).

keyed_(Key, Dicts, Sorted) :-
    map_list_to_pairs(get_dict_ex(Key), Dicts, Pairs),
    keysort(Pairs, Sorted).

merge_neighbours_([], []).
merge_neighbours_([Value-Dict|Pairs], Joined) :-
    (   Pairs = [Next-Other|Rest], Next == Value
    ->  merged_(Dict, Other, Merged),
        merge_neighbours_([Value-Merged|Rest], Joined)
    ;   Joined = [Dict|Others],
        merge_neighbours_(Pairs, Others)
    ).

merge_lists_(Pairs1, Pairs2, Joined) :-
    (   Pairs1 = [Value1-Dict1|Rest1], Pairs2 = [Value2-Dict2|Rest2]
    ->  Joined = [Dict|Others],
        (   Value1 @< Value2
        ->  Dict = Dict1, merge_lists_(Rest1, Pairs2, Others)
        ;   Value1 @> Value2
        ->  Dict = Dict2, merge_lists_(Pairs1, Rest2, Others)
        ;   merged_(Dict1, Dict2, Dict), merge_lists_(Rest1, Rest2, Others)
        )
    ;   append(Pairs1, Pairs2, Left),
        pairs_values(Left, Joined)
    ).

merged_(Dict1, Dict2, Merged) :-
    Dict1 >:< Dict2,
    put_dict(Dict1, Dict2, Merged).

%! dicts_slice(+Keys, +Dicts, -Slices)
%  Slices has each of Dicts with only those of its keys that are among Keys.
dicts_slice(Keys, Dicts, Slices) :- maplist(slice_(Keys), Dicts, Slices).

slice_(Keys, Dict, Slice) :-
    dict_pairs(Dict, Tag, Pairs),
    include(key_in_(Keys), Pairs, Kept),
    dict_pairs(Slice, Tag, Kept).

key_in_(Keys, Key-_) :- memberchk(Key, Keys).

%! dicts_to_compounds(?Dicts, ?Keys, :OnEmpty, ?Compounds)
%  Each compound has a dict's tag, or `row`, as its name, and the values of Keys as its arguments.
%  Keys that are unbound become those of all Dicts. OnEmpty is as in dicts_to_same_keys/3.
dicts_to_compounds(Dicts, Keys, OnEmpty, Compounds) :-
    ( var(Keys) -> must_be(list, Dicts), all_keys_(Dicts, Keys) ; true ),
    maplist(compound_(Keys, OnEmpty), Dicts, Compounds).

compound_(Keys, OnEmpty, Dict, Compound) :-
    (   is_dict(Dict, Tag)
    ->  ( var(Tag) -> Name = row ; Name = Tag ),
        maplist(value_(OnEmpty, Dict), Keys, Values),
        compound_name_arguments(Compound, Name, Values)
    ;   compound_name_arguments(Compound, Tag, Values),
        pairs_keys_values(Pairs, Keys, Values),
        dict_pairs(Dict, Tag, Pairs)
    ).
