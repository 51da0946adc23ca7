% A parser for a little English, written as a definite clause grammar.
%
% A rule `a --> b, c` says that an a is a b followed by a c, and words stand in
% square brackets. The arguments do two jobs. One builds the parse tree. The
% other, singular or plural, makes words agree: it is the same variable in the
% subject and in its verb.

parse(Text, Tree) :-
    split_string(Text, " ", "", Strings),
    maplist(atom_string, Words, Strings),
    phrase(sentence(Tree), Words).

sentence(s(Subject, Predicate)) -->
    noun_phrase(Number, Subject),
    verb_phrase(Number, Predicate).

% The obvious rule `noun_phrase --> noun_phrase, prepositional_phrase` would call
% itself before reading a word, and so never end. Here the noun comes first.
noun_phrase(singular, Name) -->
    [Name],
    { person(Name) }.
noun_phrase(Number, np(Determiner, Noun)) -->
    determiner(Number, Determiner),
    noun(Number, Noun).
noun_phrase(Number, np(Determiner, Noun, Detail)) -->
    determiner(Number, Determiner),
    noun(Number, Noun),
    prepositional_phrase(Detail).

verb_phrase(Number, vp(Verb)) -->
    verb(intransitive, Number, Verb).
verb_phrase(Number, vp(Verb, Object)) -->
    verb(transitive, Number, Verb),
    noun_phrase(_, Object).
verb_phrase(Number, vp(Verb, Object, Manner)) -->
    verb(transitive, Number, Verb),
    noun_phrase(_, Object),
    prepositional_phrase(Manner).

prepositional_phrase(pp(Preposition, Object)) -->
    [Preposition],
    { preposition(Preposition) },
    noun_phrase(_, Object).

determiner(_, the) --> [the].
determiner(singular, a) --> [a].
determiner(plural, some) --> [some].

noun(singular, Word) -->
    [Word],
    { noun_forms(Word, _) }.
noun(plural, Word) -->
    [Word],
    { noun_forms(_, Word) }.

verb(Kind, singular, Word) -->
    [Word],
    { verb_forms(Kind, Word, _) }.
verb(Kind, plural, Word) -->
    [Word],
    { verb_forms(Kind, _, Word) }.

% The vocabulary. Add words of your own.
person(alice).

preposition(with).
preposition(near).

noun_forms(fox, foxes).
noun_forms(goose, geese).
noun_forms(telescope, telescopes).

verb_forms(intransitive, sleeps, sleep).
verb_forms(transitive, sees, see).
verb_forms(transitive, chases, chase).

% ?- parse("the fox chases some geese", Tree).
%@ Tree = s(np(the,fox),vp(chases,np(some,geese))).

% The subject and the verb do not agree.
% ?- parse("the geese sleeps", Tree).
%@ false.

% Who has the telescope? Each reading is an answer.
% ?- parse("alice sees a fox with a telescope", Tree).
%@ Tree = s(alice,vp(sees,np(a,fox,pp(with,np(a,telescope))))) ;
%@ Tree = s(alice,vp(sees,np(a,fox),pp(with,np(a,telescope)))).

% The same rules can fill in a gap.
% ?- phrase(sentence(_), [some, Who, sleep]).
%@ Who = foxes ;
%@ Who = geese ;
%@ Who = telescopes.
