% A family database: facts, rules and recursion. Start here if Prolog is new to you.
%
% The family is that of the Greek gods. Run a query, then hover over one of its
% variables to see its values, or over a goal to see which clauses it matches.

% parent(Parent, Child)
parent(gaia, cronus).
parent(gaia, rhea).
parent(cronus, zeus).
parent(cronus, hera).
parent(cronus, poseidon).
parent(rhea, zeus).
parent(rhea, hera).
parent(rhea, poseidon).
parent(zeus, apollo).
parent(zeus, artemis).
parent(leto, apollo).
parent(leto, artemis).
parent(poseidon, triton).

female(gaia).
female(rhea).
female(hera).
female(leto).
female(artemis).

% Read :- as "if" and the comma as "and".
mother(Mother, Child) :-
    parent(Mother, Child),
    female(Mother).

grandparent(Grandparent, Child) :-
    parent(Grandparent, Parent),
    parent(Parent, Child).

% Without the last goal, everyone would be their own sibling.
sibling(One, Other) :-
    mother(Mother, One),
    mother(Mother, Other),
    One \== Other.

cousin(One, Other) :-
    parent(Parent, One),
    sibling(Parent, Relative),
    parent(Relative, Other).

% Two clauses mean "or". The second is recursive, and reaches back any number of
% generations.
ancestor(Ancestor, Descendant) :-
    parent(Ancestor, Descendant).
ancestor(Ancestor, Descendant) :-
    parent(Parent, Descendant),
    ancestor(Ancestor, Parent).

?- mother(Who, zeus).
%@ Who = rhea.

% The same rule answers the opposite question.
?- mother(leto, Child).
%@ Child = apollo ;
%@ Child = artemis.

?- grandparent(Who, triton).
%@ Who = cronus ;
%@ Who = rhea.

?- cousin(triton, Who).
%@ Who = apollo ;
%@ Who = artemis.

% What cannot be proved from the facts counts as false.
?- parent(hera, Child).
%@ false.

% Gaia is an ancestor by two routes. setof/3 sorts the answers and drops repeats.
?- setof(_Who, ancestor(_Who, apollo), Ancestors).
%@ Ancestors = [cronus,gaia,leto,rhea,zeus].
