% Reading RDF in the formats Turtle and TriG. Writing needs a triple store, which is not here.
%
% The grammar goes over tokens Line-Token, and its two further arguments are the triples as a difference list.
% What directives and blank nodes change is in the term parser(Base, Prefixes, Labels, Count, Naming, Errors).
:- module(turtle, [rdf_load_turtle/3, rdf_process_turtle/3, rdf_read_turtle/3]).

:- meta_predicate rdf_process_turtle(+, 2, +).

%! rdf_read_turtle(+Source, -Triples, +Options)
%! rdf_load_turtle(+Source, -Triples, +Options)
%  Triples has a term rdf(S, P, O), or rdf(S, P, O, Graph:Line), for each triple of a file, stream(Stream) or
%  atom(Text). The options are base_uri(Uri), anon_prefix(Atom), format(auto, turtle or trig), prefixes(Pairs),
%  base_used(Uri), on_error(warning or error) and error_count(Count).
rdf_read_turtle(Source, Triples, Options) :-
    statements_(Source, Options, _, Statements),
    pairs_values(Statements, Lists),
    append(Lists, Triples).
rdf_load_turtle(Source, Triples, Options) :- rdf_read_turtle(Source, Triples, Options).

%! rdf_process_turtle(+Source, :Goal, +Options)
%  Calls Goal with the triples of each statement, and with Base:Line for its place.
rdf_process_turtle(Source, Goal, Options) :-
    statements_(Source, Options, Base, Statements),
    forall(( member(Line-Triples, Statements), Triples \== [] ), call(Goal, Triples, Base:Line)).

statements_(Source, Given, Base, Statements) :-
    '$check_options'(Given, turtle_option,
                     [ base_uri(atom), anon_prefix(any), format([auto, turtle, trig]), resources([uri, iri]),
                       prefixes(any), namespaces(any), base_used(any), on_error([warning, error]), error_count(any),
                       graph(any) ],
                     Options),
    source_(Source, Codes, Own),
    option(base_uri(Base), Options, Own),
    option(anon_prefix(Naming), Options, node(_)),
    empty_assoc(None),
    Parser = parser(Base, None, None, 0, Naming, 0),
    tokens_(Codes, 1, Tokens),
    document_(Tokens, Parser, Options, Statements),
    Parser = parser(Used, Prefixes, _, _, _, Errors),
    assoc_to_list(Prefixes, All),
    ( selectchk(''-_, All, Pairs) -> true ; Pairs = All ),
    maplist(answer_(Options), [prefixes(Pairs), namespaces(Pairs), base_used(Used), error_count(Errors)]).

answer_(Options, Answer) :-
    functor(Answer, Name, 1),
    functor(Asked, Name, 1),
    ( memberchk(Asked, Options) -> Asked = Answer ; true ).

source_(Source, Codes, Base) :-
    must_be(nonvar, Source),
    (   Source = stream(In)
    ->  ( stream_property(In, encoding(octet)) -> set_stream(In, encoding(utf8)) ; true ),
        read_stream_to_codes(In, Codes),
        ( stream_property(In, file_name(File)) -> uri_file_name(Base, File) ; Base = [] )
    ;   Source = atom(Text)
    ->  atom_codes(Text, Codes),
        Base = []
    ;   ( atomic(Source), uri_file_name(Source, Name) -> true ; Name = Source ),
        absolute_file_name(Name, File, [extensions(['', ttl]), access(read)]),
        read_file_to_codes(File, Codes, [encoding(utf8)]),
        uri_file_name(Base, File)
    ).

