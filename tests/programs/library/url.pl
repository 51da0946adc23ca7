% library(url) and library(base32).
case(parts, P, parse_url('http://u@example.org:80/a%20b?msg=Hello+World%21&b#x', P)).
case(short, P, ( member(U, ['example.org', 'file:///a/b', 'mailto:a@b']), parse_url(U, P) )).
case(relative, P, parse_url('../c?x=1', 'http://h/a/b/d', P)).
case(made, U, parse_url(U, [protocol(https), host(h), port(1), path('/a b'), search([a='x y', b=1]), fragment(f)])).
case(location, P, http_location(P, '/a?b=c#d')).
case(absolute, U, ( member(U, ['http://a', a, '/a:b']), is_absolute_url(U) )).
case(form, T, ( www_form_encode('a\n é&', T) ; www_form_encode(T, 'a+b%0D%0A%c3%a9') )).
case(base32, T, ( member(P, ['', h, hell, hello, 'hello!']), base32(P, T), base32(Back, T), Back == P )).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
