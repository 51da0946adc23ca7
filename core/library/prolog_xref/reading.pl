% Reading a source into the facts of this library. Job is job(Source, Options, Files), where Files
% are the file that is being read and those that include it.

read_source_(File, Job) :-
    setup_call_cleanup(prolog_open_source(File, Stream), read_terms_(Stream, Job, []), prolog_close_source(Stream)).

% Conditions are those of the enclosing :- if directives, innermost first.
read_terms_(Stream, Job, Conditions0) :-
    (   catch(prolog_read_source_term(Stream, Term, Expanded, [term_position(Position), syntax_errors(error)]),
              error(Formal, Context),
              ( complain_(Job, error(Formal, Context)), fail ))
    ->  (   Term == end_of_file
        ->  true
        ;   stream_position_data(line_count, Position, Line),
            (   nonvar(Term), Term = (:- Directive), nonvar(Directive), conditions_(Directive, Conditions0, Conditions)
            ->  true
            ;   Conditions = Conditions0,
                foldl(mkconj, Conditions, true, Condition),
                Place = place(Job, Condition, Line),
                forall(( is_list(Expanded) -> member(Clause, Expanded) ; Clause = Expanded ), clause_(Clause, Place)),
                forall(( subsumes_term((_ --> _), Term), Expanded = (Head :- _) ), define_(Head, dcg, Place))
            ),
            read_terms_(Stream, Job, Conditions)
        )
    ;   at_end_of_stream(Stream)
    ->  true
    ;   read_terms_(Stream, Job, Conditions0)
    ).

complain_(job(_, Options, _), Message) :- ( option(silent(true), Options) -> true ; print_message(error, Message) ).

conditions_(if(Goal), Outer, [Goal|Outer]).
conditions_(elif(Goal), [Former|Outer], [(\+ Former, Goal)|Outer]).
conditions_(else, [Former|Outer], [\+ Former|Outer]).
conditions_(endif, [_|Outer], Outer).

clause_(Clause, Place) :-
    (   var(Clause)
    ->  true
    ;   ( Clause = (:- Directive) ; Clause = (?- Directive) )
    ->  directive_(Directive, Place)
    ;   (   subsumes_term(((_, _) => _), Clause)
        ->  Clause = ((Head, Guard) => Rest),
            Body = (Guard, Rest)
        ;   ( Clause = (Head :- Body) ; Clause = (Head => Body) )
        ->  true
        ;   Head-Body = Clause-true
        ),
        ( general_(Head, Place, By) -> define_(By, local, Place), walk_(Body, By, Place) ; true )
    ).

% General is the most general goal of the predicate, with its module unless that is the source's own.
general_(Goal, Place, General) :-
    callable(Goal),
    (   Goal = Module:Plain
    ->  atom(Module),
        general_(Plain, Place, Inner),
        ( ( Inner = _:_ ; is_own_module_(Module, Place) ) -> General = Inner ; General = Module:Inner )
    ;   most_general_goal(Goal, General)
    ).

is_own_module_(Module, place(job(Source, Options, _), _, _)) :-
    ( fact_(Source, module(Own)) -> Module == Own ; option(module(Module), Options, user) ).

% A predicate that has been declared is known by that declaration, and not by its first clause.
define_(Goal, Kind, Place) :-
    Place = place(job(Source, _, [File|_]), _, Line),
    ( File == Source -> Location = Line ; Location = File:Line ),
    ( ( Kind == dcg ; Kind = imported(_) ) -> How = Kind ; How =.. [Kind, Location] ),
    functor(How, Name, Arity),
    functor(Similar, Name, Arity),
    (   general_(Goal, Place, Head),
        \+ defined_(Head, Source, Similar),
        \+ ( Kind == local, ( defined_(Head, Source, dynamic(_)) ; defined_(Head, Source, thread_local(_)) ) )
    ->  assertz(defined_(Head, Source, How))
    ;   true
    ).

note_(Fact, place(job(Source, _, _), _, _)) :- ( fact_(Source, Fact) -> true ; assertz(fact_(Source, Fact)) ).

directive_(Directive, Place) :-
    (   var(Directive)
    ->  true
    ;   Directive = (First, Rest)
    ->  directive_(First, Place),
        directive_(Rest, Place)
    ;   declaration_(Directive, Place)
    ->  true
    ;   arg(3, Place, Line),
        walk_(Directive, '<directive>'(Line), Place)
    ).

declaration_(module(Module, Exports), Place) :-
    note_(module(Module), Place),
    forall(item_(Exports, Item), export_(Item, Place)).
declaration_(op(Priority, Type, Names), Place) :-
    forall(item_(Names, Name), note_(operator(op(Priority, Type, Name)), Place)).
