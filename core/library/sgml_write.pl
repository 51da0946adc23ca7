% Writing the terms of library(sgml) as XML or HTML.
:- module(sgml_write,
          [html_write/2, html_write/3, sgml_write/2, sgml_write/3, xml_write/2, xml_write/3]).

:- use_module(library(sgml)).

%! xml_write(+Content, +Options)
%! xml_write(+Stream, +Content, +Options)
%  Writes an element or a list of them as XML. Options are header(Bool), layout(Bool), indent(N),
%  net(Bool) for <empty/>, nsmap(Prefix=URI list), doctype(Name), public(Id) and system(Id).
xml_write(Content, Options) :- current_output(Stream), document_(xml, Stream, Content, Options).

xml_write(Stream, Content, Options) :- document_(xml, Stream, Content, Options).

%! html_write(+Content, +Options)
%! html_write(+Stream, +Content, +Options)
%  Like xml_write/3, as HTML.
html_write(Content, Options) :- current_output(Stream), document_(html, Stream, Content, Options).

html_write(Stream, Content, Options) :- document_(html, Stream, Content, Options).

%! sgml_write(+Content, +Options)
%! sgml_write(+Stream, +Content, +Options)
%  Like xml_write/3, with no header and with a closing tag for every element.
sgml_write(Content, Options) :- current_output(Stream), document_(sgml, Stream, Content, Options).

sgml_write(Stream, Content, Options) :- document_(sgml, Stream, Content, Options).

document_(Syntax, Stream, Content, Options) :-
    must_be(nonvar, Content),
    (   option(dtd(DTD), Options)
    ->  throw(error(domain_error(sgml_write_option, dtd(DTD)), context(_, 'this option is not supported')))
    ;   true
    ),
    ( stream_property(Stream, encoding(Encoding)) -> true ; Encoding = utf8 ),
    (   Syntax == xml, option(header(true), Options, true)
    ->  ( Encoding == iso_latin_1 -> Name = 'ISO-8859-1' ; Name = 'UTF-8' ),
        format(Stream, "<?xml version=\"1.0\" encoding=\"~w\"?>~n~n", [Name])
    ;   true
    ),
    doctype_(Stream, Options),
    ( option(layout(true), Options, true) -> option(indent(Indent), Options, 0) ; Indent = none ),
    option(nsmap(Known), Options, []),
    ( is_list(Content) -> Nodes = Content ; Nodes = [Content] ),
    Writer = writer(Stream, Syntax, Encoding, Options),
    forall(nth1(At, Nodes, Node),
           (   (   Indent \== none, compound(Node)
               ->  ( At > 1 -> nl(Stream) ; true ),
                   indent_(Stream, Indent)
               ;   true
               ),
               node_(Writer, Known, Indent, Node)
           )).

doctype_(Stream, Options) :-
    (   option(doctype(Name), Options)
    ->  format(Stream, "<!DOCTYPE ~w", [Name]),
        (   option(public(Public), Options)
        ->  format(Stream, " PUBLIC \"~w\"", [Public]),
            forall(option(system(System), Options), format(Stream, " \"~w\"", [System]))
        ;   forall(option(system(System), Options), format(Stream, " SYSTEM \"~w\"", [System]))
        ),
        format(Stream, ">~n~n", [])
    ;   true
    ).

indent_(Stream, Indent) :-
    divmod(Indent, 8, Tabs, Spaces),
    format(Stream, "~*c~*c", [Tabs, 0'\t, Spaces, 0' ]).

% Scope has Prefix=URI for the namespaces that have been declared, with [] for the default one.
node_(Writer, Scope, Indent, Node) :-
    Writer = writer(Stream, Syntax, Encoding, _),
    (   var(Node)
    ->  instantiation_error(Node)
    ;   Node = element(Name, Attributes, Content)
    ->  must_be(list, Attributes),
        must_be(list, Content),
        element_(Writer, Scope, Indent, Name, Attributes, Content)
    ;   Node = pi(Text)
    ->  ( Syntax == xml -> format(Stream, "<?~w?>", [Text]) ; format(Stream, "<?~w>", [Text]) )
    ;   xml_quote_cdata(Node, Quoted, Encoding),
        write(Stream, Quoted)
    ).

element_(Writer, Outer, Indent, Name, Given, Content) :-
    Writer = writer(Stream, Syntax, _, Options),
    maplist(attribute_pair_, Given, Own),
    foldl(declared_, Own, Declared, Outer),
    findall(URI, used_namespace_(element(Name, Own, Content), Declared, URI), URIs),
    foldl(declare_, URIs, Declared-Own, Scope-Attributes),
    written_name_(Name, Scope, element, Tag),
    format(Stream, "<~w", [Tag]),
    maplist(attribute_text_(Scope), Attributes, Pairs),
    ( Indent \== none, is_long_(Pairs) -> Column is Indent + 4 ; Column = none ),
    maplist(attribute_(Writer, Column), Pairs),
    (   Content == [], Syntax == xml, option(net(true), Options, true)
    ->  write(Stream, '/>')
    ;   Content == [], Syntax == html, is_void_(Name)
    ->  write(Stream, >)
    ;   write(Stream, >),
        content_(Writer, Scope, Indent, Name, Own, Content),
        format(Stream, "</~w>", [Tag])
    ).

