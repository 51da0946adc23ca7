% The hash MD5, which serves as a checksum but not against an attacker.
:- module(md5, [md5_hash/3]).

:- use_module(library(crypto)).

%! md5_hash(+Text, -Hash, +Options)
%  Hash is the MD5 hash of Text in hexadecimal digits. The one option is encoding(utf8 or octet).
md5_hash(Text, Hash, Given) :-
    '$check_options'(Given, md5_option, [encoding([utf8, octet])], Options),
    crypto_data_hash(Text, Hash, [algorithm(md5)|Options]).
