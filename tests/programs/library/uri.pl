% URIs and URLs.
:- use_module(library(uri)).
:- use_module(library(url)).
:- include('../builtins/show').

printable(Text) :- numlist(32, 126, Codes), atom_codes(Text, [0xe9|Codes]).

round_trip(Component, Encoded) :-
    printable(Text),
    uri_encoded(Component, Text, Encoded),
    uri_encoded(Component, Back, Encoded),
    Back == Text.

case(( member(U, ['http://u@h:1/a/b?q#f', 'urn:a:b', '', '//h', 'a/b:c', "s://?#"]), uri_components(U, _) )).
case(uri_components(_, uri_components(s, h, '/p', _, f))).
case(uri_components(_, _)).
case(uri_data(path, uri_components(a, b, c, d, e), x, _)).
case(( member(A, ['u:p@h:80', '[::1]:x', h, '']), uri_authority_components(A, _) )).
case(uri_authority_components(_, uri_authority(u, _, '::1', 8))).
case(( member(U, ['c:a', 'a1+:a', 'a b:a', 'ab:', ab]), uri_is_global(U) )).
case(( member(C, [query_value, fragment, path, segment]), round_trip(C, _) )).
case(( member(C, [query_value, path]), uri_encoded(C, _, 'a+b%20%zz%') )).
case(uri_encoded(path, '\xe9\\xe9\', '%C3%A9%C3%A9')).
case(uri_encoded(foo, a, _)).
case(uri_query_components('a=b+c&d=;e=%41&f=g=h', _)).
case(uri_query_components(a, _)).
case(uri_query_components(_, [a = 1, b-"x y", c('d+w')])).
case(( member(U, ['g:h', g, './g', 'g/', '/g', '//g', '?y', 'g?y#s', '#s', '', '.', './', '..', '../g', '../..',
                  '../../../g', '/./g', 'g.', '..g', 'g/./h', 'g/../h', 'g?y/../x']),
       uri_resolve(U, 'http://a/b/c/d;p?q', _) )).
case(uri_normalized('HTTP://Ex.COM:80/a/./b/../%7e%c3%a9 ?A=%7e%26%20&b#%7E%23', _)).
case(uri_normalized('../X', 'HTTP://H/a/b/c', _)).
case(iri_normalized('HTTP://H/a/../%7e', _)).
case(\+ \+ ( uri_iri('http://h/%C3%A9%20', I), I == 'http://h/\xe9\%20', uri_iri(U, I), write(U) )).
case(( member(U, ['file:///a%20b', 'file://localhost/a', 'file://h/a', 'http://h/a']), uri_file_name(U, _) )).
case(uri_file_name(_, '/a b/../c d/')).
case(uri_edit([host(h), scheme(http), path('/a b'), search([a = 1]), port(1), user(u)], _, _)).
case(uri_edit([path(c), search([b = 3, c-4])], 'http://h/a/b?a=1&b=2', _)).
case(uri_edit([search(=([])), port(_), fragment(_)], 'http://h:1/a?a=1#f', _)).
case(uri_edit(foo(x), a, _)).
case(( member(U, ['http://u@h:80/a%20b?m=Hello+World%21&b#x', 'www.x.org', 'file:///a', 'mailto:a@b']), parse_url(U, _) )).
case(parse_url(_, [protocol(https), host(h), port(1), path('/a b'), search([a = 'b c']), fragment(f)])).
case(parse_url('../x?a=b', 'http://h/a/b/c', _)).
case(global_url('../x', 'http://h/a/b/c', _)).
case(http_location(_, '/a?b=c#d')).
case(http_location([path('/a'), search([b = c])], _)).
case(www_form_encode('a b\n/~', _)).
case(www_form_encode(_, 'a%0D%0A+b')).
case(parse_url_search('a=b&c', _)).
case(file_name_to_url(_, 'file:///a')).
