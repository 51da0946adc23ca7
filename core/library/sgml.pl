% Reading XML and HTML into terms element(Name, Attributes, Content), and quoting text for them.
%
% No document is checked against a DTD, and nothing outside the document is read. Of the declarations
% inside it, those of entities and of the defaults of attributes take effect.
:- module(sgml,
          [ iri_xml_namespace/2, iri_xml_namespace/3, load_html/3, load_html_file/2, load_sgml/3,
            load_sgml_file/2, load_structure/3, load_xml/3, load_xml_file/2, xml_is_dom/1,
            xml_name/1, xml_name/2, xml_quote_attribute/2, xml_quote_attribute/3,
            xml_quote_cdata/2, xml_quote_cdata/3, xsd_number_string/2
          ]).

:- meta_predicate load_html(+, -, :), load_sgml(+, -, :), load_structure(+, -, :), load_xml(+, -, :).

%! load_xml(+Source, -Content, :Options)
%! load_xml_file(+File, -Content)
%  Like load_structure/3, with the dialect xml.
load_xml(Source, Content, Options) :- load_with_(Source, Content, Options, [dialect(xml)]).

load_xml_file(File, Content) :- load_xml(File, Content, []).

%! load_html(+Source, -Content, :Options)
%! load_html_file(+File, -Content)
%  Like load_structure/3, with the dialect html5, and with no word about mistakes.
load_html(Source, Content, Options) :-
    load_with_(Source, Content, Options, [dialect(html5), syntax_errors(quiet)]).

load_html_file(File, Content) :- load_html(File, Content, []).

%! load_sgml(+Source, -Content, :Options)
%! load_sgml_file(+File, -Content)
%  Like load_structure/3, whose default dialect is sgml.
load_sgml(Source, Content, Options) :- load_structure(Source, Content, Options).

load_sgml_file(File, Content) :- load_structure(File, Content, []).

load_with_(Source, Content, Qualified, Defaults) :-
    strip_module(Qualified, Module, Given),
    must_be(list, Given),
    append(Given, Defaults, Options),
    load_structure(Source, Content, Module:Options).

%! load_structure(+Source, -Content, :Options)
%  Content has the elements and texts of a file, a stream or string(Text). Options include dialect(D) with
%  xml, xmlns, html5 or sgml, space(S) with preserve, sgml, default or remove, cdata(string) and max_errors(N).
load_structure(Source, Content, Qualified) :-
    must_be(nonvar, Source),
    strip_module(Qualified, Module, Given),
    must_be(list, Given),
    Options = [caller(Module)|Given],
    forall(( member(Option, Options), is_unsupported_(Option) ),
           throw(error(domain_error(sgml_option, Option), context(_, 'this option is not supported')))),
    (   ( Source = stream(Stream) ; is_stream(Source), Stream = Source )
    ->  parse_(Stream, 'the input', Options, Read)
    ;   Source = string(Text)
    ->  setup_call_cleanup(open_string(Text, Stream), parse_(Stream, 'the text', Options, Read), close(Stream))
    ;   ( Source = file(File) -> true ; File = Source ),
        absolute_file_name(File, Path, [access(read)]),
        setup_call_cleanup(open(Path, read, Stream, [encoding(utf8)]),
                           ( choose_encoding_(Stream, Options), parse_(Stream, File, Options, Read) ),
                           close(Stream))
    ),
    Content = Read.

is_unsupported_(Option) :-
    nonvar(Option),
    memberchk(Option, [ dtd(_), call(_, _), offset(_), parse(element), parse(content), parse(declaration),
                        content_length(_), system_entities(true), shorttag(true) ]),
    \+ memberchk(Option, [call(xmlns, _), call(urlns, _)]).

choose_encoding_(Stream, Options) :-
    (   (   option(encoding(Name), Options)
        ->  true
        ;   set_stream(Stream, encoding(iso_latin_1)),
            peek_string(Stream, 100, Start),
            split_string(Start, ">", "", [Name|_]),
            sub_string(Name, 0, _, _, "<?xml")
        ),
        ( sub_atom_icasechk(Name, _, 'iso-8859-1') ; Name == iso_latin_1 )
    ->  set_stream(Stream, encoding(iso_latin_1))
    ;   set_stream(Stream, encoding(utf8))
    ).

% Parser is parser(Syntax, Options, Origin, Mistakes), whose count of mistakes is changed in place.
parse_(Stream, Origin, Options, Content) :-
    option(dialect(Dialect), Options, sgml),
    must_be(oneof([sgml, html, html4, html5, xhtml, xhtml5, xml, xmlns]), Dialect),
    (   memberchk(Dialect, [html, html4, html5])
    ->  Syntax = html
    ;   Dialect == sgml, \+ peek_string(Stream, 5, "<?xml")
    ->  Syntax = sgml
    ;   Syntax = xml
    ),
    ( Syntax == xml -> Usual = preserve ; Usual = sgml ),
    option(space(Space), Options, Usual),
    must_be(oneof([sgml, preserve, strict, default, remove]), Space),
    Parser = parser(Syntax, Options, Origin, 0),
    findall(entity(Name, data(Value)), member(entity(Name, Value), Options), Declared),
    phrase(tokens_(Stream, Parser, Declared), Tokens),
    phrase(nodes_([], Space, Parser, Nodes), Tokens),
    (   Dialect == xmlns
    ->  maplist(qualified_node_(Options, []), Nodes, Content)
    ;   Syntax == html, memberchk(doctype(html), Tokens)
    ->  whole_page_(Nodes, Content)
    ;   Content = Nodes
    ).

% The parser goes on after a mistake, as long as max_errors allows.
mistake_(Parser, Line, Format, Arguments) :-
    Parser = parser(_, Options, Origin, Count0),
    format(atom(Message), "in line ~d of ~w, ~@", [Line, Origin, format(Format, Arguments)]),
    option(max_errors(Limit), Options, 50),
    (   option(syntax_errors(quiet), Options)
    ->  true
    ;   Count0 =:= Limit
    ->  throw(error(syntax_error(Message), file(Origin, Line, 0, 0)))
    ;   print_message(warning, format("~w", [Message]))
    ),
    Count is Count0 + 1,
    nb_setarg(4, Parser, Count).

%! xml_is_dom(@Term)
%  Term is an element, or a list of what an element may hold.
xml_is_dom(Term) :-
    ( is_list(Term) -> maplist(is_node_, Term) ; nonvar(Term), Term = element(_, _, _), is_node_(Term) ).

is_node_(Node) :-
    nonvar(Node),
    (   Node = element(Name, Attributes, Content)
    ->  ground(Name-Attributes),
        is_list(Attributes),
        forall(member(Attribute, Attributes), Attribute = (_ = _)),
        is_list(Content),
        maplist(is_node_, Content)
    ;   Node = pi(Text)
    ->  atom(Text)
    ;   atomic(Node)
    ).
