% Reading and writing JSON, as terms or as dicts.
%
% | JSON            | As a term          | As a dict        |
% | {"a": 1}        | json([a=1])        | _{a:1}           |
% | "text"          | text               | "text"           |
% | true, null      | @(true), @(null)   | true, null       |
:- module(json,
          [ atom_json_dict/3, atom_json_term/3, is_json_term/1, is_json_term/2, json_read/2,
            json_read/3, json_read_dict/2, json_read_dict/3, json_write/2, json_write/3,
            json_write_dict/2, json_write_dict/3
          ]).

%! atom_json_term(?Text, ?Term, +Options)
%  Text is the JSON of Term. Options are those of json_read/3 or json_write/3, and as(Type) for the
%  text that is made: atom, string, codes or chars.
atom_json_term(Text, Term, Options) :- text_json_(Text, Term, term, Options).

%! atom_json_dict(?Text, ?Dict, +Options)
%  Like atom_json_term/3, with dicts for objects.
atom_json_dict(Text, Dict, Options) :- text_json_(Text, Dict, dict, Options).

text_json_(Text, Value, Form, Options) :-
    (   nonvar(Text)
    ->  setup_call_cleanup(open_string(Text, In), read_(In, Value, Form, Options), close(In))
    ;   option(as(Type), Options, atom),
        must_be(oneof([atom, string, codes, chars]), Type),
        Sink =.. [Type, Text],
        with_output_to(Sink, ( current_output(Out), write_(Out, Value, Form, Options) ))
    ).

% Constants has the terms that stand for null, true and false.
constants_(Form, Options, constants(Null, True, False)) :-
    maplist(constant_term_(Form, Options), [null, true, false], [Null, True, False]).

constant_term_(Form, Options, Name, Term) :-
    ( Form == term -> Default = @(Name) ; Default = Name ),
    Option =.. [Name, Term],
    option(Option, Options, Default).

constant_(Term, constants(Null, True, False), Name) :-
    (   Term == Null
    ->  Name = null
    ;   Term == True
    ->  Name = true
    ;   Term == False
    ->  Name = false
    ).

%! is_json_term(@Term)
%! is_json_term(@Term, +Options)
%  Term is one that json_read/3 could give with these options.
is_json_term(Term) :- is_json_term(Term, []).

is_json_term(Term, Options) :-
    constants_(term, Options, Constants),
    is_json_(Constants, Term).

is_json_(Constants, Term) :-
    nonvar(Term),
    (   ( atomic(Term) ; constant_(Term, Constants, _) )
    ->  true
    ;   Term = json(Members)
    ->  is_list(Members),
        maplist(is_member_(Constants), Members)
    ;   is_list(Term),
        maplist(is_json_(Constants), Term)
    ).

is_member_(Constants, Member) :-
    nonvar(Member),
    Member = (Name = Value),
    atom(Name),
    is_json_(Constants, Value).
