% Base64, and text as tokens.
:- use_module(library(base64)).
:- use_module(library(porter_stem)).
:- include('../builtins/show').

case(( member(Plain, ['', f, fo, foo, foob, "fooba"]), base64(Plain, E), base64(_, E) )).
case(\+ \+ ( atom_codes(P, [255, 254, 251]), base64(P, E), base64(P2, E), P2 == P, print(E) )).
case(base64(_, 'Zg')).
case(base64(_, 'a$==')).
case(base64(_, _)).
case(\+ \+ ( char_code(Euro, 0x20ac), base64(Euro, _) )).
case(\+ \+ ( char_code(Euro, 0x20ac), base64_encoded(Euro, E, []), base64url(Euro, E2), print(E-E2) )).
case(( base64url('???>>>a', E), base64url(_, E) )).
case(base64_encoded(a, _, [as(atom), padding(false)])).
case(base64_encoded(_, 'YWI', [padding(false)])).
case(( phrase(base64(`ab`), Codes), phrase(base64(_), Codes) )).
case(tokenize_atom('Hello, world! It''s foo_bar x1 1x.', _)).
case(tokenize_atom("12 -3 a-3 +4 --1 007 1,000 99999999999999999999999", _)).
case(tokenize_atom('3.5kg .5 3.5.6 1e3 1E+2 2.5e-2x 1.e 1e', _)).
case(tokenize_atom('', _)).
case(tokenize_atom(12, _)).
