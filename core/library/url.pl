% The older predicates for URLs, which library(uri) replaces.
:- module(url,
          [ file_name_to_url/2, global_url/3, http_location/2, is_absolute_url/1, parse_url/2, parse_url/3,
            parse_url_search/2, set_url_encoding/2, url_iri/2, www_form_encode/2
          ]).

:- use_module(library(uri)).

%! parse_url(?Url, ?Parts)
%  Parts lists the protocol(P), user(U), host(H), port(N), path(P), search(Pairs) and fragment(F) of Url.
%  A Url that names no protocol is taken for one of http.
parse_url(Url, Parts) :-
    (   nonvar(Url)
    ->  text_to_string(Url, Text),
        (   has_protocol_(Text) -> Whole = Text
        ;   string_concat("//", _, Text) -> string_concat("http:", Text, Whole)
        ;   string_concat("http://", Text, Whole)
        ),
        uri_components(Whole, Components),
        phrase(parts_(Components), Own),
        Parts = Own
    ;   must_be(list, Parts),
        ignore(memberchk(protocol(Scheme), Parts)),
        (   memberchk(host(Host), Parts)
        ->  ignore(memberchk(user(User), Parts)),
            ignore(memberchk(port(Port), Parts)),
            uri_authority_components(Authority, uri_authority(User, _, Host, Port))
        ;   Scheme == file
        ->  Authority = ''
        ;   true
        ),
        built_(Scheme, Authority, Parts, Url)
    ).

% In a text such as localhost:80, the word before the colon is a host.
has_protocol_(Text) :-
    uri_is_global(Text),
    uri_components(Text, uri_components(_, _, Path, _, _)),
    \+ ( split_string(Path, "/", "", [Port|_]), number_string(_, Port) ).

parts_(uri_components(Scheme, Authority, Path, Search, Fragment)) -->
    ( { var(Scheme) } -> [] ; { downcase_atom(Scheme, Protocol) }, [protocol(Protocol)] ),
    (   { var(Authority) ; Protocol-Authority == file-'' }
    ->  []
    ;   { uri_authority_components(Authority, uri_authority(User, Password, Host, Port)),
          ( var(Password) -> Login = User ; atomic_list_concat([User, :, Password], Login) )
        },
        part_(user(Login)), part_(host(Host)), part_(port(Port))
    ),
    { Path == '' -> Decoded = (/) ; url_iri(Path, Decoded) },
    [path(Decoded)],
    ( { var(Search) } -> [] ; { parse_url_search(Search, Pairs) }, [search(Pairs)] ),
    ( { var(Fragment) } -> [] ; { url_iri(Fragment, Name) }, [fragment(Name)] ).

part_(Part) --> ( { ground(Part) } -> [Part] ; [] ).

built_(Scheme, Authority, Parts, Url) :-
    ( memberchk(path(Plain), Parts) -> encoded_(Plain, "/+:@", Path) ; true ),
    ( memberchk(search(Pairs), Parts), Pairs \== [] -> search_text_(Pairs, Search) ; true ),
    ( memberchk(fragment(Name), Parts) -> encoded_(Name, "", Fragment) ; true ),
    uri_components(Url, uri_components(Scheme, Authority, Path, Search, Fragment)).

%! parse_url(+Url, +Base, -Parts)
%  Parts are those of Url as a reference from Base, which is a URL or a list of parts.
parse_url(Url, Base, Parts) :- global_url(Url, Base, Global), parse_url(Global, Parts).

%! global_url(+Url, +Base, -Global)
%  Global is what the reference Url means in a document at Base.
global_url(Url, Base, Global) :-
    ( Base = [First|_], compound(First) -> parse_url(Text, Base) ; Text = Base ),
    uri_resolve(Url, Text, Global).

%! is_absolute_url(+Url)
%  Url starts with a protocol.
is_absolute_url(Url) :- uri_is_global(Url).

%! http_location(?Parts, ?Location)
%  Parts lists the path, search and fragment of Location, as for parse_url/2.
http_location(Parts, Location) :-
    (   nonvar(Location)
    ->  uri_components(Location, uri_components(_, _, Path, Search, Fragment)),
        phrase(parts_(uri_components(_, _, Path, Search, Fragment)), Own),
        Parts = Own
    ;   must_be(list, Parts),
        built_(_, _, Parts, Location)
    ).

%! parse_url_search(?Search, ?Fields)
%  The text Search encodes a list of Name=Value and of names alone. It is made as a list of codes.
parse_url_search(Search, Fields) :-
    (   nonvar(Search)
    ->  text_to_string(Search, Text),
        split_string(Text, "&;", "", Parts0),
        exclude(==(""), Parts0, Parts),
        maplist(decoded_field_, Parts, Own),
        Fields = Own
    ;   search_text_(Fields, Text),
        atom_codes(Text, Search)
    ).

decoded_field_(Text, Field) :-
    atomic_list_concat([Left|Rest], =, Text),
    www_form_encode(Name, Left),
    (   Rest == []
    ->  Field = Name
    ;   atomic_list_concat(Rest, =, Right),
        www_form_encode(Value, Right),
        Field = (Name = Value)
    ).

search_text_(Fields, Text) :-
    must_be(list, Fields),
    maplist(encoded_field_, Fields, Parts),
    atomic_list_concat(Parts, &, Text).

encoded_field_(Field, Text) :-
    ( Field = (Name = Value) -> Plain = [Name, Value] ; Field =.. Plain ),
    maplist(www_form_encode, Plain, Encoded),
    atomic_list_concat(Encoded, =, Text).

%! www_form_encode(?Text, ?Encoded)
%  Encoded is Text as a form sends it, with an escape for all but letters, digits and the signs -._~.
www_form_encode(Text, Encoded) :-
    (   nonvar(Text)
    ->  encoded_(Text, "", Escaped),
        replaced_('%0a', '%0D%0A', Escaped, Encoded)
    ;   uri_encoded(query_value, Decoded, Encoded),
        replaced_('\r\n', '\n', Decoded, Text)
    ).

replaced_(Old, New, Text, Result) :- atomic_list_concat(Parts, Old, Text), atomic_list_concat(Parts, New, Result).

% This library writes the digits of its escapes in lower case.
encoded_(Text, Kept, Encoded) :-
    '$percent_encode'(Text, Kept, Upper),
    atomic_list_concat([First|Escapes], '%', Upper),
    maplist(lower_digits_, Escapes, Lower),
    atomic_list_concat([First|Lower], '%', Encoded).

lower_digits_(Text, Result) :-
    sub_atom(Text, 0, 2, _, Digits),
    sub_atom(Text, 2, _, 0, Rest),
    downcase_atom(Digits, Lower),
    atom_concat(Lower, Rest, Result).

%! url_iri(?Encoded, ?Text)
%  Encoded is Text with percent escapes.
url_iri(Encoded, Text) :- ( nonvar(Encoded) -> '$percent_decode'(Encoded, Text) ; encoded_(Text, "/:?#&=", Encoded) ).

%! set_url_encoding(?Old, +New)
%  The escapes of URLs stand for bytes in the encoding Old. Only utf8 is supported.
set_url_encoding(utf8, New) :- must_be(oneof([utf8]), New).

%! file_name_to_url(?File, ?Url)
%  Url is file:// with the absolute name of File after it. Unlike uri_file_name/2, this uses no escapes.
file_name_to_url(File, Url) :-
    ( nonvar(File) -> absolute_file_name(File, Path) ; Path = File ),
    atom_concat('file://', Path, Url).
