% Constraints over the truth values 0 and 1.
%
% Variables that constrain each other share a store(Diagram, Members, State): a decision diagram of
% all that holds for them, the pairs Level-Variable in order, and whether a newer store has replaced
% it. Each has the attribute b(Level, Store). The diagrams are in the folder clpb.
% Libraries are read with the default operators, so ~X is written ~(X) here.
:- module(clpb,
          [ op(300, fy, ~), op(500, yfx, #),
            labeling/1, random_labeling/2, sat/1, sat_count/2, taut/2, weighted_maximum/3
          ]).

:- dynamic levels_used_/1.

%! sat(+Formula)
%  Formula is true. It is made of 0, 1, variables, ~ (not), + (or), * (and), # (exclusive or), the
%  comparisons, Variable^Formula (exists), +(List), *(List) and card(Counts, List). An atom in it
%  stands for both truth values.
sat(Formula) :-
    current_diagram_(Formula, Table, Known, Members),
    formula_(Formula, Table, Own),
    combine_(and, Known, Own, Table, Diagram),
    post_(Diagram, Members).

%! taut(+Formula, -Truth)
%  Under the constraints so far, Formula always holds and Truth is 1, or it cannot and Truth is 0.
taut(Formula, Truth) :- findall(Own, truth_(Formula, Own), [Truth]).

truth_(Formula, Truth) :-
    current_diagram_(Formula, Table, Known, _),
    formula_(Formula, Table, Own),
    combine_(and, Known, Own, Table, Both),
    (   \+ satisfiable_(Both)
    ->  Truth = 0
    ;   same_(Both, Known),
        Truth = 1
    ).

%! sat_count(+Formula, -Count)
%  Count is the number of ways to give the variables of Formula values that make it true, and that
%  agree with the constraints so far.
sat_count(Formula, Count) :- findall(Own, count_(Formula, Own), [Count]).

count_(Formula, Count) :-
    current_diagram_(Formula, Table, Known, Members),
    formula_(Formula, Table, Own),
    combine_(and, Known, Own, Table, Both),
    term_variables(Formula, Variables),
    maplist(level_, Variables, Unsorted),
    sort(Unsorted, Counted),
    pairs_keys(Members, Levels),
    ord_subtract(Levels, Counted, Others),
    exists_(Others, Both, Table, Projected),
    for_all_atoms_(Projected, Table, Diagram),
    length(Counted, Width),
    All is 1 << Width,
    fold_(solutions_, 0, All, Diagram, Count).

% Each node halves the values for which either branch is taken.
solutions_(_, Low, High, Count) :- Count is (Low + High) >> 1.

%! labeling(+Variables)
%  Gives each variable a truth value, in all ways that the constraints allow.
labeling(Variables) :-
    must_be_truths_(Variables),
    term_variables(Variables, Open),
    maplist(ensure_level_, Open),
    map_list_to_pairs(level_, Open, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Ordered),
    maplist(label_, Ordered).

label_(Variable) :- ( var(Variable) -> ( Variable = 0 ; Variable = 1 ) ; true ).

must_be_truths_(Terms) :-
    must_be(list, Terms),
    (   member(Term, Terms), nonvar(Term), Term \== 0, Term \== 1
    ->  domain_error(clpb_variable, Term)
    ;   true
    ).

%! random_labeling(+Seed, +Variables)
%  Gives the variables one of their solutions, each of which is as likely as any other.
random_labeling(Seed, Variables) :-
    must_be_truths_(Variables),
    set_random(seed(Seed)),
    once(maplist(draw_(+([1|Variables])), Variables)).

draw_(All, Variable) :-
    (   var(Variable)
    ->  sat_count(All, Total),
        sat_count(Variable * All, Ones),
        ( random(Total) < Ones -> Values = [1, 0] ; Values = [0, 1] ),
        % Another kind of constraint may rule out the value that was drawn.
        member(Variable, Values)
    ;   true
    ).

%! weighted_maximum(+Weights, +Variables, -Maximum)
%  Labels Variables so that the integer Weights of those that are 1 have the greatest sum, Maximum.
%  Backtracking gives the other ways to reach it.
weighted_maximum(Weights, Variables, Maximum) :-
    must_be(list(integer), Weights),
    must_be_truths_(Variables),
    pairs_keys_values(Weighted, Variables, Weights),
    greatest_(Weighted, Variables, Maximum),
    maplist(label_reaching_(Weighted, least(Maximum)), Variables).

% The diagram gives the maximum at once, unless another kind of constraint rules its best choices out.
% In that case its maximum is the bound in a search by branch and bound.
greatest_(Weighted, Variables, Maximum) :-
    best_(Weighted, Bound),
    (   \+ \+ maplist(label_reaching_(Weighted, least(Bound)), Variables)
    ->  Maximum = Bound
    ;   Wanted = least(none),
        forall(( maplist(label_reaching_(Weighted, Wanted), Variables), best_(Weighted, Sum) ),
               ( Better is Sum + 1, nb_setarg(1, Wanted, Better) )),
        Wanted = least(Unreached),
        Unreached \== none,
        Maximum is Unreached - 1
    ).

label_reaching_(Weighted, Wanted, Variable) :-
    (   var(Variable)
    ->  label_(Variable),
        best_(Weighted, Bound),
        Wanted = least(Least),
        ( Least == none -> true ; Bound >= Least )
    ;   true
    ).

best_(Weighted, Maximum) :- findall(Own, best_sum_(Weighted, Own), [Maximum]).

% Maximum is the sum if each variable had its better value, less the least loss that the constraints
% force.
best_sum_(Weighted, Maximum) :-
    current_diagram_(Weighted, _, Known, _),
    ht_new(Weights),
    foldl(add_weight_(Weights), Weighted, 0, Fixed),
    aggregate_all(sum(max(0, Weight)), ht_gen(Weights, _, Weight), Ideal),
    fold_(least_loss_(Weights), none, 0, Known, Loss),
    Maximum is Fixed + Ideal - Loss.

add_weight_(Weights, Variable-Weight, Fixed0, Fixed) :-
    (   var(Variable)
    ->  level_(Variable, Level),
        ht_put(Weights, Level, Sum, 0, Earlier),
        Sum is Earlier + Weight,
        Fixed = Fixed0
    ;   Fixed is Fixed0 + Variable * Weight
    ).

least_loss_(Weights, Level, Low, High, Loss) :-
    ( ht_get(Weights, Level, Weight) -> true ; Weight = 0 ),
    (   Low == none -> Loss is High + max(0, -Weight)
    ;   High == none -> Loss is Low + max(0, Weight)
    ;   Loss is min(Low + max(0, Weight), High + max(0, -Weight))
    ).

% Levels are v(Number), so that the atoms, which are their own levels, come before them.
level_(Variable, Level) :- get_attr(Variable, clpb, b(Level, _)).

new_level_(v(Number)) :-
    ( retract(levels_used_(Used)) -> Number is Used + 1 ; Number = 1 ),
    assertz(levels_used_(Number)).

ensure_level_(Variable) :- ( level_(Variable, _) -> true ; new_level_(Level), set_unconstrained_(Level-Variable) ).

set_unconstrained_(Level-Variable) :- attach_(store(1, [Level-Variable], current), Level-Variable).

attach_(Store, Level-Variable) :- put_attr(Variable, clpb, b(Level, Store)).

% One unification may bind several members. The first hook deals with them all.
attr_unify_hook(b(_, Store), _) :-
    (   arg(3, Store, replaced)
    ->  true
    ;   take_store_(Store, Stores, []),
        conjoin_(Stores, _, Diagram, Members),
        post_(Diagram, Members)
    ).

% Known is what holds for the variables of Term. Their stores are marked as replaced: post_/2 makes
% a new one.
current_diagram_(Term, Table, Known, Members) :-
    must_be(acyclic, Term),
    take_stores_(Term, Stores, []),
    conjoin_(Stores, Table, Known, Members).

take_stores_(Term) -->
    { term_variables(Term, Variables), maplist(ensure_level_, Variables) },
    foldl(take_store_of_, Variables).

take_store_of_(Variable) -->
    { get_attr(Variable, clpb, b(_, Store)) },
    ( { arg(3, Store, replaced) } -> [] ; take_store_(Store) ).

% A member that has been bound to a formula, or to another variable, brings in the stores of that
% term too.
take_store_(Store) -->
    { setarg(3, Store, replaced),
      Store = store(Diagram, Members, _),
      partition(is_member_of_(Store), Members, Open, Bound),
      pairs_values(Bound, Formulas),
      maplist(must_be(acyclic), Formulas)
    },
    [taken(Diagram, Open, Bound)],
    take_stores_(Formulas).

is_member_of_(Store, Level-Term) :- get_attr(Term, clpb, b(Level, Own)), same_term(Own, Store).

conjoin_(Stores, Table, Diagram, Members) :-
    ht_new(Table),
    ht_new(Used),
    maplist(import_store_(Table, Used), Stores, Diagrams, Opens, Bounds),
    % The last diagram comes first, because a conjunction traverses the diagram that has the earlier
    % levels.
    reverse(Diagrams, Reversed),
    foldl(combine_with_(and, Table), Reversed, 1, Joined),
    append(Bounds, Bound),
    foldl(substitute_(Table), Bound, Joined, Diagram),
    append(Opens, Open),
    keysort(Open, Members).

% A store that copy_term/2 has made has the levels of its original, so one of the two gets new levels.
import_store_(Table, Used, taken(Old, Open0, Bound0), Diagram, Open, Bound) :-
    partition(is_decided_, Bound0, Decided, Bound1),
    append(Open0, Bound1, Staying),
    pairs_keys(Staying, Levels),
    (   maplist(claim_(Used), Levels)
    ->  Open = Open0, Bound = Bound1, Changes = Decided
    ;   sort(Levels, Sorted),
        maplist(move_, Sorted, Moves),
        maplist(moved_(Moves), Open0, Open),
        maplist(moved_(Moves), Bound1, Bound),
        maplist(attach_(store(Old, Open, replaced)), Open),
        append(Decided, Moves, Changes)
    ),
    import_(Old, Changes, Table, Diagram).

is_decided_(_-Term) :- ( Term == 0 -> true ; Term == 1 ).

claim_(Used, Level) :- ht_put_new(Used, Level, true).

move_(Level, Level-New) :- new_level_(New).

moved_(Moves, Level-Term, New-Term) :- memberchk(Level-New, Moves).

substitute_(Table, Level-Formula, Diagram0, Diagram) :-
    formula_(Formula, Table, Value),
    node_(Level, 0, 1, Table, Variable),
    combine_(equal, Variable, Value, Table, Link),
    combine_(and, Diagram0, Link, Table, Linked),
    exists_([Level], Linked, Table, Diagram).

% Makes Diagram the store of Members, and binds each member whose value it forces.
post_(Diagram, Members) :-
    satisfiable_(Diagram),
    pairs_keys(Members, Levels),
    consequences_(Diagram, Levels, Consequences),
    pairs_keys_values(Classified, Consequences, Members),
    partition(is_free_, Classified, ClassifiedFree, ClassifiedTied),
    pairs_values(ClassifiedFree, Free),
    maplist(set_unconstrained_, Free),
    pairs_values(ClassifiedTied, Tied),
    maplist(attach_(store(Diagram, Tied, current)), Tied),
    convlist(binding_(Members), ClassifiedTied, Bindings),
    pairs_keys_values(Bindings, Variables, Values),
    Variables = Values.

is_free_(free-_).

binding_(_, value(Value)-(_-Variable), Variable-Value).
binding_(Members, same_as(Position)-(_-Variable), Variable-Other) :- nth0(Position, Members, _-Other).

formula_(Variable, Table, Diagram) :-
    var(Variable),
    !,
    level_(Variable, Level),
    node_(Level, 0, 1, Table, Diagram).
formula_(0, _, 0) :- !.
formula_(1, _, 1) :- !.
formula_(Atom, Table, Diagram) :- atom(Atom), !, node_(Atom, 0, 1, Table, Diagram).
formula_(~(Formula), Table, Diagram) :- !, formula_(#(1, Formula), Table, Diagram).
formula_(Variable^Formula, Table, Diagram) :-
    var(Variable),
    !,
    level_(Variable, Level),
    formula_(Formula, Table, Inner),
    exists_([Level], Inner, Table, Diagram).
formula_(+(Formulas), Table, Diagram) :-
    !,
    reversed_diagrams_(Formulas, Table, Diagrams),
    foldl(combine_with_(or, Table), Diagrams, 0, Diagram).
formula_(*(Formulas), Table, Diagram) :-
    !,
    reversed_diagrams_(Formulas, Table, Diagrams),
    foldl(combine_with_(and, Table), Diagrams, 1, Diagram).
formula_(card(Counts, Formulas), Table, Diagram) :-
    !,
    must_be(list, Counts),
    maplist(range_, Counts, Ranges),
    reversed_diagrams_(Formulas, Table, Diagrams),
    length(Diagrams, Length),
    findall(Truth, ( between(0, Length, Count), in_ranges_(Ranges, Count, Truth) ), Outcomes),
    foldl(count_one_(Table), Diagrams, Outcomes, [Diagram]).
formula_(Formula, Table, Diagram) :-
    (   connective_(Formula, Operation, Left, Right)
    ->  formula_(Left, Table, First),
        formula_(Right, Table, Second),
        combine_(Operation, First, Second, Table, Diagram)
    ;   domain_error(clpb_expr, Formula)
    ).

connective_(A * B, and, A, B).
connective_(A + B, or, A, B).
connective_(#(A, B), differ, A, B).
connective_(A =\= B, differ, A, B).
connective_(A =:= B, equal, A, B).
connective_(A =< B, or, ~(A), B).
connective_(A >= B, or, A, ~(B)).
connective_(A < B, and, ~(A), B).
connective_(A > B, and, A, ~(B)).

% The diagrams are in reverse order, so that each step of a fold mostly adds one node above its
% result.
reversed_diagrams_(Formulas, Table, Diagrams) :-
    must_be(list, Formulas),
    foldl(push_formula_(Table), Formulas, [], Diagrams).

push_formula_(Table, Formula, Diagrams, [Diagram|Diagrams]) :- formula_(Formula, Table, Diagram).

range_(Count, Least-Most) :-
    ( nonvar(Count), Count = Least-Most -> true ; Least = Count, Most = Count ),
    must_be(integer, Least),
    must_be(integer, Most).

in_ranges_(Ranges, Count, Truth) :-
    ( member(Least-Most, Ranges), between(Least, Most, Count) -> Truth = 1 ; Truth = 0 ).

% The Nth outcome, from 0, is what must hold if N of the earlier formulas are true.
count_one_(Table, Diagram, [Without|Outcomes0], Outcomes) :-
    (   Outcomes0 = [With|_]
    ->  combine_(differ, 1, Diagram, Table, Negated),
        combine_(and, Diagram, With, Table, Then),
        combine_(and, Negated, Without, Table, Else),
        combine_(or, Then, Else, Table, Outcome),
        Outcomes = [Outcome|More],
        count_one_(Table, Diagram, Outcomes0, More)
    ;   Outcomes = []
    ).

% Only the first member gives the residual goal of a store, so that it is shown once.
attribute_goals(Variable) -->
    { get_attr(Variable, clpb, b(_, store(Diagram, Members, _))) },
    (   { Members = [_-First|_], First == Variable }
    ->  { residual_(Diagram, Members, Formula) },
        [clpb:sat(Formula)]
    ;   []
    ).

% A sum of products reads best, but may double in length with each variable.
residual_(1, [_-Variable], Variable =:= Variable) :- !.
residual_(Diagram, Members, Formula) :-
    length(Members, Count),
    (   Count =< 10
    ->  fold_(products_, [], [[]], Diagram, Products),
        maplist(product_(Members), Products, Terms),
        equation_(Terms, Formula)
    ;   Definitions = definitions([]),
        fold_(define_node_(Members, Definitions), 0, 1, Diagram, Root),
        arg(1, Definitions, FromRoot),
        foldl(quantify_node_, FromRoot, Root, Formula)
    ).

products_(Level, Low, High, Products) :-
    ord_symdiff(Low, High, Changed),
    findall([Level|Product], member(Product, Changed), With),
    ord_union(Low, With, Products).

product_(Members, Levels, Product) :-
    maplist(term_at_(Members), Levels, Factors),
    ( Factors == [] -> Product = 1 ; chain_(*, Factors, Product) ).

term_at_(Members, Level, Term) :- ( memberchk(Level-Variable, Members) -> Term = Variable ; Term = Level ).

equation_(Terms, Formula) :-
    (   Terms = [One, Variable, Next|More], One == 1, var(Variable)
    ->  chain_(#, [Next|More], Sum), Formula = (Variable =:= Sum)
    ;   Terms = [Variable, Next|More], var(Variable)
    ->  chain_(#, [Next|More], Sum), Formula = (Variable =\= Sum)
    ;   chain_(#, Terms, Formula)
    ).

chain_(Operator, [First|Terms], Chain) :- foldl(link_(Operator), Terms, First, Chain).

link_(Operator, Right, Left, Term) :- Term =.. [Operator, Left, Right].

define_node_(Members, Definitions, Level, Low, High, Node) :-
    term_at_(Members, Level, Term),
    arg(1, Definitions, Earlier),
    setarg(1, Definitions, [Node =:= Term * High + ~(Term) * Low|Earlier]).

quantify_node_(Node =:= Choice, Formula, Node^((Node =:= Choice) * Formula)).
