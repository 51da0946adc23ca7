% From tokens to elements. Open has the names of the enclosing elements, innermost first.

nodes_(Open, Space, Parser, Nodes) -->
    raw_nodes_(Open, Space, Parser, Raw),
    { spaced_nodes_(Raw, first, Open, Space, Parser, Nodes) }.

raw_nodes_(Open, Space, Parser, Nodes, [Token|Tokens0], Tokens) :-
    (   ends_element_(Token, Open, Parser, IsOwn)
    ->  Nodes = [],
        ( IsOwn == true -> Tokens = Tokens0 ; Tokens = [Token|Tokens0] )
    ;   Token = end(_)
    ->  Nodes-Tokens = []-[]
    ;   node_(Token, Open, Space, Parser, Nodes, More, Tokens0, Tokens1),
        raw_nodes_(Open, Space, Parser, More, Tokens1, Tokens)
    ).

ends_element_(Token, [Name|Outer], Parser, IsOwn) :-
    (   Token = close(Name, _)
    ->  IsOwn = true
    ;   Token = open(Next, _, _)
    ->  arg(1, Parser, html),
        is_ended_by_(Name, Next),
        IsOwn = false
    ;   ( Token = end(Line) ; Token = close(Other, Line), memberchk(Other, Outer) )
    ->  (   arg(1, Parser, html), ( memberchk(Name, [html, body]) ; is_ended_by_(Name, _) )
        ->  true
        ;   mistake_(Parser, Line, "the element ~w is not closed", [Name])
        ),
        IsOwn = false
    ).

node_(text(First), _, _, _, [text(Text)|Nodes], Nodes) --> texts_(Texts), { atomics_to_string([First|Texts], Text) }.
node_(pi(Text), _, _, _, [pi(Text)|Nodes], Nodes) --> [].
node_(doctype(_), _, _, _, Nodes, Nodes) --> [].
node_(close(Name, Line), _, _, Parser, Nodes, Nodes) -->
    { mistake_(Parser, Line, "the element ~w is closed but was not open", [Name]) }.
node_(open(Name, Attributes, IsEmpty), Open, Outer, Parser, [element(Name, Attributes, Content)|Nodes], Nodes) -->
    (   { IsEmpty == true ; arg(1, Parser, html), is_void_(Name) }
    ->  { Content = [] }
    ;   { memberchk('xml:space' = Given, Attributes), member(Space, [preserve, default, remove]), atom_string(Space, Given)
        ->  true
        ;   Space = Outer
        },
        nodes_([Name|Open], Space, Parser, Content)
    ).

texts_(Texts) --> ( [text(Text)] -> { Texts = [Text|More] }, texts_(More) ; { Texts = [] } ).

spaced_nodes_([], _, _, _, _, []).
spaced_nodes_([Raw|Raws], Place, Open, Space, Parser, Nodes) :-
    (   Raw = text(Written)
    ->  ( Space == strict -> Text0 = Written ; without_returns_(Written, Text0) ),
        spaced_text_(Space, Place, Raws, Text0, Text),
        (   ( Text == "" ; split_string(Text, "", " \t\r\n", [""]), \+ keeps_blanks_(Open, Space, Parser) )
        ->  Nodes = More
        ;   represented_(Parser, cdata, Text, Node),
            Nodes = [Node|More]
        )
    ;   Nodes = [Raw|More]
    ),
    spaced_nodes_(Raws, later, Open, Space, Parser, More).

without_returns_(Written, Text) :-
    (   sub_string(Written, _, _, _, "\r\n")
    ->  atomic_list_concat(Lines, '\r\n', Written),
        atomic_list_concat(Lines, '\n', Atom),
        atom_string(Atom, Text)
    ;   Text = Written
    ).

spaced_text_(strict, _, _, Text, Text).
spaced_text_(preserve, _, _, Text, Text).
spaced_text_(sgml, Place, Later, Text0, Text) :-
    ( Place == first, string_concat("\n", Text1, Text0) -> true ; Text1 = Text0 ),
    ( Later == [], string_concat(Text, "\n", Text1) -> true ; Text = Text1 ).
spaced_text_(default, _, _, Text0, Text) :-
    atomics_to_string([x, Text0, x], Padded),     % The letters keep a space at either end.
    spaced_text_(remove, _, _, Padded, Squeezed),
    sub_string(Squeezed, 1, _, 1, Text).
spaced_text_(remove, _, _, Text0, Text) :-
    split_string(Text0, " \t\r\n", "", Parts),
    exclude(==(""), Parts, Words),
    atomic_list_concat(Words, ' ', Atom),
    atom_string(Atom, Text).

keeps_blanks_([Name|_], Space, Parser) :-
    (   memberchk(Space, [preserve, strict])
    ->  true
    ;   arg(1, Parser, html),
        \+ memberchk(Name, [html, head, table, thead, tbody, tfoot, tr, colgroup, ul, ol, dl, select, optgroup])
    ).

% Replaces the prefixes of names with their namespaces. Scope has Prefix-URI, with '' for the default.
qualified_node_(Options, Outer, Node, Qualified) :-
    (   Node = element(Name0, Attributes0, Content0)
    ->  foldl(declared_namespace_(Options), Attributes0, Scope, Outer),
        qualified_name_(Options, Scope, true, Name0, Name),
        maplist(qualified_attribute_(Options, Scope), Attributes0, Attributes),
        maplist(qualified_node_(Options, Scope), Content0, Content),
        Qualified = element(Name, Attributes, Content)
    ;   Qualified = Node
    ).

declared_namespace_(Options, Name = Value) -->
    (   { Name == xmlns -> Prefix = '' ; atom_concat('xmlns:', Prefix, Name) }
    ->  { atom_string(URI, Value),
          ( Prefix == '' -> Declared = [] ; Declared = Prefix ),
          ignore(called_back_(xmlns, Options, Declared, URI))
        },
        [Prefix-URI]
    ;   []
    ).

% The last argument of a callback stands for the parser, which has no properties to ask for.
called_back_(Event, Options, First, Second) :-
    memberchk(call(Event, Callback), Options),
    memberchk(caller(Module), Options),
    call(Module:Callback, First, Second, sgml_parser).

qualified_attribute_(Options, Scope, Name0 = Value, Name = Value) :-
    option(qualify_attributes(TakesDefault), Options, false),
    qualified_name_(Options, Scope, TakesDefault, Name0, Name).

qualified_name_(Options, Scope, TakesDefault, Written, Name) :-
    (   (   atomic_list_concat([Prefix, Local], :, Written)
        ->  ( Prefix \== xml, memberchk(Prefix-URI, Scope) -> Kept = Prefix ; URI = Prefix, Kept = '' )
        ;   TakesDefault == true, memberchk(''-URI, Scope), URI \== '',
            Kept-Local = ''-Written
        )
    ->  ( called_back_(urlns, Options, URI, Space) -> true ; Space = URI ),
        ( option(keep_prefix(true), Options) -> Name = ns(Kept, Space):Local ; Name = Space:Local )
    ;   Name = Written
    ).
