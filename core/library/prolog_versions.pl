% Demanding versions and features.
:- module(prolog_versions, [cmp_versions/3, require_prolog_version/2, require_version/3]).

%! require_prolog_version(+Version, +Features)
%  It is an error unless the flag version, which is that of the SWI-Prolog that is followed, is at least Version, as in '9.1.2',
%  and each of Features is there: threads, rational, library(Name), or warning(Feature) for one that is only wished for.
require_prolog_version(Required, Features) :-
    current_prolog_flag(version, Number),
    format(atom(Own), "~d.~d.~d", [Number // 10000, Number // 100 mod 100, Number mod 100]),
    require_version('SWI-Prolog', Own, Required),
    must_be(list, Features),
    maplist(require_feature_, Features).

require_feature_(Feature) :-
    must_be(nonvar, Feature),
    (   Feature = warning(Wished)
    ->  catch(require_feature_(Wished), Error, print_message(warning, Error))
    ;   has_feature_(Feature)
    ->  true
    ;   existence_error(prolog_feature, Feature)
    ).

has_feature_(rational).
has_feature_(library(Name)) :- exists_source(library(Name)).
has_feature_(Flag) :- atom(Flag), current_prolog_flag(Flag, true).
has_feature_(Setting) :- Setting =.. [Flag, Value], current_prolog_flag(Flag, Value).

%! require_version(+Component, +Available, +Required)
%  It is an error unless Available is at least the version Required, or meets a demand such as >=('1.2'),
%  or several that , and ; join.
require_version(Component, Available, Required) :-
    (   meets_(Required, Available)
    ->  true
    ;   throw(error(version_error(Component, Available, Required), _))
    ).

meets_(Demand, _) :- var(Demand), !, instantiation_error(Demand).
meets_((First, Second), Version) :- !, meets_(First, Version), meets_(Second, Version).
meets_((Either ; Or), Version) :- !, ( meets_(Either, Version) -> true ; meets_(Or, Version) ).
meets_(Demand, Version) :-
    ( Demand =.. [Order, Other] -> cmp_versions(Order, Version, Other) ; cmp_versions(>=, Version, Demand) ).

%! cmp_versions(?Order, +Left, +Right)
%  Two versions such as '1.10.2' stand in the Order <, =<, =, >= or >. Only the parts that both have count.
cmp_versions(Order, Left, Right) :-
    maplist(numbers_, [Left, Right], [Lefts, Rights]),
    compare_parts_(Lefts, Rights, Own),
    (   var(Order)
    ->  Order = Own
    ;   memberchk(Order-Allowed, [(<)-[<], (=<)-[<, =], (=)-[=], (>=)-[>, =], (>)-[>]])
    ->  memberchk(Own, Allowed)
    ;   domain_error(comparison_operator, Order)
    ).

compare_parts_(Lefts, Rights, Order) :-
    (   Lefts = [Left|MoreLeft], Rights = [Right|MoreRight]
    ->  ( Left =:= Right -> compare_parts_(MoreLeft, MoreRight, Order) ; compare(Order, Left, Right) )
    ;   Order = (=)
    ).

% The number of commits in a version such as 9.1.2-15-g1a2b3c is its last part.
numbers_(Version, Numbers) :-
    (   ( atom(Version) ; string(Version) ),
        split_string(Version, "-", "", [Release|Suffixes]),
        split_string(Release, ".", "", Parts),
        maplist(number_string, Own, Parts)
    ->  ( Suffixes = [Text|_], number_string(Commits, Text) -> append(Own, [Commits], Numbers) ; Numbers = Own )
    ;   must_be(nonvar, Version),
        type_error(version, Version)
    ).
