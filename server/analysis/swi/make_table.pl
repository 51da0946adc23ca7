% For SWI-Prolog: writes the table of its built-ins and libraries that src/model/swi.rs embeds.
%
%     swipl -f none --no-packs make_table.pl > table.txt
%
% A library is only read and never loaded, so nothing here starts a thread or a server.

:- initialization(main, main).

main :-
    current_prolog_flag(version_data, swi(Major, Minor, Patch, _)),
    format("% The names of SWI-Prolog ~w.~w.~w, as make_table.pl writes them.~n", [Major, Minor, Patch]),
    write_built_ins,
    findall(File-Name, library_file(Name, File), Pairs),
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    transpose_pairs(Groups, Libraries),
    forall(member(Names-File, Libraries), write_library(Names, File)).

write_built_ins :-
    findall(Word, built_in(Word), Words),
    format("library~n"),
    write_line(autoloaded, Words).

built_in(Word) :-
    member(Module-Property, [system-defined, user-(multifile)]),
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity),
    predicate_property(Module:Head, Property),
    findall(Meta, predicate_property(Module:Head, meta_predicate(Meta)), Metas),
    predicate_word(Name/Arity, Metas, Word).

library_file(Name, File) :-
    absolute_file_name(library(.), Folder, [file_type(directory), solutions(all)]),
    current_prolog_flag(home, Home),
    sub_atom(Folder, 0, _, _, Home),
    directory_member(Folder, File, [recursive(true), extensions([pl])]),
    atom_concat(Folder, Rest, File),
    atom_concat(/, Relative, Rest),
    file_name_extension(Name, pl, Relative),
    \+ sub_atom(Name, 0, _, _, 'ext/'),
    \+ sub_atom(Name, _, _, 0, 'INDEX').

write_library(Names, File) :-
    write_line(library, Names),
    forall(member(Kind, [modules, autoloaded, exports, operators, expands]),
           (   findall(Word, word(Kind, File, Word), Words),
               write_line(Kind, Words)
           )).

write_line(_, []) :- !.
write_line(Kind, Words) :-
    sort(Words, Sorted),
    atomic_list_concat([Kind|Sorted], ' ', Line),
    format("~w~n", [Line]).

word(modules, File, Module) :-
    first_term(File, (:- module(Module, _))).
word(modules, File, Module) :-
    term(File, (:- multifile(Items))),
    sub_term(Prefixed, Items),
    subsumes_term(_:_, Prefixed),
    Prefixed = Module:_,
    \+ memberchk(Module, [user, system]).
word(Kind, File, Word) :-
    memberchk(Kind, [autoloaded, exports]),
    export(File, [], Name/Arity, Metas),
    ( is_autoloaded(Name/Arity, File) -> Kind = autoloaded ; Kind = exports ),
    predicate_word(Name/Arity, Metas, Word).
word(operators, File, Word) :-
    export(File, [], op(Priority, Type, Name), _),
    format(atom(Word), "~w:~w:~w", [Priority, Type, Name]).
word(expands, File, Word) :-
    ( Source = File ; reexport(File, Source, _) ),
    term(Source, Clause),
    hook_input(Clause, Input, Body),
    pattern(Source, Input, Body, 3, Pattern),
    pattern_word(Pattern, Word).

is_autoloaded(Name/Arity, File) :-
    '$in_library'(Name, Arity, Library),
    file_name_extension(Library, pl, File),
    !.

% A predicate is written as Name/Arity, or with one character for each argument, as in maplist/(1?).
predicate_word(Name/Arity, Metas, Word) :-
    \+ ( sub_atom(Name, 0, _, _, $), Name \== ($) ),
    \+ sub_atom(Name, _, _, _, ' '),
    functor(Meta, Name, Arity),
    (   memberchk(Meta, Metas),
        Meta =.. [_|Modes],
        maplist(mode_character, Modes, Characters),
        \+ maplist(==(?), Characters)
    ->  atomic_list_concat(Characters, Kinds),
        format(atom(Word), "~w/(~w)", [Name, Kinds])
    ;   format(atom(Word), "~w/~w", [Name, Arity])
    ).

