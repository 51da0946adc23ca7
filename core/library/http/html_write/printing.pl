% Moving content to another place of the page, and writing tokens.

:- meta_predicate html_post(+, :, ?, ?), html_receive(+, 3, ?, ?).

%! html_post(+Id, :Content)//
%  Content appears where html_receive//1 names Id, and not here. The head of a page receives head.
html_post(Id, Qualified) -->
    { strip_module(Qualified, Module, Content) },
    [mailbox(Id, post(Module, Content))].

%! html_receive(+Id)//
%  All that the page posts to Id, sorted and without duplicates.
html_receive(Id) --> html_receive(Id, sorted_posts_).

%! html_receive(+Id, :Handler)//
%  What the nonterminal Handler makes of the list of all Module:Content that the page posts to Id.
html_receive(Id, Handler) --> [mailbox(Id, accept(Handler, _))].

sorted_posts_(Posts) --> { sort(Posts, Sorted) }, html(Sorted).

head_posts_(Posts) -->
    { list_to_set(Posts, Set),
      ( html_head_expansion(Set, Expanded) -> true ; Expanded = Set )
    },
    html(Expanded).

% Gives each receiver its tokens. The head comes last, since what others receive may post to it.
deliver_(Tokens) :-
    include(is_mailbox_, Tokens, Mailboxes),
    partition(is_receiver_, Mailboxes, Receivers, Posts),
    partition([mailbox(Id, _)]>>( Id == head ), Receivers, Heads, Others),
    append(Others, Heads, Ordered),
    foldl(receive_, Ordered, Posts, _).

is_mailbox_(Token) :- nonvar(Token), Token = mailbox(_, _).

is_receiver_(mailbox(_, accept(_, _))).

receive_(mailbox(Id, accept(Handler, Tokens)), Posts0, Posts) :-
    convlist(posted_to_(Id), Posts0, Contents),
    (   call(Handler, Contents, Tokens, [])
    ->  include(is_mailbox_, Tokens, Further),
        append(Posts0, Further, Posts)
    ;   domain_error(html_receive_handler, Handler)
    ).

posted_to_(Id, mailbox(To, post(Module, Content)), Module:Content) :- To == Id.

%! print_html(+Tokens)
%! print_html(+Stream, +Tokens)
%  Writes the tokens that html//1 or page//2 has made.
print_html(Tokens) :-
    current_output(Stream),
    print_html(Stream, Tokens).

print_html(Stream, Tokens) :-
    must_be(list, Tokens),
    \+ \+ ( deliver_(Tokens), write_tokens_(Tokens, 0, Stream) ).

% Newlines that are asked for next to each other count only as much as the largest request.
write_tokens_([], Newlines, Stream) :- write_newlines_(Newlines, Stream).
write_tokens_([Token|Tokens], Newlines0, Stream) :-
    (   nonvar(Token), Token = nl(Count)
    ->  Newlines is max(Newlines0, Count)
    ;   write_newlines_(Newlines0, Stream),
        write_token_(Token, Stream),
        Newlines = 0
    ),
    write_tokens_(Tokens, Newlines, Stream).

write_newlines_(Count, Stream) :- ( Count =:= 0 -> true ; format(Stream, "~*c", [Count, 0'\n]) ).

write_token_(Token, Stream) :-
    (   is_mailbox_(Token)
    ->  ( Token = mailbox(_, accept(_, Tokens)), is_list(Tokens) -> write_tokens_(Tokens, 0, Stream) ; true )
    ;   nonvar(Token), Token = cdata(Name, Tokens)
    ->  with_output_to(string(Text), ( current_output(Inner), write_tokens_(Tokens, 0, Inner) )),
        atom_concat('</', Name, Closing),
        (   sub_atom_icasechk(Text, _, Closing)     % The rest of the text would be taken for markup.
        ->  domain_error(cdata, Text)
        ;   write(Stream, Text)
        )
    ;   write(Stream, Token)
    ).

%! html_print_length(+Tokens, -Length)
%  print_html/1 would write Length characters for Tokens.
html_print_length(Tokens, Length) :-
    with_output_to(string(Text), print_html(Tokens)),
    string_length(Text, Length).
