% library(http/html_write): quoting, layout, escapes, posting and pages.
:- use_module(library(http/html_write)).

:- html_meta framed(html, ?, ?).
framed(Content) --> html(div(class(frame), Content)).

bold(Text) --> html(b(Text)).

counted(Posts) --> { length(Posts, Count) }, html(Count).

:- multifile html_write:expand//1.
html_write:expand(shout(Text)) --> { upcase_atom(Text, Upper) }, html(strong(Upper)).

printed(Rule, Text) :- phrase(Rule, Tokens), with_output_to(string(Text), print_html(Tokens)).

case(text, T, printed(html(['a<b>&"', "é", 1.5, &(amp), &(160), '~w<'-[a]]), T)).
case(attributes, T, printed(html(a([href='a"<', class([x, y]), xml:lang(en), hidden, id(a+1)], z)), T)).
case(search, T, printed(html(a(href(page+[a=1, b('x y&é')]), z)), T)).
case(layout, T, printed(html([h1(a), p(b), p(c), div(ul([li(d), li(e)])), pre('f\n')]), T)).
case(table, T, printed(html(table([tr([th(a), td(b)]), tr([])])), T)).
case(void, T, printed(html([br([]), img(src=x), hr(class(y)), input([])]), T)).
case(escapes, T, printed(html([\bold(<), \['<i>', '~w'-[&], \bold(x)], \framed(\bold(y))]), T)).
case(script, T, printed(html([script('a<b'), style(\['a>b'])]), T)).
case(script_cannot_end_early, T, printed(html(script('</script>')), T)).
case(document, T, printed(html(element(p, [a=b], [<, element(br, [], [])])), T)).
case(unbound, T, printed(html(p(_)), T)).
case(hook, T, printed(html(shout(hi)), T)).
case(tags, T, printed(( html_begin(a(href(x), b=c)), html_quoted(<), html_end(a) ), T)).
case(post, T, printed(html([\html_receive(x), p(\html_post(x, b)), \html_post(x, a), \html_post(x, b)]), T)).
case(handler, T, printed(html([\html_post(x, a), \html_receive(x, counted), \html_post(x, a)]), T)).
case(page, T, printed(page(title(t), [\html_post(head, meta(a=b)), \html_root_attribute(lang, en), p(x)]), T)).
case(bare_page, T, printed(page([head(title(t)), body(x)]), T)).
case(length, N, ( phrase(html(p(a)), Tokens), html_print_length(Tokens, N) )).
case(reply, T, with_output_to(string(T), reply_html_page(title(t), x))).
case(options, O, html_current_option(O)).
case(bad_option, yes, html_set_options([colour(red)])).
case(xhtml, T, ( html_set_options([dialect(xhtml)]), printed(page(title(t), [\xhtml_ns(a, b), br([]), p([])]), T) )).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).
