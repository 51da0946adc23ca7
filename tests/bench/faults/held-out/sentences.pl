sentence(s(Subject, Action)) -->
    noun_phrase(Number, Subject),
    verb_phrase(Number, Action).

noun_phrase(Number, np(Noun)) -->
    [the],
    noun(Number, Noun).

verb_phrase(Number, vp(Verb, Object)) -->
    verb(Number, Verb),
    noun_phrase(_, Object).

noun(one, cat) --> [cat].
noun(many, bird) --> [birds].
verb(one, see) --> [sees].
verb(many, see) --> [see].

parse(Words, Tree) :- phrase(sentence(Tree), Words).

% holds: parse([the, cat, sees, the, birds], s(np(cat), vp(see, np(bird))))
% holds: parse([the, birds, see, the, cat], s(np(bird), vp(see, np(cat))))
% fails: parse([the, cat, see, the, cat], s(np(cat), vp(see, np(cat))))
