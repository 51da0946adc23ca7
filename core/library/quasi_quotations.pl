% Quasi-quotations, {|Syntax||Text|}: text in another language, which is parsed as it is read.
:- module(quasi_quotations,
          [ phrase_from_quasi_quotation/2, quasi_quotation_syntax/1,
            quasi_quotation_syntax_error/1, with_quasi_quotation_input/3
          ]).

:- meta_predicate
    phrase_from_quasi_quotation(//, +),
    quasi_quotation_syntax(:),
    with_quasi_quotation_input(+, -, 0).

:- dynamic declared_/2.

%! quasi_quotation_syntax(:Name)
%  Declares that Name(+Content, +Arguments, +VariableNames, -Result) parses the quasi-quotations
%  whose syntax is Name or Name(Arguments...).
quasi_quotation_syntax(Qualified) :-
    strip_module(Qualified, Module, Name),
    must_be(atom, Name),
    ( declared_(Name, Module) -> true ; assertz(declared_(Name, Module)) ).

%! with_quasi_quotation_input(+Content, -Stream, :Goal)
%  Runs Goal once, with a Stream that reads the text of the quasi-quotation Content.
with_quasi_quotation_input(Content, Stream, Goal) :-
    setup_call_cleanup(open_string(Content, Stream), once(Goal), close(Stream)).

%! phrase_from_quasi_quotation(:Body, +Content)
%  The grammar rule body Body describes the character codes of Content. If not, that is a syntax error.
phrase_from_quasi_quotation(Body, Content) :-
    (   with_quasi_quotation_input(Content, Stream, phrase_from_stream(Body, Stream))
    ->  true
    ;   quasi_quotation_syntax_error('the grammar does not describe the text of this quasi-quotation')
    ).

%! quasi_quotation_syntax_error(+Reason)
%  Raises a syntax error for the quasi-quotation that is being parsed.
quasi_quotation_syntax_error(Reason) :- throw(error(syntax_error(Reason), _)).

% The reader calls these two. Names lists the variables of Term0 as Name=Variable.
'$parse_quotations'(Module, Term0, Names, Term) :-
    '$list_quotations'(Quotations, Term0, Names, Own),
    maplist(parse_(Module), Quotations),
    Term = Own.

'$list_quotations'(Quotations, Term0, Names, Term) :-
    phrase(quotations_(Names, Term0, Own), Found),
    Quotations = Found,
    Term = Own.

quotations_(Names, Term0, Term) -->
    (   { \+ compound(Term0) }
    ->  { Term = Term0 }
    ;   { Term0 = '$quasi_quotation'(Syntax0, Text) }
    ->  quotations_(Names, Syntax0, Syntax),
        { string_codes(Text, Content) },
        [quasi_quotation(Syntax, Content, Names, Term)]
    ;   { compound_name_arguments(Term0, Name, Arguments0) },
        foldl(quotations_(Names), Arguments0, Arguments),
        { compound_name_arguments(Term, Name, Arguments) }
    ).

parse_(Reader, quasi_quotation(Qualified, Content, Names, Result)) :-
    strip_module(Reader:Qualified, Module, Syntax),
    (   callable(Syntax)
    ->  true
    ;   quasi_quotation_syntax_error('the syntax of a quasi-quotation must be a name, with or without arguments')
    ),
    ( atom(Syntax) -> Name = Syntax, Arguments = [] ; compound_name_arguments(Syntax, Name, Arguments) ),
    (   home_(Module, Name, Home)
    ->  true
    ;   refuse_("there is no quasi-quotation syntax ~q; quasi_quotation_syntax/1 declares one", Name)
    ),
    (   call(Home:Name, Content, Arguments, Names, Result)
    ->  true
    ;   refuse_("~q/4 has failed on the text of this quasi-quotation", Name)
    ).

% Only a declared predicate is called, since the text that is read may come from anywhere.
home_(Module, Name, Home) :-
    functor(Head, Name, 4),
    default_module(Module, Seen),
    declared_(Name, Home),
    ( Home == Seen -> true ; predicate_property(Seen:Head, imported_from(Home)) ).
home_(_, string, system).

refuse_(Format, Name) :-
    format(atom(Reason), Format, [Name]),
    quasi_quotation_syntax_error(Reason).
