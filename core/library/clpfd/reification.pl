% Constraints whose truth is a variable in 0..1.

%! #\(+P)
%  P does not hold. Here and in the other connectives, an operand is a comparison such as X #< Y,
%  X in Domain, a further connective, or a truth value: 0, 1 or a variable for one.
#\(P) :- truth_(P, 0).

%! #/\(+P, +Q)
%  Both of the constraints P and Q hold.
#/\(P, Q) :- truth_(#/\(P, Q), 1).

%! #\/(+P, +Q)
%  At least one of the constraints P and Q holds.
#\/(P, Q) :- truth_(#\/(P, Q), 1).

%! #\(+P, +Q)
%  Just one of the constraints P and Q holds.
#\(P, Q) :- truth_(#\(P, Q), 1).

%! #==>(+P, +Q)
%  If the constraint P holds, so does Q.
#==>(P, Q) :- truth_(#==>(P, Q), 1).

%! #<==(+P, +Q)
%  The constraint P holds if Q does.
#<==(P, Q) :- truth_(#==>(Q, P), 1).

%! #<==>(+P, +Q)
%  The constraints P and Q both hold, or neither does. B #<==> X #> 3 makes B 1 if X is above 3,
%  and else 0.
#<==>(P, Q) :- truth_(P, Truth), truth_(Q, Truth).

% Truth is 1 if Formula holds, and else 0.
truth_(Formula, Truth) :-
    (   ( var(Formula) ; Formula == 0 ; Formula == 1 )
    ->  '$fd_in'([Formula], ..(0, 1)),
        Truth = Formula
    ;   reifiable_(Formula, Form)
    ->  form_truth_(Form, Truth)
    ;   domain_error(clpfd_reifiable_expression, Formula)
    ).