% After a mistake, reading goes on behind the next period.
document_([], _, _, []).
document_([Line-Token|Tokens], Parser, Options, [Line-Triples|Statements]) :-
    option(format(Format), Options, auto),
    catch(statement_(Parser, Format, Triples, [Line-Token|Tokens], Rest), error(Formal, Context), true),
    (   var(Formal)
    ->  true
    ;   ( option(on_error(error), Options) ; \+ memberchk(Formal, [syntax_error(_), existence_error(_, _)]) )
    ->  throw(error(Formal, Context))
    ;   print_message(warning, error(Formal, Context)),
        increment_(6, Parser, _),
        Triples = [],
        ( append(_, [_-'.'|Rest], [Line-Token|Tokens]) -> true ; Rest = [] )
    ),
    document_(Rest, Parser, Options, Statements).

increment_(Place, Parser, Count) :- arg(Place, Parser, Before), Count is Before + 1, setarg(Place, Parser, Count).

statement_(Parser, Format, Triples) -->
    (   [_-tag(Name)]
    ->  ( directive_(Name, Parser) -> expect_('.') ; unexpected_("a directive") ),
        { Triples = [] }
    ;   keyword_(Name), directive_(Name, Parser)
    ->  { Triples = [] }
    ;   [_-'{']
    ->  graph_(Parser, Triples, [])
    ;   ( keyword_(graph) -> [] ; [] ), [Line-Token], graph_name_(Token), [_-'{']
    ->  { Token == '[' -> blank_(Parser, Graph) ; resource_(Token, Line, Parser, Graph) },
        graph_(Parser, Plain, []),
        { Format == turtle -> Triples = Plain ; maplist(quad_(Graph:Line), Plain, Triples) }
    ;   triples_(Parser, Triples, []),
        expect_('.')
    ).

keyword_(Name) --> [_-word(Word)], { downcase_atom(Word, Name) }.

graph_name_('[') --> [_-']'].
graph_name_(Token) --> { is_resource_(Token) }.

quad_(Graph, rdf(Subject, Predicate, Object), rdf(Subject, Predicate, Object, Graph)).

directive_(base, Parser) --> iri_(Parser, Base), { setarg(1, Parser, Base) }.
directive_(prefix, Parser) -->
    ( [_-name(Prefix, '')] -> [] ; unexpected_("a prefix") ),
    iri_(Parser, Iri),
    { arg(2, Parser, Prefixes0), put_assoc(Prefix, Prefixes0, Iri, Prefixes), setarg(2, Parser, Prefixes) }.

graph_(Parser, Triples, Tail) -->
    (   [_-'}']
    ->  { Triples = Tail }
    ;   triples_(Parser, Triples, More),
        ( [_-'.'] -> graph_(Parser, More, Tail) ; expect_('}'), { More = Tail } )
    ).

triples_(Parser, Triples, Tail) -->
    next_(First),
    ( { First == '[' ; First == '(' ; is_resource_(First) } -> [] ; unexpected_("a subject") ),
    object_(Parser, Subject, Triples, More),
    (   { First == '[' }, next_(Next), { memberchk(Next, ['.', '}']) }
    ->  { More = Tail }
    ;   properties_(Parser, Subject, More, Tail)
    ).

properties_(Parser, Subject, Triples, Tail) -->
    ( [_-word(a)] -> { rdf_(type, Predicate) } ; iri_(Parser, Predicate) ),
    objects_(Parser, Subject, Predicate, Triples, More),
    (   semicolons_
    ->  (   next_(Next), { memberchk(Next, ['.', ']', '}']) }
        ->  { More = Tail }
        ;   properties_(Parser, Subject, More, Tail)
        )
    ;   { More = Tail }
    ).

semicolons_ --> [_-(;)], ( semicolons_ -> [] ; [] ).

objects_(Parser, Subject, Predicate, Triples, Tail) -->
    object_(Parser, Object, Triples, [rdf(Subject, Predicate, Object)|More]),
    ( [_-(',')] -> objects_(Parser, Subject, Predicate, More, Tail) ; { More = Tail } ).