declaration_(set_prolog_flag(Flag, Value), Place) :- arg(3, Place, Line), note_(flag(Flag, Value, Line), Place).
declaration_(meta_predicate(Heads), Place) :- forall(item_(Heads, Head), note_(meta(Head), Place)).
declaration_(include(Spec), Place) :-
    Place = place(job(Source, Options, [From|Outer]), _, _),
    (   xref_source_file(Spec, File, From)
    ->  note_(uses(Spec, File), Place),
        (   option(process_include(true), Options, true), \+ memberchk(File, [From|Outer])
        ->  read_source_(File, job(Source, Options, [File, From|Outer]))
        ;   true
        )
    ;   note_(uses(Spec, '<not_found>'), Place)
    ).
declaration_(Directive, Place) :-
    Directive =.. [Kind, Indicators],
    memberchk(Kind, [dynamic, multifile, public, thread_local]),
    forall(( item_(Indicators, Item), head_(Item, Head) ), define_(Head, Kind, Place)).
declaration_(Directive, Place) :-
    ( is_list(Directive) -> Name-Specs-Lists = consult-Directive-[] ; Directive =.. [Name, Specs|Lists] ),
    memberchk(Name, [autoload, consult, ensure_loaded, reexport, use_module]),
    ( Lists = [Imports] -> true ; Imports = except([]) ),
    forall(item_(Specs, Spec), import_(Name, Spec, Imports, Place)).

item_(Items, Item) :-
    nonvar(Items),
    (   ( Items = [First|Rest] ; Items = (First, Rest) )
    ->  ( item_(First, Item) ; item_(Rest, Item) )
    ;   Items \== [],
        Item = Items
    ).

head_(Item, Head) :-
    ( Item = (Indicator as _) -> true ; Indicator = Item ),
    is_predicate_indicator(Indicator),
    pi_head(Indicator, Head).

export_(Item, Place) :-
    ( head_(Item, Head) -> note_(exported(Head), Place) ; Item = op(_, _, _) -> declaration_(Item, Place) ; true ).

import_(Directive, Spec, Imports, Place) :-
    Place = place(job(_, _, [From|_]), _, _),
    (   xref_public_list(Spec, From, [path(Path), exports(Exports)])
    ->  forall(( item_(Exports, Export), imported_as_(Imports, Export, Item) ),
               (   ( head_(Item, Head) -> define_(Head, imported(Path), Place) ; export_(Item, Place) ),
                   ( Directive == reexport -> export_(Item, Place) ; true )
               ))
    ;   xref_source_file(Spec, Path, From)
    ->  true
    ;   Path = '<not_found>'
    ),
    note_(uses(Spec, Path), Place).

imported_as_(Imports, Export, Item) :-
    ( Imports = except(Items) -> true ; Items = Imports ),
    (   item_(Items, Named), ( Named = Export ; head_(Named, Head), head_(Export, Head) )
    ->  (   Named = (_ as Name)
        ->  functor(Head, _, Arity),
            Item = Name/Arity
        ;   Imports \= except(_),
            Item = Export
        )
    ;   Imports = except(_),
        Item = Export
    ).

walk_(Goal, By, Place) :-
    (   \+ callable(Goal)
    ->  true
    ;   ( is_control_goal(Goal) ; Goal = _^_ )
    ->  forall(arg(_, Goal, Part), walk_(Part, By, Place))
    ;   Place = place(job(Source, _, _), _, _),
        record_call_(Goal, By, Place),
        strip_module(Goal, _, Plain),
        forall(( xref_meta(Source, Plain, Called), member(Each, Called), called_goal_(Each, Inner) ),
               walk_(Inner, By, Place))
    ).

called_goal_(Called, Goal) :-
    nonvar(Called),
    (   Called = Closure+Count, integer(Count)
    ->  callable(Closure),
        ( Closure = (_>>Goal) -> true ; length(Extra, Count), extend_goal(Closure, Extra, Goal) )
    ;   Called = //(Body)
    ->  catch(dcg_translate_rule((rule --> Body), (_ :- Goal)), error(_, _), fail)
    ;   Goal = Called
    ).

record_call_(Goal, By, Place) :-
    Place = place(job(Source, Options, _), Condition, Line),
    option(register_called(Which), Options, non_built_in),
    (   general_(Goal, Place, Called),
        \+ ( Which == non_built_in, xref_built_in(Called) ),
        \+ ( Which == non_iso, predicate_property(user:Called, iso) ),
        \+ called_(Called, Source, By, _, Line)
    ->  assertz(called_(Called, Source, By, Condition, Line))
    ;   true
    ).
