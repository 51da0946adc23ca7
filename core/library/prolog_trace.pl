% Printing the calls of chosen predicates as they happen.
:- module(prolog_trace, [list_tracing/0, notraceall/0, trace/1, trace/2, tracing/2]).

:- meta_predicate trace(:), trace(:, +), tracing(:, -).

:- dynamic traced_/3.

%! trace(:Predicates)
%! trace(:Predicates, +Changes)
%  Writes a line to user_error whenever a name or a Name/Arity passes a port. Changes is Port, +Port or -Port,
%  or a list of these. The ports are call, exit, redo, fail and all.
trace(Predicates) :- trace(Predicates, +all).
trace(Qualified, Changes) :-
    strip_module(Qualified, Module, Predicates),
    must_be(ground, Predicates-Changes),
    flatten(Predicates, Specs),
    flatten(Changes, Each),
    forall(member(Spec, Specs), trace_spec(Module:Spec, Each)).

trace_spec(Qualified, Changes) :-
    strip_module(Qualified, Module, Spec),
    findall(Head, head(Spec, Module, Head), Heads),
    ( Heads == [] -> existence_error(procedure, Spec) ; true ),
    forall(( member(Head, Heads), predicate_property(Module:Head, implementation_module(Home)) ),
           change_ports(Home, Head, Changes)).

head(Spec, Module, Head) :-
    (   atom(Spec) -> Name = Spec
    ;   Spec = Name//Count -> Arity is Count + 2
    ;   Spec = Name/Arity -> true
    ;   functor(Spec, Name, Arity)
    ),
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity).

change_ports(Module, Head, Changes) :-
    ( traced_(Module, Head, Before) -> true ; Before = [] ),
    foldl(changed, Changes, Before, Ports),
    (   Ports == []
    ->  ignore(unwrap_predicate(Module:Head, trace))
    ;   wrap_predicate(Module:Head, trace, Wrapped, report(Ports, Module, Head, Wrapped))
    ),
    retractall(traced_(Module, Head, _)),
    ( Ports == [] -> true ; assertz(traced_(Module, Head, Ports)) ).

changed(-Name, Before, After) :- !, ports(Name, Ports), ord_subtract(Before, Ports, After).
changed(+Name, Before, After) :- !, ports(Name, Ports), ord_union(Before, Ports, After).
changed(Name, Before, After) :- changed(+Name, Before, After).

ports(all, [call, exit, fail, redo]) :- !.
ports(Port, [Port]) :- must_be(oneof([call, exit, fail, redo]), Port).

% A call that leaves no choice point shows no redo or fail afterwards.
report(Ports, Module, Head, Wrapped) :-
    ( Module == user -> Goal = Head ; Goal = Module:Head ),
    ( nb_current('trace depth', Outer) -> true ; Outer = 0 ),
    Depth is Outer + 1,
    b_setval('trace depth', Depth),
    port(call, 'Call', Ports, Depth, Goal),
    (   call_cleanup(Wrapped, IsLast = true),
        port(exit, 'Exit', Ports, Depth, Goal),
        (   IsLast == true
        ->  !
        ;   ( true ; port(redo, 'Redo', Ports, Depth, Goal), fail )
        )
    ;   port(fail, 'Fail', Ports, Depth, Goal),
        fail
    ),
    b_setval('trace depth', Outer).

port(Port, Label, Ports, Depth, Goal) :-
    (   memberchk(Port, Ports)
    ->  format(user_error, "~N T [~d] ~w: ~W~n", [Depth, Label, Goal, [quoted(true), portray(true), max_depth(10)]])
    ;   true
    ).

%! tracing(:Head, -Ports)
%  The predicate of Head is traced at these Ports.
tracing(Module:Head, Ports) :- traced_(Module, Head, Ports).

%! list_tracing
%  Says which predicates are traced.
list_tracing :-
    forall(( traced_(Module, Head, Ports), pi_head(Indicator, Module:Head) ),
           print_message(informational, format("~q: ~w", [Indicator, Ports]))).

%! notraceall
%  Stops tracing every predicate.
notraceall :- forall(traced_(Module, Head, _), change_ports(Module, Head, [-all])).
