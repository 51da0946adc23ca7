% The table of a web server's handlers. No server can run, but a program that declares them loads.
:- module(http_dispatch,
          [html_current_resource/1, html_resource/2, http_current_handler/2, http_delete_handler/1, http_handler/3]).

:- meta_predicate http_handler(+, :, +), http_current_handler(?, :).
:- dynamic handler/3, resource/1.

%! http_handler(+Path, :Closure, +Options)
%  Notes that Closure handles Path. Sockets are not supported, so no request ever reaches it.
http_handler(Path, Closure, Options) :-
    must_be(nonvar, Path),
    must_be(list, Options),
    forall(( clause(handler(Known, _, Own), true, Reference), Known-Own =@= Path-Options ), erase(Reference)),
    assertz(handler(Path, Closure, Options)).

%! http_current_handler(?Path, :Closure)
%  Closure has been declared for Path, which is matched as it was written.
http_current_handler(Path, Qualified) :-
    strip_module(Qualified, Module, Closure),
    handler(Path, Home:Own, _),
    ( Home == Module, Closure = Own -> true ; Closure = Home:Own ).

%! http_delete_handler(+Path)
%  Forgets the handlers of Path, or with id(Id) those that have that option.
http_delete_handler(id(Id)) :-
    !,
    forall(( clause(handler(_, _, Options), true, Reference), memberchk(id(Id), Options) ), erase(Reference)).
http_delete_handler(Path) :- retractall(handler(Path, _, _)).

%! html_resource(+Name, +Properties)
%  Notes a script or a style sheet that pages may require. Sockets are not supported, so none is served.
html_resource(Name, Properties) :-
    must_be(nonvar, Name),
    must_be(list, Properties),
    ( resource(Name) -> true ; assertz(resource(Name)) ).

%! html_current_resource(?Name)
%  Name has been declared with html_resource/2.
html_current_resource(Name) :- resource(Name).
