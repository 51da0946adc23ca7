% Seeded programs with negation, tabled and compared with their alternating fixpoints.

:- dynamic rule_of/2.
:- table holds/1.

holds(Atom) :- rule_of(Atom, Body), all_hold(Body).

all_hold([]).
all_hold([+Atom|Literals]) :- holds(Atom), all_hold(Literals).
all_hold([-Atom|Literals]) :- tnot(holds(Atom)), all_hold(Literals).
all_hold([any(Limit)|Literals]) :- holds(Atom), Atom =< Limit, all_hold(Literals).

% The least model, if just the atoms outside Assumed are false.
consequences(Assumed, Known, Model) :-
    findall(Atom, ( rule_of(Atom, Body), forall(member(L, Body), is_met(L, Assumed, Known)) ), Atoms),
    sort(Atoms, Next),
    ( Next == Known -> Model = Known ; consequences(Assumed, Next, Model) ).

is_met(+Atom, _, Known) :- memberchk(Atom, Known).
is_met(-Atom, Assumed, _) :- \+ memberchk(Atom, Assumed).
is_met(any(Limit), _, [Least|_]) :- Least =< Limit.

fixpoint(True0, True, Possible) :-
    consequences(True0, [], Possible0),
    consequences(Possible0, [], True1),
    ( True1 == True0 -> True-Possible = True0-Possible0 ; fixpoint(True1, True, Possible) ).

draw(Limit, Number) :-
    nb_getval(seed, Old),
    New is (Old * 1103515245 + 12345) mod 2147483648,
    nb_setval(seed, New),
    Number is (New >> 8) mod Limit.

literal(Size, Literal) :-
    draw(Size, Atom),
    draw(20, Kind),
    ( Kind < 10 -> Literal = -Atom ; Kind < 19 -> Literal = +Atom ; Literal = any(Atom) ).

make_program(Size) :-
    abolish_all_tables,
    retractall(rule_of(_, _)),
    Count is 2 * Size,
    forall(between(1, Count, _),
           (   draw(Size, Head),
               draw(12, Draw),
               Length is (Draw + 3) // 4,
               length(Body, Length),
               maplist(literal(Size), Body),
               assertz(rule_of(Head, Body))
           )).

% Gives the truth of each atom, and throws if the table disagrees.
checked(Seed, Truth) :-
    nb_setval(seed, Seed),
    Size is 3 + Seed mod 9,
    make_program(Size),
    fixpoint([], True, Possible),
    between(1, Size, Next),
    Atom is Next - 1,
    ( memberchk(Atom, True) -> Truth = true ; memberchk(Atom, Possible) -> Truth = undefined ; Truth = false ),
    ( call_delays(holds(Atom), Delays) -> ( Delays == true -> Own = true ; Own = undefined ) ; Own = false ),
    ( Own == Truth -> true ; throw(differs(Seed, Atom, Own, Truth)) ).

main :-
    findall(Truth, ( between(1, 600, Seed), checked(Seed, Truth) ), Truths),
    msort(Truths, Sorted),
    clumped(Sorted, Counts),
    print(Counts), nl.
