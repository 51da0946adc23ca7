% The universally unique identifiers of RFC 9562.
:- module(uuid, [is_uuid/1, uuid/1, uuid/2, uuid_property/2]).

:- use_module(library(crypto)).

%! uuid(-Uuid)
%! uuid(-Uuid, +Options)
%  Uuid is a new random identifier. With dns(Name), url(Name), oid(Name) or x500(Name) it is made from that name.
%  The other options are version(1, 3, 4 or 5) and format(atom or integer).
uuid(Uuid) :- uuid(Uuid, []).
uuid(Uuid, Given) :-
    '$check_options'(Given, uuid_option,
                     [version(nonneg), format([atom, integer]), dns(text), url(text), oid(text), x500(text)],
                     Options),
    (   member(Option, Options), namespace_(Option, Space, Name)
    ->  Source = name(Space, Name), Usual = 3
    ;   Source = none, Usual = 4
    ),
    option(version(Version), Options, Usual),
    ( bytes_(Version, Source, Bytes) -> true ; domain_error(uuid_options, Given) ),
    '$uuid'(Version, Bytes, Atom),
    ( option(format(integer), Options) -> value_(Atom, Uuid) ; Uuid = Atom ).

namespace_(dns(Name), '6ba7b8109dad11d180b400c04fd430c8', Name).
namespace_(url(Name), '6ba7b8119dad11d180b400c04fd430c8', Name).
namespace_(oid(Name), '6ba7b8129dad11d180b400c04fd430c8', Name).
namespace_(x500(Name), '6ba7b8149dad11d180b400c04fd430c8', Name).

% A node whose lowest bit is set is no network address, so the identifier does not give the computer away.
bytes_(1, none, Bytes) :-
    get_time(Now),
    unix_epoch_(Epoch),
    Ticks is truncate(Now * 1.0e7) + Epoch,
    findall(Byte, ( member(Shift, [24, 16, 8, 0, 40, 32, 56, 48]), Byte is Ticks >> Shift /\ 255 ), Time),
    crypto_n_random_bytes(8, [High, Low, First|Node]),
    Marked is First \/ 1,
    append(Time, [High, Low, Marked|Node], Bytes).
bytes_(3, name(Space, Name), Bytes) :- hashed_(md5, Space, Name, Bytes).
bytes_(4, none, Bytes) :- crypto_n_random_bytes(16, Bytes).
bytes_(5, name(Space, Name), Bytes) :- hashed_(sha1, Space, Name, Bytes).

% The time in an identifier counts tenths of a microsecond from the start of the Gregorian calendar.
unix_epoch_(122192928000000000).

hashed_(Algorithm, Space, Name, Bytes) :-
    hex_bytes(Space, Front),
    string_bytes(Name, Back, utf8),
    append(Front, Back, Input),
    crypto_data_hash(Input, Hex, [algorithm(Algorithm), encoding(octet)]),
    hex_bytes(Hex, Bytes).

value_(Uuid, Value) :-
    atomic_list_concat(Groups, -, Uuid),
    atomic_list_concat(['0x'|Groups], Numeral),
    atom_number(Numeral, Value).

%! is_uuid(@Term)
%  Term is an atom of 32 hexadecimal digits, in groups of 8, 4, 4, 4 and 12 with hyphens between them.
is_uuid(Term) :-
    atom(Term),
    atomic_list_concat(Groups, -, Term),
    maplist(atom_length, Groups, [8, 4, 4, 4, 12]),
    forall(( member(Group, Groups), sub_atom(Group, _, 1, _, Digit) ), char_type(Digit, xdigit(_))).

%! uuid_property(+Uuid, ?Property)
%  Uuid has this version(Number), and in version 1 this time(Stamp).
uuid_property(Uuid, Property) :-
    must_be(atom, Uuid),
    ( is_uuid(Uuid) -> true ; domain_error(uuid, Uuid) ),
    value_(Uuid, Value),
    Version is Value >> 76 /\ 15,
    property_(Property, Version, Value).

property_(version(Version), Version, _).
property_(time(Stamp), 1, Value) :-
    Ticks is (Value >> 64 /\ 0xfff) << 48 \/ (Value >> 80 /\ 0xffff) << 32 \/ Value >> 96,
    unix_epoch_(Epoch),
    Stamp is (Ticks - Epoch) / 1.0e7.
