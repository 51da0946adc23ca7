% What a Prolog file defines, imports and calls, found without loading it.
:- module(prolog_xref,
          [ xref_built_in/1, xref_called/3, xref_called/4, xref_called/5, xref_clean/1,
            xref_current_source/1, xref_defined/3, xref_definition_line/2, xref_done/2,
            xref_exported/2, xref_meta/2, xref_meta/3, xref_module/2, xref_op/2, xref_option/2,
            xref_prolog_flag/4, xref_public_list/3, xref_source/1, xref_source/2,
            xref_source_file/3, xref_source_file/4, xref_uses_file/3
          ]).

:- use_module(library(prolog_source)).

% A program tells of its own meta-predicates with prolog:called_by(Goal, Called).
:- multifile prolog:called_by/2, prolog:called_by/4.

:- dynamic done_/3, fact_/2, defined_/3, called_/5.

%! xref_source(+Source)
%! xref_source(+Source, +Options)
%  Reads Source for the other predicates of this library, unless it is unchanged. Options are silent(Bool),
%  module(M), process_include(Bool) and register_called(all, non_iso or non_built_in).
xref_source(Spec) :- xref_source(Spec, []).

xref_source(Spec, Options) :-
    must_be(nonvar, Spec),
    ( prolog_canonical_source(Spec, Source) -> true ; existence_error(source_sink, Spec) ),
    (   done_(Source, Time, _), exists_file(Source), time_file(Source, Changed), Changed < Time
    ->  true
    ;   xref_clean(Source),
        get_time(Now),
        read_source_(Source, job(Source, Options, [Source])),
        assertz(done_(Source, Now, Options))
    ).

%! xref_clean(+Source)
%  Forgets what is known of Source.
xref_clean(Spec) :-
    forall(prolog_canonical_source(Spec, Source),
           maplist(retractall, [done_(Source, _, _), fact_(Source, _), defined_(_, Source, _), called_(_, Source, _, _, _)])).

%! xref_current_source(?Source)
%  xref_source/1 has read Source.
xref_current_source(Spec) :- xref_done(Spec, _).

%! xref_done(?Source, -Time)
%  xref_source/1 has read Source at Time.
xref_done(Spec, Time) :- prolog_canonical_source(Spec, Source), done_(Source, Time, _).

%! xref_option(?Source, ?Option)
%  Source was read with Option.
xref_option(Spec, Option) :- prolog_canonical_source(Spec, Source), done_(Source, _, Options), member(Option, Options).

%! xref_defined(?Source, ?Head, ?How)
%  Source has the predicate Head. How is imported(File), dcg, or local, dynamic, thread_local, multifile
%  or public with the line of the definition.
xref_defined(Spec, Head, How) :- prolog_canonical_source(Spec, Source), defined_(Head, Source, How).

%! xref_definition_line(+How, -Line)
%  Line is the line in the last argument of xref_defined/3.
xref_definition_line(How, Line) :- compound(How), How \= imported(_), arg(1, How, Line).

%! xref_called(?Source, ?Called, ?By)
%! xref_called(?Source, ?Called, ?By, ?Condition)
%! xref_called(?Source, ?Called, ?By, ?Condition, ?Line)
%  A clause of By, or '<directive>'(Line), calls Called. Condition is that of the :- if around it.
xref_called(Spec, Called, By) :- distinct(Spec-Called-By, xref_called(Spec, Called, By, _, _)).

xref_called(Spec, Called, By, Condition) :- distinct(Spec-Called-By, xref_called(Spec, Called, By, Condition, _)).

xref_called(Spec, Called, By, Condition, Line) :-
    prolog_canonical_source(Spec, Source),
    called_(Called, Source, By, Condition, Line).

%! xref_exported(?Source, ?Head)
%  Source exports the predicate Head.
xref_exported(Spec, Head) :- known_(Spec, exported(Head)).

%! xref_module(?Source, ?Module)
%  Source declares Module.
xref_module(Spec, Module) :- known_(Spec, module(Module)).

%! xref_op(?Source, ?Operator)
%  Source declares or imports op(Priority, Type, Name).
xref_op(Spec, Operator) :- known_(Spec, operator(Operator)).

%! xref_prolog_flag(?Source, ?Flag, ?Value, ?Line)
%  Source sets Flag to Value in Line.
xref_prolog_flag(Spec, Flag, Value, Line) :- known_(Spec, flag(Flag, Value, Line)).

%! xref_uses_file(?Source, ?Spec, ?Path)
%  Source loads Spec, which is the file Path, library(Name) for a library of the engine, or '<not_found>'.
xref_uses_file(Spec, Used, Path) :- known_(Spec, uses(Used, Path)).

known_(Spec, Fact) :- prolog_canonical_source(Spec, Source), fact_(Source, Fact).

%! xref_built_in(+Head)
%  Head is a built-in predicate.
xref_built_in(Head) :- callable(Head), Head \= _:_, predicate_property(user:Head, built_in).

%! xref_source_file(+Spec, -File, +Source)
%! xref_source_file(+Spec, -File, +Source, +Options)
%  File is the Prolog file that Spec names in Source. Options are those of absolute_file_name/3.
xref_source_file(Spec, File, Source) :- xref_source_file(Spec, File, Source, []).

xref_source_file(Spec, File, Source, Given) :-
    ground(Spec),
    exclude(subsumes_term(silent(_)), Given, Options),
    append(Options, [file_type(prolog), access(read), file_errors(fail), relative_to(Source)], All),
    catch(absolute_file_name(Spec, File, All), error(_, _), fail).

%! xref_public_list(+Spec, +Source, +Options)
%  Options has path(File), module(Module) and exports(List) for the module that Spec names in Source.
xref_public_list(Spec, Source, Options) :-
    '$prolog_source':interface_(Spec, Source, Path, Module, Exports),
    option(path(Path), Options, Path),
    option(module(Module), Options, Module),
    option(exports(Exports), Options, Exports).

%! xref_meta(+Goal, -Called)
%! xref_meta(+Source, +Goal, -Called)
%  Goal calls the arguments in Called. One with further arguments is Closure+Count, and a grammar body is //(Body).
xref_meta(Goal, Called) :- xref_meta([], Goal, Called).

xref_meta(Source, Goal, Called) :-
    compound(Goal),
    functor(Goal, Name, Arity),
    functor(Marks, Name, Arity),
    (   fact_(Source, meta(Marks))
    ->  true
    ;   ( prolog:called_by(Goal, user, user, Own) ; prolog:called_by(Goal, Own) )
    ->  true
    ;   \+ defined_(Goal, Source, local(_)),
        predicate_property(user:Goal, meta_predicate(Marks))
    ->  true
    ),
    (   nonvar(Own)
    ->  Called = Own
    ;   Goal =.. [_|Arguments],
        Marks =.. [_|Kinds],
        foldl(called_argument_, Kinds, Arguments, Called, []),
        Called \== []
    ).

called_argument_(Kind, Argument) -->
    (   { Kind == 0 ; Kind == (^) }
    ->  [Argument]
    ;   { integer(Kind) }
    ->  [Argument+Kind]
    ;   { Kind == (//) }
    ->  [//(Argument)]
    ;   []
    ).
