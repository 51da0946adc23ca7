% Looking through the loaded program for mistakes. The command `resolvent check` finds many more, without a run.
:- module(check, [list_undefined/0, list_undefined/1]).

%! list_undefined
%! list_undefined(+Options)
%  Warns of each predicate that a clause calls and that nothing defines. With module(Module), only calls in Module count.
list_undefined :- list_undefined([]).
list_undefined(Options) :-
    option(module(Module), Options, _),
    forall(( predicate_property(Module:Head, undefined), functor(Head, Name, Arity) ),
           print_message(warning, format("~q is called but not defined", [Module:Name/Arity]))).
