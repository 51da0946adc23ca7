% Looking predicates up from the top level.
:- module(help, [apropos/1, help/0, help/1]).

%! help
%  Says how to ask for help.
help :-
    format("help(append/3) describes a predicate, and apropos(sort) searches the descriptions.~n"),
    format("trace, Goal shows each step of Goal; h at its prompt lists the keys.~n").

%! help(+Topic)
%  Describes the built-in and library predicates that Name, Name/Arity or Name//Arity means.
help(Topic) :-
    topic(Topic, Name, Arity),
    '$descriptions'(All),
    findall(Each, ( member(Each, All), Each = described(Name, Arity, _, _, _) ), Found),
    (   Found == []
    ->  format("There is no built-in or library predicate ~q; apropos(~q) searches the descriptions.~n", [Topic, Name])
    ;   forall(member(Each, Found), describe(Each))
    ).

topic(Topic, Name, Arity) :-
    must_be(nonvar, Topic),
    (   Topic = Name/Arity -> true
    ;   Topic = Name//Given -> must_be(nonneg, Given), Arity is Given + 2
    ;   Name = Topic
    ),
    must_be(atom, Name).

describe(described(_, _, Signature, Summary, Library)) :-
    format("~s~n    ~s~n", [Signature, Summary]),
    ( Library == [] -> true ; format("    It needs :- use_module(library(~w)).~n", [Library]) ).

%! apropos(+Word)
%  Lists the predicates that have Word in their name, and then those that have it in their description.
apropos(Word) :-
    must_be(atomic, Word),
    '$descriptions'(All),
    findall(Rank-(Name/Arity)-Summary,
            (   member(described(Name, Arity, _, Summary, _), All),
                ( has_word(Name, Word) -> Rank = 0 ; has_word(Summary, Word), Rank = 1 )
            ),
            Found),
    sort(Found, Sorted),
    ( Sorted == [] -> format("No description has the word ~q.~n", [Word]) ; true ),
    forall(member(_-Indicator-Summary, Sorted), format("~q~t~28| ~s~n", [Indicator, Summary])).

has_word(Text, Word) :-
    string_lower(Text, Lower),
    string_lower(Word, Sought),
    sub_string(Lower, _, _, _, Sought),
    !.
