% The built-ins for dicts, and dicts as terms.
:- include(show).

reread(Text, Term) :- term_string(Term, Text).

:- dynamic stored/1.
:- table tabled/2.
tabled(Dict, Dict).

many_keys(Count, Sum) :-
    findall(Key-N, ( between(1, Count, N), atom_concat(k, N, Key) ), Pairs),
    dict_pairs(Dict, t, Pairs),
    aggregate_all(sum(Value), ( member(Key-_, Pairs), get_dict(Key, Dict, Value) ), Sum).

case(reread("t{b:1, a:2, 3:x, -1:y}", _)).
case(reread("T{a:T, 'a b':\"s\", c:(a:-b), d:(a,b), e: -1, f:a=b, g:[1|_], h:u{}}", _)).
case(reread("#{dynamic:1, - :2}", _)).
case(t{a:1, b:_} = _{b:2, a:_}).
case(t{a:1} = t{b:1}).
case(t{a:1} == t{a:1}).
case(msort([t{a:2}, f(x, y, z), t{a:1}, s{a:3}, t{}, [x]], _)).
case(copy_term(T{a:T, b:_}, _)).
case(( assertz(stored(t{k:[1]})), stored(_{k:_}) )).
case(tabled(t{k:1}, _)).
case(many_keys(100, _)).
case(is_dict(t{}, _)).
case(is_dict(t)).
case(get_dict(_, t{a:1}, _)).
case(get_dict(b, t{a:1}, _)).
case(get_dict(a, [a-1], _)).
case(get_dict("a", t{}, _)).
case(get_dict(a, t{a:1}, _, _, 2)).
case(put_dict(b, t{a:1, c:3}, 2, _)).
case(put_dict(a, [a=1], 2, _)).
case(put_dict([a=2, b(3), c-4, d:5], t{a:1}, _)).
case(put_dict(u{a:2}, t{a:1, b:1}, _)).
case(put_dict(_, t{}, 1, _)).
case(del_dict(a, t{a:1, b:2}, _, _)).
case(del_dict(c, t{a:1}, _, _)).
case(dict_pairs(t{b:1, 2:a, a:1, 1:z}, _, _)).
case(dict_pairs(_, t, [a-1, a-2])).
case(dict_pairs(_, t, [a])).
case(dict_create(_, t, [b=1, a(2)])).
case(dict_create(_, t, foo)).
case(select_dict(_{a:_}, t{a:1, b:2}, _)).
case(_{a:_} :< t{a:1, b:2}).
case(_{c:_} :< t{a:1}).
case(_{a:_, c:3} >:< t{a:1, b:2}).
case(( D = t{a:1}, b_set_dict(a, D, 2) )).
case(( D = t{a:1}, ( b_set_dict(a, D, 2), fail ; true ) )).
case(( dict_create(D, t, [a=1]), ( nb_set_dict(a, D, f(x)), fail ; true ) )).
case(b_set_dict(z, t{a:1}, 2)).
case(must_be(dict, a)).
case(option(a(_), _{a:1})).
case(option(b(_), _{a:1}, none)).
case(select_option(a(_), t{a:1, b:2}, _)).
case(merge_options(t{a:1}, [a(2), b(2)], _)).
case(dict_options(_, [a(1), a(2), b=1])).
case(write_term('A', _{quoted:true})).
case(write_term(t{a:1+2, b:f(g(h))}, [spacing(next_argument), max_depth(2)])).
case(portray_clause(f(_{a:X, b:X}))).
case(\+ \+ ( call_time(member(_, [a]), Time), dict_keys(Time, [cpu, inferences, wall]) )).
case(forall(call_time(fail, _, Result), write(Result))).
case(forall(call_time(member(X, [a, b]), _), write(X))).
case(dict_size(t{a:1, b:2}, _)).
case(dicts_same_tag([t{}, t{a:1}], _)).
case(dicts_same_keys([t{a:1}, u{a:2}], _)).
case(dicts_to_same_keys([t{a:1}, t{b:2}], dict_fill(null), _)).
case(dicts_slice([a, c], [t{a:1, b:2}], _)).
case(dicts_join(id, [t{id:2, a:1}, t{id:1, a:2}], [t{id:2, b:3}, t{id:3}], _)).
case(dicts_to_compounds([t{a:1}, _{b:2}], _, dict_fill(null), _)).
case(dicts_to_compounds(_, [a, b], dict_fill(null), [t(1, 2)])).
case(dicts_join(id, [t{id:2}, t{id:1, a:1}, t{id:1, b:2}], _)).
case(dicts_join(id, [t{id:1, a:1}, t{id:1, a:2}], _)).
case(dicts_to_same_keys([t{a:1}, t{}], dict_no_fill, _)).