reifiable_(#=(X, Y), comparison(#=, X, Y)).
reifiable_(#\=(X, Y), comparison(#\=, X, Y)).
reifiable_(#<(X, Y), comparison(#<, X, Y)).
reifiable_(#=<(X, Y), comparison(#=<, X, Y)).
reifiable_(#>(X, Y), comparison(#>, X, Y)).
reifiable_(#>=(X, Y), comparison(#>=, X, Y)).
reifiable_(in(X, Domain), member(X, Domain)).
reifiable_(in_set(X, Set), member(X, Set)).
reifiable_(tuples_in(Tuples, Rows), tuples(Tuples, Rows)).
reifiable_(#\(P), negation(P)).
reifiable_(#/\(P, Q), connective(#/\, P, Q)).
reifiable_(#\/(P, Q), connective(#\/, P, Q)).
reifiable_(#\(P, Q), connective(#\, P, Q)).
reifiable_(#==>(P, Q), connective(#==>, P, Q)).
reifiable_(#<==(P, Q), connective(#==>, Q, P)).
reifiable_(#<==>(P, Q), connective(#<==>, P, Q)).
reifiable_(#(X), marked(X)).
reifiable_(?(X), marked(X)).

form_truth_(comparison(Relation, X0, Y0), Truth) :-
    (   Truth == 1
    ->  '$fd_compare'(Relation, X0, Y0, 1)
    ;   total_(X0, X, Conditions, Rest),
        total_(Y0, Y, Rest, []),
        all_hold_(Conditions, Own, Truth),
        '$fd_compare'(Relation, X, Y, Own)
    ).
form_truth_(member(X, Domain), Truth) :- '$fd_member'(X, Domain, Truth).
form_truth_(tuples(Tuples, Rows), Truth) :-
    (   Truth == 1
    ->  tuples_in(Tuples, Rows)
    ;   must_be(list(list), Tuples),
        must_be(list(list(integer)), Rows),
        foldl(and_in_rows_(Rows), Tuples, 1, Formula),
        truth_(Formula, Truth)
    ).
form_truth_(negation(P), Truth) :-
    (   integer(Truth)
    ->  Opposite is 1 - Truth
    ;   '$fd_connect'(#\, Opposite, Truth, 1)
    ),
    truth_(P, Opposite).
form_truth_(connective(Name, P, Q), Truth) :-
    (   Name == #\/, values_of_(#\/(P, Q), X, Domain)
    ->  '$fd_member'(X, Domain, Truth)
    ;   Name == #<==>, Truth == 1
    ->  #<==>(P, Q)
    ;   '$fd_connect'(Name, Left, Right, Truth),
        truth_(P, Left),
        truth_(Q, Right)
    ).
form_truth_(marked(X), Truth) :- in(X, ..(0, 1)), Truth = X.

% A disjunction that only gives one variable a choice of values is a domain.
values_of_(Formula, X, Domain) :-
    nonvar(Formula),
    (   Formula = #\/(P, Q)
    ->  values_of_(Q, X, Right),
        values_of_(P, Y, Left),
        X == Y,
        Domain = Left \/ Right
    ;   Formula = #=(A, B)
    ->  (   var(A)
        ->  integer(B), X = A, Domain = B
        ;   integer(A), var(B), X = B, Domain = A
        )
    ).

all_hold_([], Truth, Truth).
all_hold_([Condition|Conditions], Own, Truth) :-
    '$fd_connect'(#/\, Condition, Rest, Truth),
    all_hold_(Conditions, Own, Rest).

and_in_rows_(Rows, Tuple, Earlier, #/\(Earlier, Formula)) :-
    include(same_length(Tuple), Rows, Fitting),
    foldl(or_is_row_(Tuple), Fitting, 0, Formula).

or_is_row_(Tuple, Row, Earlier, #\/(Earlier, Formula)) :- foldl(and_equal_, Tuple, Row, 1, Formula).

and_equal_(X, Value, Earlier, #/\(Earlier, #=(#(X), Value))).

% A comparison is false where one of its sides has no value, as after a division by zero. So each
% partial operation is given operands for which it is defined. The list has a truth value for each
% such operation, which says whether those are its real operands.
total_(Expression0, Expression) -->
    (   { compound(Expression0),
          Expression0 =.. [Name|Operands0],
          Name \== #, Name \== ?, Name \== /, Name \== '.' }
    ->  totals_(Operands0, Operands),
        { Expression1 =.. [Name|Operands] },
        (   guarded_(Expression1, Expression)
        ->  []
        ;   { Expression = Expression1 }
        )
    ;   { Expression = Expression0 }
    ).

totals_([], []) --> [].
totals_([Operand0|Operands0], [Operand|Operands]) -->
    total_(Operand0, Operand),
    totals_(Operands0, Operands).

guarded_(X // Y0, X // Y) --> divisor_(Y0, Y).
guarded_(X div Y0, X div Y) --> divisor_(Y0, Y).
guarded_(X mod Y0, X mod Y) --> divisor_(Y0, Y).
guarded_(X rem Y0, X rem Y) --> divisor_(Y0, Y).
guarded_(X0 rdiv Y0, X // Y) -->
    { #=(X, X0) },
    divisor_(Y0, Y),
    condition_(#=(X mod Y, 0), _).
guarded_(X0 ^ Y0, X ^ (Y * Holds)) -->
    { \+ ( integer(Y0), Y0 >= 0 ), #=(X, X0), #=(Y, Y0) },
    condition_(#\/(#>=(Y, 0), in(X, -1 \/ 1)), Holds).
guarded_(msb(X0), msb(X)) --> at_least_(X0, 1, X).
guarded_(lsb(X0), lsb(X)) --> at_least_(X0, 1, X).
guarded_(popcount(X0), popcount(X)) --> at_least_(X0, 0, X).

divisor_(Y0, Y) -->
    (   { integer(Y0), Y0 =\= 0 }
    ->  { Y = Y0 }
    ;   { #=(Given, Y0), '$fd_compare'(#\=, Given, 0, Holds), #=(Y, Given + 1 - Holds) },
        [Holds]
    ).

at_least_(X0, Least, max(X, Least)) --> { #=(X, X0) }, condition_(#>=(X, Least), _).

condition_(Formula, Holds) --> { truth_(Formula, Holds) }, [Holds].
