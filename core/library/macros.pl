% Macros: after #define(Name, Replacement), a module that imports this library may write #Name.
:- module(macros, [op(10, fx, #), expand_macros/5, include_macros/3, macro_position/1]).

% Their clauses belong to the files that define or import macros, so they go when those are loaded again.
:- multifile defined_/4, imports_/2.
:- multifile system:term_expansion/2.

system:term_expansion(Term, Expanded) :- macros:expanded_(Term, Expanded).

expanded_(Term, Expanded) :-
    compound(Term),
    prolog_load_context(module, Module),
    (   ( Term = (Head :- Body) -> true ; Head-Body = Term-true ),
        subsumes_term(#(define(_, _)), Head),
        uses_macros_(Module)
    ->  Head = #(define(Macro, Replacement)),
        ( is_macro_(Macro) -> true ; domain_error(macro, Macro) ),
        Expanded = macros:defined_(Module, Macro, Replacement, Body)
    ;   subsumes_term(#(import(_)), Term), uses_macros_(Module)
    ->  Term = #(import(File)),
        use_module(Module:File, []),
        absolute_file_name(File, Path, [file_type(prolog), access(read)]),
        once(module_property(From, file(Path))),
        Expanded = macros:imports_(Module, From)
    ;   \+ \+ ( defined_(Module, _, _, _) ; imports_(Module, _) ),
        expand_macros(Module, Term, Expanded, _, _)
    ).

uses_macros_(Module) :- current_op(10, fx, Module:(#)).

is_macro_(Macro) :- callable(Macro), Macro \= define(_, _), Macro \= import(_).

%! expand_macros(+Module, +Term, -Expanded, ?Layout, -NewLayout)
%  Expanded is Term with the macros of Module replaced. Fails if it has none.
expand_macros(Module, Term, Expanded, Layout, Layout) :-
    replaced_(Module, Term, Expanded),
    Expanded \== Term.

replaced_(Module, Term, Expanded) :-
    (   \+ compound(Term)
    ->  Expanded = Term
    ;   Term = #(Written), is_macro_(Written)
    ->  replaced_(Module, Written, Macro),
        (   include_macros(Module, Macro, Replacement)
        ->  replaced_(Module, Replacement, Expanded)
        ;   existence_error(macro, Macro)
        )
    ;   is_dict(Term)
    ->  dict_pairs(Term, Tag, Pairs0),
        replaced_(Module, Pairs0, Pairs),
        dict_pairs(Expanded, Tag, Pairs)
    ;   mapargs(replaced_(Module), Term, Expanded)
    ).

%! include_macros(+Module, +Macro, -Replacement)
%  Module defines or imports Macro as Replacement.
include_macros(Module, Macro, Replacement) :-
    (   defined_(Module, Pattern, Found, Body),
        subsumes_term(Pattern, Macro),
        Pattern = Macro,
        replaced_(Module, Body, Goal),
        call(Module:Goal)
    ;   imports_(Module, From),
        include_macros(From, Macro, Found)
    ),
    !,
    Replacement = Found.

%! macro_position(-Position)
%  Position is File:Line:Column of the clause whose macros are being replaced.
macro_position(File:Line:Column) :-
    ( source_location(File, Line) -> true ; File-Line = (-)-0 ),
    (   prolog_load_context(term_position, Position)
    ->  stream_position_data(line_position, Position, Column)
    ;   Column = 0
    ).
