% The headers that let a page from another site read a reply, and the setting http:cors that lists those sites.
:- module(http_cors, [cors_enable/0, cors_enable/2]).

:- use_module(library(settings)).

% A library runs no directive, so this is the clause that setting/4 would add.
:- multifile settings:declared_/6.
settings:declared_(cors, http, list(atom), [], 'The sites that may read replies, or [*] for all',
                   library(http/http_cors):0).

%! cors_enable
%  Writes the header Access-Control-Allow-Origin, unless the setting http:cors is empty.
cors_enable :- setting(http:cors, Sites), header_('Origin', ' ', Sites).

%! cors_enable(+Request, +Options)
%  Like cors_enable/0, followed by the headers for methods(List) and headers(List). By default, these are
%  get and the headers that Request asks for.
cors_enable(Request, Options) :-
    (   setting(http:cors, [])
    ->  true
    ;   cors_enable,
        option(methods(Methods), Options, [get]),
        maplist(upcase_atom, Methods, Words),
        header_('Methods', ', ', Words),
        (   option(headers(Names), Options)
        ->  maplist(field_name_, Names, Fields)
        ;   findall(Asked, memberchk(access_control_request_headers(Asked), Request), Fields)
        ),
        header_('Headers', ', ', Fields)
    ).

field_name_(Name, Field) :-
    atomic_list_concat(Words, '_', Name),
    atomic_list_concat(Words, -, Field).

header_(Name, Separator, Values) :-
    (   Values == []
    ->  true
    ;   atomic_list_concat(Values, Separator, Text),
        format("Access-Control-Allow-~w: ~w~n", [Name, Text])
    ).