object_(Parser, Object, Triples, Tail) -->
    (   [_-'[']
    ->  { blank_(Parser, Object) },
        ( [_-']'] -> { Triples = Tail } ; properties_(Parser, Object, Triples, Tail), expect_(']') )
    ;   [_-'(']
    ->  cell_(Parser, Object),
        items_(Parser, Object, Triples, Tail)
    ;   { Triples = Tail },
        ( literal_(Parser, Value) -> { Object = literal(Value) } ; node_(Parser, Object) )
    ).

cell_(Parser, Cell) --> ( [_-')'] -> { rdf_(nil, Cell) } ; { blank_(Parser, Cell) } ).

items_(Parser, Cell, Triples, Tail) -->
    (   { rdf_(nil, Cell) }
    ->  { Triples = Tail }
    ;   { rdf_(first, First), rdf_(rest, Rest) },
        object_(Parser, Item, Triples, [rdf(Cell, First, Item), rdf(Cell, Rest, Next)|More]),
        cell_(Parser, Next),
        items_(Parser, Next, More, Tail)
    ).

literal_(Parser, Value) -->
    [_-string(Text)],
    (   [_-tag(Language)] -> { Value = lang(Language, Text) }
    ;   [_-(^^)] -> iri_(Parser, Type), { Value = type(Type, Text) }
    ;   { Value = Text }
    ).
literal_(_, type(Type, Text)) -->
    ( [_-number(Name, Text)] ; [_-word(Text)], { memberchk(Text, [true, false]), Name = boolean } ),
    { atom_concat('http://www.w3.org/2001/XMLSchema#', Name, Type) }.

iri_(Parser, Iri) --> ( next_(label(_)) -> unexpected_("an IRI") ; node_(Parser, Iri) ).

node_(Parser, Node) -->
    ( [Line-Token], { is_resource_(Token) } -> { resource_(Token, Line, Parser, Node) } ; unexpected_("a resource") ).

is_resource_(iri(_)).
is_resource_(name(_, _)).
is_resource_(label(_)).

resource_(iri(Given), _, Parser, Iri) :-
    arg(1, Parser, Base),
    ( ( Base == [] ; uri_is_global(Given) ) -> Iri = Given ; uri_resolve(Given, Base, Iri) ).
resource_(name(Prefix, Local), Line, Parser, Iri) :-
    arg(2, Parser, Prefixes),
    (   get_assoc(Prefix, Prefixes, Start)
    ->  atom_concat(Start, Local, Iri)
    ;   format(atom(Place), "in line ~d", [Line]),
        throw(error(existence_error(turtle_prefix, Prefix), context(_, Place)))
    ).
resource_(label(Label), _, Parser, Node) :-
    arg(3, Parser, Labels0),
    (   get_assoc(Label, Labels0, Node)
    ->  true
    ;   blank_(Parser, Node),
        put_assoc(Label, Labels0, Node, Labels),
        setarg(3, Parser, Labels)
    ).

blank_(Parser, Node) :-
    increment_(4, Parser, Number),
    arg(5, Parser, Naming),
    ( atom(Naming) -> atom_concat(Naming, Number, Node) ; Node = node(Number) ).

rdf_(first, 'http://www.w3.org/1999/02/22-rdf-syntax-ns#first').
rdf_(nil, 'http://www.w3.org/1999/02/22-rdf-syntax-ns#nil').
rdf_(rest, 'http://www.w3.org/1999/02/22-rdf-syntax-ns#rest').
rdf_(type, 'http://www.w3.org/1999/02/22-rdf-syntax-ns#type').

next_(Token, Tokens, Tokens) :- ( Tokens = [_-First|_] -> Token = First ; Token = end_of_file ).

expect_(Sign) --> ( [_-Sign] -> [] ; unexpected_(Sign) ).

unexpected_(Wanted, Tokens, _) :-
    (   Tokens = [Line-_|_]
    ->  format(atom(Message), "expected ~w in line ~d of the Turtle text", [Wanted, Line])
    ;   format(atom(Message), "expected ~w at the end of the Turtle text", [Wanted])
    ),
    syntax_error(Message).
