% The directives that a program adds to format/2.
:- module(format_directives, [current_format_predicate/2, format_predicate/2]).

:- meta_predicate format_predicate(+, :), current_format_predicate(?, :).

% builtins/format_directives.rs reads the facts directive_(Code, Module, Name, Arity).
:- dynamic directive_/4.

%! format_predicate(+Letter, :Head)
%  Makes ~Letter in format/2 call the predicate of Head. Its first argument gets the directive's count, or
%  default if there is none, and the others get the next arguments of format/2.
format_predicate(Letter, Qualified) :-
    ( integer(Letter) -> char_code(_, Letter), Code = Letter ; char_code(Letter, Code) ),
    strip_module(Qualified, Module, Head),
    must_be(callable, Head),
    functor(Head, Name, Arity),
    (   Arity > 0
    ->  true
    ;   throw(error(domain_error(format_predicate, Head),
                    context(system:format_predicate/2, 'the predicate needs an argument for the count')))
    ),
    retractall(directive_(Code, _, _, _)),
    assertz(directive_(Code, Module, Name, Arity)).

%! current_format_predicate(?Code, :Head)
%  format_predicate/2 has given the letter with this code to the predicate of Head.
current_format_predicate(Code, Qualified) :-
    strip_module(Qualified, Context, Head),
    directive_(Code, Module, Name, Arity),
    functor(Own, Name, Arity),
    ( Module == Context, \+ subsumes_term(_:_, Head) -> Head = Own ; Head = Module:Own ).
