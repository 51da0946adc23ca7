% Hashes, keyed hashes, derived keys and identifiers.
:- use_module(library(crypto)).
:- use_module(library(md5)).
:- use_module(library(sha)).
:- use_module(library(uuid)).
:- include('../builtins/show').

% A text that is longer than a block of any algorithm.
long(Text) :- format(atom(Text), "~*c", [300, 0'k]).

hashes_long(Algorithm) :-
    long(Long),
    crypto_data_hash(Long, Plain, [algorithm(Algorithm)]),
    sub_atom(Plain, 0, 16, _, Start),
    write(Start), write(' ').

keyed_long(Algorithm, Hash) :- long(Long), crypto_data_hash(abc, Hash, [algorithm(Algorithm), hmac(Long)]).

in_parts(Hex) :-
    long(Long),
    sha_new_ctx(Empty, [algorithm(sha512)]),
    sha_hash_ctx(Empty, Long, Started, _),
    sha_hash_ctx(Started, other, _, _),
    sha_hash_ctx(Started, end, _, Bytes),
    hash_atom(Bytes, Hex).

of_file(Sha1, Md5) :-
    tmp_file_stream(binary, File, Out),
    forall(between(1, 70000, Number), ( Byte is Number mod 256, put_byte(Out, Byte) )),
    close(Out),
    file_sha1(File, Sha1),
    crypto_file_hash(File, Md5, [algorithm(md5), encoding(octet)]),
    delete_file(File).

case(sha_hash(abc, _, [])).
case(\+ \+ ( sha_hash([0xe9], B, []), sha_hash([0xc3, 0xa9], B, [encoding(octet)]) )).
case(sha_hash([0x100], _, [encoding(octet)])).
case(sha_hash(a, _, [algorithm(md5)])).
case(sha_hash(f(x), _, [])).
case(sha_hash(_, _, [])).
case(md5_hash("", _, [])).
case(md5_hash(a, _, [encoding(foo)])).
case(crypto_data_hash(abc, _, [algorithm(_)])).
case(crypto_data_hash(abc, _, [algorithm(foo)])).
case(forall(member(A, [md5, ripemd160, sha1, sha224, sha256, sha384, sha512, sha3_256, sha3_384, sha3_512]), hashes_long(A))).
case(( member(A, [md5, sha1, sha256, sha384]), keyed_long(A, _) )).
case(hmac_sha([0xe9], [0xe9], _, [])).
case(hmac_sha(a, [0xe9], _, [algorithm(sha256), encoding(octet)])).
case(in_parts(_)).
case(of_file(_, _)).
case(hex_bytes('0aFf', _)).
case(hex_bytes(_, [1, 254])).
case(hex_bytes(abc, _)).
case(crypto_data_hkdf(a, 40, _, [salt([1, 2]), info(x), algorithm(sha1)])).
case(\+ \+ ( numlist(1, 16, S), crypto_password_hash(a, H, [cost(3), salt(S)]), write(H),
             crypto_password_hash(a, H), \+ crypto_password_hash(b, H) )).
case(\+ \+ ( set_random(seed(1)), crypto_n_random_bytes(16, A), set_random(seed(1)), crypto_n_random_bytes(16, B),
             length(A, 16), A \== B )).
case(\+ \+ ( variant_sha1(f(X, _, X), H), variant_sha1(f(Y, _, Y), H), \+ variant_sha1(f(Y, Y, Y), H), atom_length(H, 40) )).
case(\+ \+ ( variant_sha1(f('$VAR'(0)), H), \+ variant_sha1(f(_), H), \+ variant_sha1(f('A'), H) )).
case(\+ \+ ( term_hash(f(a), 1, 100, H), term_hash(f(_), 1, 100, G), G == H, term_hash(f(_), 2, 100, V), var(V) )).
case(\+ \+ ( uuid(U), uuid(V), U \== V, is_uuid(U), uuid_property(U, version(4)) )).
case(uuid_property('6ba7b810-9dad-11d1-80b4-00c04fd430c8', version(_))).
case(is_uuid('6ba7b810-9dad-11d1-80b4')).
case(( member(P, ['', f, fo, foo, foob, fooba]), base32(P, _) )).
case(unicode_nfd([0xe9], 'e\x301\')).
case(unicode_nfkc([0xfb01], _)).
% Programs store these hashes, so they must never change.
case(variant_sha1(f(X, _, X, -7, 0.5, 1r3, "s", [a]), _)).
case(\+ \+ ( maplist(variant_sha1, [a, "a", [a], a(), 1, 1.0, '1', f(a, b), f(ab), t{}, '$dict'(t)], H), is_set(H) )).
case(\+ \+ ( freeze(X, true), catch(variant_sha1(f(X), _), error(type_error(free_of_attvar, _), _), true) )).