% Only content without text gets a line for each element, since there the white space means nothing.
content_(Writer, Scope, Indent, Name, Attributes, Content) :-
    Writer = writer(Stream, Syntax, _, _),
    (   Syntax == html, memberchk(Name, [script, style])
    ->  atomics_to_string(Content, Text),
        atom_concat('</', Name, Closing),
        ( sub_atom_icasechk(Text, _, Closing) -> domain_error(cdata, Text) ; write(Stream, Text) )
    ;   ( memberchk('xml:space' = preserve, Attributes) ; Syntax == html, memberchk(Name, [pre, textarea]) )
    ->  maplist(node_(Writer, Scope, none), Content)
    ;   Indent \== none,
        exclude(is_blank_, Content, Elements),
        Elements \== [],
        maplist(subsumes_term(element(_, _, _)), Elements),
        \+ ( Syntax == html, member(element(Inline, _, _), Elements), is_inline_(Inline) )
    ->  Deeper is Indent + 2,
        forall(member(Element, Elements),
               ( nl(Stream), indent_(Stream, Deeper), node_(Writer, Scope, Deeper, Element) )),
        nl(Stream),
        indent_(Stream, Indent)
    ;   maplist(node_(Writer, Scope, Indent), Content)
    ).

is_blank_(Node) :- atomic(Node), split_string(Node, "", " \t\r\n", [""]).

is_void_(Name) :-
    memberchk(Name, [area, base, br, col, embed, frame, hr, img, input, link, meta, param, source, track, wbr]).

is_inline_(Name) :- memberchk(Name, [a, abbr, b, code, em, i, small, span, strong, sub, sup, u]).

attribute_pair_(Attribute, Name = Value) :-
    must_be(compound, Attribute),
    ( ( Attribute = (Name = Value) ; Attribute =.. [Name, Value] ) -> true ; type_error(attribute, Attribute) ).

attribute_text_(Scope, Name = Value, [Key, Text]) :-
    written_name_(Name, Scope, attribute, Key),
    ( is_list(Value) -> atomic_list_concat(Value, ' ', Text) ; Text = Value ).

% Attributes that are too long for one line get a line each.
is_long_(Pairs) :-
    foldl(add_width_, Pairs, 0, Width),
    Width > 60.

add_width_(Pair, Width0, Width) :-
    format(string(Text), " ~w=\"~w\"", Pair),
    string_length(Text, Length),
    Width is Width0 + Length.

attribute_(writer(Stream, _, Encoding, _), Column, [Key, Text]) :-
    ( Column == none -> write(Stream, ' ') ; nl(Stream), indent_(Stream, Column) ),
    xml_quote_attribute(Text, Escaped, Encoding),
    % Within quotes, a > needs no escape.
    atomic_list_concat(Parts, '&gt;', Escaped),
    atomic_list_concat(Parts, >, Quoted),
    format(Stream, "~w=\"~w\"", [Key, Quoted]).

declared_(Name = URI) -->
    (   { Name == xmlns }
    ->  [[] = URI]
    ;   { Name = xmlns:Prefix ; Name = ns(_, xmlns):Prefix ; atom(Name), atom_concat('xmlns:', Prefix, Name) }
    ->  [Prefix = URI]
    ;   []
    ).

% Enumerates the namespaces that the tag of an element uses and for which Scope has no prefix.
used_namespace_(element(Own, Attributes, _), Scope, URI) :-
    ( member(Name = _, Attributes), Role = attribute ; Name = Own, Role = element ),
    Name = Space:_,
    \+ written_name_(Name, Scope, Role, _),
    ( Space = ns(_, URI) -> true ; URI = Space ).

declare_(URI, Scope0-Attributes0, Scope-Attributes) :-
    (   member(Known = URI, Scope0), Known \== []
    ->  Scope-Attributes = Scope0-Attributes0
    ;   once(( between(1, inf, N), atom_concat(xns, N, Prefix), \+ memberchk(Prefix = _, Scope0) )),
        Scope = [Prefix = URI|Scope0],
        Attributes = [xmlns:Prefix = URI|Attributes0]
    ).

written_name_(Name, Scope, Role, Written) :-
    (   Name = Space:Local
    ->  ( Space = ns(_, URI) -> true ; URI = Space ),
        (   memberchk(URI, [xml, xmlns])
        ->  Prefix = URI
        ;   member(Prefix = URI, Scope),
            memberchk(Prefix = Innermost, Scope),
            Innermost == URI,
            ( Role == element ; Prefix \== [] )
        ->  true
        ),
        ( Prefix == [] -> Written = Local ; atomic_list_concat([Prefix, :, Local], Written) )
    ;   must_be(atomic, Name),
        Written = Name
    ).
