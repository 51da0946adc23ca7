% The cases of the system libraries that SWI-Prolog cannot confirm. The identifiers are those of RFC 9562.
:- include('../builtins/show').

case(uuid(_, [dns('www.example.com')])).
case(uuid(_, [dns('www.example.com'), version(5)])).
case(uuid(_, [dns('www.example.com'), format(integer)])).
case(uuid(_, [version(3)])).
case(\+ \+ ( get_time(Now), uuid(U, [version(1)]), uuid_property(U, time(Then)), abs(Then - Now) < 3600 )).
case(base32(_, 'MZXW6YTBOI======')).
case(base32(_, 'M1======')).
case(uri_resolve(x, 'http://a', _)).
case(re_replace("a*"/g, "x", "baac", _)).
case(re_split("", "ab", _)).
case(\+ \+ ( re_compile("a", R, [caseless(true)]), re_replace(R/g, "x", "AbA", S), write(S) )).
case(re_match("a", "a", [newline(cr)])).
case(re_match("a(*SKIP)", "a")).
case(\+ \+ ( atom_to_memory_file(a, F), open_memory_file(F, read, In, [free_on_close(true)]), close(In),
             catch(size_memory_file(F, _), error(permission_error(_, Type, _), _), write(Type)) )).
