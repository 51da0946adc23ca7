% Making HTML from terms. html//1 gives a list of tokens, and print_html/1 writes them.
%
% A token is text that has been quoted already, nl(N) for at least N newlines, cdata(Element, Tokens)
% for the content of a script or style, or mailbox(Id, Action) for html_post//2 and html_receive//1.
:- module(html_write,
          [ op(1150, fx, html_meta),
            html//1, html//2, html_begin//1, html_current_option/1, html_end//1,
            (html_meta)/1, html_post//2, html_print_length/2, html_quoted//1,
            html_quoted_attribute//1, html_receive//1, html_receive//2,
            html_root_attribute//2, html_set_options/1, page//1, page//2, page//3,
            print_html/1, print_html/2, reply_html_page/2, reply_html_page/3,
            reply_html_partial/1, xhtml_ns//2
          ]).

:- use_module(library(sgml)).

:- meta_predicate html(:, ?, ?), html_meta(:).

% With these a program adds forms of content and of attribute values, and changes the layout and the head.
:- multifile expand//1, expand_attribute_value//1, html_head_expansion/2, layout/3.

%! html(:Spec)//
%  The tokens for Spec: text, which is quoted; Format-Arguments; Element(Content) or
%  Element(Attributes, Content); &(Entity); \Nonterminal; \List of raw text; or a list of these.
html(Qualified) -->
    { strip_module(Qualified, Module, Spec) },
    html(Spec, Module).

%! html(+Spec, +Module)//
%  Like html//1, with the nonterminals of Spec called in Module.
html(Spec, Module) --> content_(Spec, quoted, Module).

% Mode is quoted, or raw inside a script, a style or \List.
content_(Spec, Mode, Module) -->
    (   { var(Spec) }
    ->  { instantiation_error(Spec) }
    ;   { Spec == [] }
    ->  []
    ;   { Spec = [First|Rest] }
    ->  content_(First, Mode, Module),
        content_(Rest, Mode, Module)
    ;   expand(Spec)
    ->  []
    ;   { atomic(Spec) }
    ->  text_(Mode, Spec)
    ;   compound_(Spec, Mode, Module)
    ).

text_(raw, Text) --> [Text].
text_(quoted, Text) --> html_quoted(Text).

compound_(\Escaped, _, Module) -->
    !,
    (   { is_list(Escaped) }
    ->  raw_(Escaped, Module)
    ;   { must_be(callable, Escaped) },
        call(Module:Escaped)
    ).
compound_(Module:Spec, Mode, _) --> { atom(Module) }, !, content_(Spec, Mode, Module).
compound_(Format-Arguments, Mode, Module) -->
    !,
    { format(string(Text), Format, Module:Arguments) },
    text_(Mode, Text).
compound_(&(Entity), _, _) -->
    !,
    { integer(Entity) -> format(string(Text), "&#~d;", [Entity]) ; format(string(Text), "&~w;", [Entity]) },
    [Text].
compound_(element(Name, Attributes, Content), _, Module) -->
    !,
    element_(Name, Attributes, Content, Module).
compound_(Spec, _, Module) -->
    { compound_name_arguments(Spec, Name, Arguments) },
    (   { Arguments = [Attributes], is_void_(Name) }
    ->  open_tag_(Name, Attributes, Module)
    ;   { Arguments = [Content] }
    ->  element_(Name, [], Content, Module)
    ;   { Arguments = [Attributes, Content] }
    ->  element_(Name, Attributes, Content, Module)
    ;   { type_error(html, Spec) }
    ).

raw_([], _) --> [].
raw_([Item|Items], Module) -->
    (   { nonvar(Item), ( Item = \_ ; Item = _-_ ) }
    ->  compound_(Item, raw, Module)
    ;   { must_be(atomic, Item) },
        [Item]
    ),
    raw_(Items, Module).

element_(Name, Attributes, Content, Module) -->
    (   { Content == [], is_xhtml_ }
    ->  { layout_(Name, Before-_, _) },
        newlines_(Before), [<, Name], attributes_(Attributes, Module), ['/>']
    ;   { Content \== [], is_void_(Name)
        ->  Element =.. [Name, Attributes, Content],
            print_message(warning, format("The element ~w takes no content: ~p", [Name, Element]))
        ;   true
        },
        open_tag_(Name, Attributes, Module),
        (   { Name == script ; Name == style }
        ->  { phrase(content_(Content, raw, Module), Tokens) },
            [cdata(Name, Tokens)]
        ;   content_(Content, quoted, Module)
        ),
        html_end(Name)
    ).

%! html_begin(+Element)//
%  The opening tag of Element, which is a name or Name(Attribute, ...).
html_begin(Element) -->
    { Element =.. [Name|Attributes] },
    open_tag_(Name, Attributes, user).

open_tag_(Name, Attributes, Module) -->
    { layout_(Name, Before-After, _) },
    newlines_(Before),
    [<, Name],
    (   { Name == html }
    ->  root_attributes_(Attributes, Module)
    ;   attributes_(Attributes, Module)
    ),
    ( { is_xhtml_, is_void_(Name) } -> ['/>'] ; [>] ),
    newlines_(After).

%! html_end(+Element)//
%  The closing tag of the element with this name, if it has one.
html_end(Element) -->
    { functor(Element, Name, _), layout_(Name, _, Closing) },
    (   { Closing == empty }
    ->  []
    ;   { Closing = Before-After -> true ; Before = none, After = none },
        ( { Name == head } -> html_receive(head, head_posts_) ; [] ),
        newlines_(Before), ['</', Name, >], newlines_(After)
    ).

newlines_(Count) --> ( { Count == none } -> [] ; [nl(Count)] ).

%! html_quoted(+Text)//
%  Text with entities for the characters that would be taken for markup.
html_quoted(Text) -->
    { xml_quote_cdata(Text, Quoted, utf8) },
    [Quoted].

%! html_meta(:Heads)
%  Like meta_predicate/1, where html marks an argument that is given to html//1.
html_meta(Qualified) :-
    strip_module(Qualified, Module, Heads),
    must_be(compound, Heads),
    (   Heads = (First, Rest)
    ->  html_meta(Module:First),
        html_meta(Module:Rest)
    ;   mapargs([Given, Mark]>>( Given == html -> Mark = (:) ; Mark = Given ), Heads, Head),
        meta_predicate(Module:Head)
    ).