mode_character(Mode, Character) :-
    (   ( integer(Mode) ; Mode == (^) ; Mode == (:) ) -> Character = Mode
    ;   Mode == (//) -> Character = g
    ;   Character = (?)
    ).

%% export(+File, +Open, -Export, -Metas): Export is Name/Arity or op/3, and Metas are the
%  meta-predicate declarations of its file. Open has the files that reexport File.
export(File, _, Export, Metas) :-
    first_term(File, (:- module(_, Listed))),
    findall(Meta, ( term(File, (:- meta_predicate(Heads))), declared(Heads, Meta) ), Metas),
    ( member(Item, Listed) ; term(File, (:- export(Items))), declared(Items, Item) ),
    plain_item(Item, Export).
export(File, Open, Export, Metas) :-
    reexport(File, Source, Imports),
    \+ memberchk(Source, Open),
    export(Source, [File|Open], Original, Metas),
    selected(Imports, Original, Export).

reexport(File, Source, Imports) :-
    term(File, (:- Directive)),
    ( Directive = reexport(Specs), Imports = except([]) ; Directive = reexport(Specs, Imports) ),
    declared(Specs, Spec),
    source(File, Spec, Source).

selected(Imports, Original, Export) :-
    ( Imports = except(Items) -> true ; Items = Imports ),
    (   member(Item as New, Items), plain_item(Item, Original)
    ->  Original = _/Arity,
        Export = New/Arity
    ;   member(Item, Items), plain_item(Item, Original)
    ->  is_list(Imports),
        Export = Original
    ;   Imports = except(_),
        Export = Original
    ).

plain_item(Name/Arity, Name/Arity) :- atom(Name).
plain_item(Name//Visible, Name/Arity) :- Arity is Visible + 2.
plain_item(op(Priority, Type, Names), op(Priority, Type, Name)) :-
    ( is_list(Names), Names \== [] -> member(Name, Names) ; strip_module(Names, _, Name) ).

declared(Items, _) :- var(Items), !, fail.
declared((First, Rest), Item) :- !, ( declared(First, Item) ; declared(Rest, Item) ).
declared(Items, Item) :- is_list(Items), !, member(Each, Items), declared(Each, Item).
declared(Qualified, Item) :- strip_module(Qualified, _, Item).

source(File, Spec, Source) :-
    ground(Spec),
    absolute_file_name(Spec, Source, [relative_to(File), extensions([pl]), access(read), file_errors(fail)]).

hook_input(Clause, Input, Body) :-
    rule(Clause, Module:Head, Body),
    memberchk(Module, [user, system]),
    ( Head = term_expansion(Input, _) ; Head = term_expansion(Input, _, _, _) ).

rule((Head :- Body), Head, Body) :- !.
rule((Guarded => Body), Head, Body) :- !, ( Guarded = (Head, _) -> true ; Head = Guarded ).
rule(Head, Head, true).

%% pattern(+File, +Input, +Body, +Depth, -Pattern): a hook takes terms like Pattern. An Input that is
%  a variable is followed into the predicates that Body hands it to.
pattern(_, Input, _, _, Input) :- nonvar(Input), !.
pattern(File, Input, Body, Depth, Pattern) :-
    succ(Deeper, Depth),
    declared(Body, Goal),
    compound(Goal),
    arg(Place, Goal, Argument),
    Argument == Input,
    (   Goal = (_ = Pattern)
    ;   compound_name_arity(Goal, Name, Arity),
        compound_name_arity(Head, Name, Arity),
        term(File, Clause),
        rule(Clause, Head, Rest),
        arg(Place, Head, Parameter),
        pattern(File, Parameter, Rest, Deeper, Pattern)
    ).

% A directive is written as :-Name, and a clause as the name of its head.
pattern_word(Pattern, Word) :-
    callable(Pattern),
    (   Pattern = (:- Goal)
    ->  callable(Goal),
        functor(Goal, Name, _),
        \+ memberchk(Name, [module, include]),
        atom_concat(:-, Name, Word)
    ;   functor(Pattern, Word, _),
        \+ memberchk(Word, [:-, ?-, -->, =>, :, ',', '[|]', begin_of_file, end_of_file])
    ).

:- dynamic has_read/1, read_term_of/2.

first_term(File, Term) :-
    once(( term(File, First), First \= (:- encoding(_)), First \= (:- if(_)) )),
    Term = First.

%% term(+File, -Term): Term stands in File or in a text that it includes, in any branch of `:- if`.
term(File, Term) :-
    (   has_read(File)
    ->  true
    ;   assertz(has_read(File)),
        in_temporary_module(Module, true, read_file(File, File, Module))
    ),
    read_term_of(File, Term).

read_file(Owner, File, Module) :-
    setup_call_cleanup(open(File, read, In, [encoding(utf8)]), read_terms(Owner, In, Module), close(In)).

read_terms(Owner, In, Module) :-
    repeat,
    catch(read_term(In, Term, [module(Module), quasi_quotations(_)]), error(syntax_error(_), _), fail),
    (   Term == end_of_file
    ->  !
    ;   assertz(read_term_of(Owner, Term)),
        forall(operator(Term, Owner, op(Priority, Type, Name)),
               catch(op(Priority, Type, Module:Name), error(_, _), true)),
        forall(( Term = (:- include(Spec)), source(Owner, Spec, Text) ), read_file(Owner, Text, Module)),
        fail
    ).

operator((:- Directive), File, op(Priority, Type, Name)) :-
    (   Directive = module(_, Items)
    ;   Items = [Directive]
    ;   Directive = use_module(Spec), source(File, Spec, Source), first_term(Source, (:- module(_, Items)))
    ),
    member(op(Priority, Type, Names), Items),
    plain_item(op(Priority, Type, Names), op(_, _, Name)).
