% Whole pages, and the dialect that they are written in.

:- meta_predicate
    page(:, ?, ?),
    page(:, :, ?, ?),
    page(+, :, :, ?, ?),
    reply_html_page(:, :),
    reply_html_page(+, :, :),
    reply_html_partial(:).

:- dynamic chosen_/1.

%! html_set_options(+Options)
%  Sets dialect(D), which is html5, html4 or xhtml, doctype(Text) and content_type(Type) for later pages.
html_set_options(Options) :-
    must_be(list, Options),
    maplist(choose_, Options).

choose_(Option) :-
    must_be(nonvar, Option),
    (   Option = dialect(Given)
    ->  must_be(oneof([html, html4, xhtml, html5]), Given),
        ( Given == html -> Chosen = dialect(html4) ; Chosen = Option )
    ;   ( Option = doctype(Text) ; Option = content_type(Text) )
    ->  must_be(atom, Text),
        Chosen = Option
    ;   domain_error(html_option, Option)
    ),
    functor(Chosen, Name, 1),
    functor(Former, Name, 1),
    retractall(chosen_(Former)),
    assertz(chosen_(Chosen)).

%! html_current_option(?Option)
%  Option is one of those of html_set_options/1, with the value that it has now.
html_current_option(Option) :-
    ( chosen_(dialect(Dialect)) -> true ; Dialect = html5 ),
    dialect_(Dialect, Doctype, Type),
    member(Default, [dialect(Dialect), doctype(Doctype), content_type(Type)]),
    functor(Default, Name, 1),
    functor(Option, Name, 1),
    ( functor(Chosen, Name, 1), chosen_(Chosen) -> Option = Chosen ; Option = Default ).

current_(Option) :- once(html_current_option(Option)).

is_xhtml_ :- chosen_(dialect(xhtml)).

dialect_(html5, html, 'text/html; charset=UTF-8').
dialect_(html4,
         'HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN" "http://www.w3.org/TR/html4/loose.dtd"',
         'text/html; charset=UTF-8').
dialect_(xhtml,
         'html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN" "http://www.w3.org/TR/xhtml1/DTD/xhtml1-transitional.dtd"',
         'application/xhtml+xml; charset=UTF-8').

%! page(:Content)//
%  A document type and an html element with Content.
page(Content) --> doctype_, html(html(Content)).

%! page(:Head, :Body)//
%! page(+Style, :Head, :Body)//
%  A whole page. A program that defines head//2 or body//2, which get Style too, or head//1 or
%  body//1, makes that element itself.
page(Head, Body) --> page(default, Head, Body).

page(Style, Head, Body) -->
    doctype_,
    { current_(content_type(Type)) },
    (   { Type == '' }
    ->  []
    ;   html_post(head, meta(['http-equiv'('content-type'), content(Type)], []))
    ),
    html_begin(html),
    page_part_(head, Style, Head),
    page_part_(body, Style, Body),
    html_end(html).

doctype_ -->
    { current_(doctype(Doctype)) },
    ( { Doctype == '' } -> [] ; ['<!DOCTYPE ', Doctype, >] ).

page_part_(Name, Style, Qualified) -->
    { strip_module(Qualified, Module, Content) },
    (   { nonvar(Content), functor(Content, Name, _) }
    ->  html(Content, Module)
    ;   { member(Arguments, [[Style, Qualified], [Qualified]]),
          length([_, _|Arguments], Arity),
          member(Home, [Module, user]),
          current_predicate(Home:Name/Arity),
          Rule =.. [Name|Arguments]
        },
        call(Home:Rule)
    ->  []
    ;   element_(Name, [], Content, Module)
    ).

%! reply_html_page(:Head, :Body)
%! reply_html_page(+Style, :Head, :Body)
%  Writes a Content-type header and the page of page//3, as a CGI program does.
reply_html_page(Head, Body) :- reply_html_page(default, Head, Body).

reply_html_page(Style, Head, Body) :-
    phrase(page(Style, Head, Body), Tokens),
    reply_(Tokens).

%! reply_html_partial(:Content)
%  Like reply_html_page/2, for a piece of a page.
reply_html_partial(Content) :-
    phrase(html(Content), Tokens),
    reply_(Tokens).

reply_(Tokens) :-
    current_(content_type(Type)),
    format("Content-type: ~w~n~n", [Type]),
    print_html(Tokens).
