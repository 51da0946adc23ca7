% The hashes SHA-1 and SHA-2, as lists of bytes.
:- module(sha, [file_sha1/2, hash_atom/2, hmac_sha/4, sha_hash/3, sha_hash_ctx/4, sha_new_ctx/2]).

:- use_module(library(crypto)).

%! sha_hash(+Text, -Bytes, +Options)
%  Bytes are the hash of Text. The options, defaults first, are algorithm(sha1, sha224, sha256, sha384 or
%  sha512) and encoding(utf8 or octet).
sha_hash(Text, Bytes, Options) :-
    sha_new_ctx(Context, Options),
    sha_hash_ctx(Context, Text, _, Bytes).

%! sha_new_ctx(-Context, +Options)
%  Context is the state of a hash before any data. The options are those of sha_hash/3.
sha_new_ctx(Context, Given) :- options_(Given, Options), crypto_context_new(Context, Options).

options_(Given, Complete) :-
    '$check_options'(Given, sha_option,
                     [algorithm([sha1, sha224, sha256, sha384, sha512]), encoding([utf8, octet])], Options),
    append(Options, [algorithm(sha1)], Complete).

%! sha_hash_ctx(+Context0, +Text, -Context, -Bytes)
%  Context is the state after Context0 and then Text, and Bytes are the hash of all data so far.
sha_hash_ctx(Context0, Text, Context, Bytes) :-
    crypto_data_context(Text, Context0, Context),
    crypto_context_hash(Context, Hex),
    hex_bytes(Hex, Bytes).

%! hmac_sha(+Key, +Text, -Bytes, +Options)
%  Bytes are the hash of Text under Key. The options are those of sha_hash/3, but the default encoding is octet.
hmac_sha(Key, Text, Bytes, Given) :-
    options_(Given, Named),
    append(Named, [encoding(octet)], Options),
    option(encoding(Encoding), Options),
    string_bytes(Key, KeyBytes, Encoding),
    crypto_data_hash(Text, Hex, [hmac(KeyBytes)|Options]),
    hex_bytes(Hex, Bytes).

%! hash_atom(+Bytes, -Hex)
%  The atom Hex spells Bytes in hexadecimal digits.
hash_atom(Bytes, Hex) :- hex_bytes(Own, Bytes), Hex = Own.

%! file_sha1(+File, -Hex)
%  Hex is the SHA-1 hash of the bytes of File, in hexadecimal digits.
file_sha1(File, Hex) :- crypto_file_hash(File, Hex, [algorithm(sha1)]).
