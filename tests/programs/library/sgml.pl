% library(sgml), library(sgml_write) and library(xpath).
:- use_module(library(xpath)).

xml(Text, Options, Content) :- load_xml(string(Text), Content, [syntax_errors(quiet)|Options]).

alias(u, short, _).

html(Text, Content) :- load_html(string(Text), Content, []).

written(Goal, Text) :- with_output_to(string(Text), ( current_output(Stream), call(Goal, Stream) )).

as_xml(Content, Options, Stream) :- xml_write(Stream, Content, Options).

as_html(Content, Stream) :- html_write(Stream, Content, []).

selected(Path, Value) :-
    xml("<shop><item id='a' n='2'><name> Red  pen </name><price>1.5</price></item>\c
         <item id='B'><name>Ink</name><price>3</price><item id='c'/></item></shop>", [], [Document]),
    xpath(Document, Path, Value).

case(xml, C, xml("<?xml version='1.0'?>\n<!-- c -->\n<a x='1 &amp;\n2' y=\"&#65;&#x42;\">\n <b/>&lt;<![CDATA[<x>]]]>u<?p z?>\r\n</a>\n", [], C)).
case(declarations, C, xml("<!DOCTYPE a [<!ENTITY e 'v<b/>'> <!-- > --> <!ATTLIST a k CDATA 'd' m CDATA #IMPLIED>]><a>&e;</a>", [], C)).
case(space, C, ( member(S, [sgml, default, remove]), xml("<a>\n x  y\n<b> </b>\n<c xml:space='preserve'> z </c></a>", [space(S)], C) )).
case(namespaces, C, xml("<a xmlns='u' xmlns:p='v' p:x='1' y='2'><p:b/></a>", [dialect(xmlns)], C)).
case(reserved, C, xml("<a xmlns:xml='http://www.w3.org/XML/1998/namespace' xml:base='b'/>", [dialect(xmlns)], C)).
case(aliases, C, xml("<a xmlns='u'><b xmlns='v'/></a>", [dialect(xmlns), call(urlns, alias)], C)).
case(strings, C, xml("<a x='1'>t</a>", [cdata(string), attribute_value(string)], C)).
case(repaired, C, ( member(T, ["<a><b></a>", "<a></b></a>", "<a>1 < 2"]), xml(T, [], C) )).
case(refused, yes, catch(( load_xml(string("<a></b></a>"), _, [max_errors(0)]), fail ), error(syntax_error(_), _), true)).
case(html, C, html("<body><H1 CLASS='a b' id=X>t</h1><p>a<br>b\n<p>&eacute;<ul>\n<li>1\n<li>2\n</ul><input checked><script>a<b</script>", C)).
case(html_table, C, html("<table>\n<tr><td>1<td><a href='?a=1&b=2'>2</a>\n<tr><td>3</table>", C)).
case(html_page, C, html("<!DOCTYPE html><title>t</title><p>x", C)).
case(quoted, Q, ( xml_quote_cdata('é<"', Q) ; xml_quote_attribute('é<"', Q, utf8) )).
case(names, N, ( member(N, ['a:b-1', '1a', 'a b']), xml_name(N) )).
case(iri, N-L, iri_xml_namespace('http://example.org/a#1b', N, L)).
case(xsd, X, ( member(S, ["1E3", "-12", ".5"]), xsd_number_string(X, S) ; xsd_number_string(1250.0, X) )).
case(write, T, written(as_xml(element(a, [x='"', y=[p, q]], [element(b, [], []), element(c, [], [<, element(d, [], [])])]), []), T)).
case(write_plain, T, written(as_xml(element(a, [], [element(b, [], [])]), [header(false), layout(false), net(false)]), T)).
case(write_namespaces, T, written(as_xml(element(u:a, [xmlns=u, xmlns:p=v, v:x=1], [element(v:b, [], [])]), [header(false)]), T)).
case(write_html, T, written(as_html(element(body, [], [element(p, [], [a, element(br, [], [])]), element(div, [], [])])), T)).
case(descendants, V, selected(//item(@id), V)).
case(children, V, selected(/shop/item/name(normalize_space), V)).
case(index, V, ( selected(//item(2)/price(number), V) ; selected(/shop/item(last-1, @n(number)), V) )).
case(condition, V, selected(//item(@id(lower)=b)/name(text), V)).
case(contains, V, selected(//name(contains(text, pen), content), V)).
case(path_condition, V, selected(//item(item, @id), V)).
case(nested, V, selected(//item//item(@id), V)).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
