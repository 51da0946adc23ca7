% The built-ins that the compiler turns into instructions.
%
% The clauses only look recursive: each body compiles to the instruction. They exist for call/N to
% find.

%! true
%  Succeeds.
true.

%! otherwise
%  Succeeds; it reads well as the last condition of a chain.
otherwise.

%! fail
%  Fails.
fail :- fail.

%! false
%  Fails.
false :- false.

%! =(?Left, ?Right)
%  Unifies the two terms.
Left = Right :- Left = Right.

%! \=(@Left, @Right)
%  The two terms do not unify.
Left \= Right :- Left \= Right.

%! is(-Number, +Expression)
%  Number is the value of the arithmetic Expression.
Number is Expression :- Number is Expression.

%! =:=(+Left, +Right)
%  The two expressions have equal values.
Left =:= Right :- Left =:= Right.

%! =\=(+Left, +Right)
%  The two expressions have different values.
Left =\= Right :- Left =\= Right.

%! <(+Left, +Right)
%  The value of Left is less than that of Right.
Left < Right :- Left < Right.

%! =<(+Left, +Right)
%  The value of Left is at most that of Right.
Left =< Right :- Left =< Right.

%! >(+Left, +Right)
%  The value of Left is greater than that of Right.
Left > Right :- Left > Right.

%! >=(+Left, +Right)
%  The value of Left is at least that of Right.
Left >= Right :- Left >= Right.

%! ==(@Left, @Right)
%  The two terms are identical. Binds nothing.
Left == Right :- Left == Right.

%! \==(@Left, @Right)
%  The two terms are not identical.
Left \== Right :- Left \== Right.

%! @<(@Left, @Right)
%  Left comes before Right in the standard order of terms.
Left @< Right :- Left @< Right.

%! @=<(@Left, @Right)
%  Left does not come after Right in the standard order of terms.
Left @=< Right :- Left @=< Right.

%! @>(@Left, @Right)
%  Left comes after Right in the standard order of terms.
Left @> Right :- Left @> Right.

%! @>=(@Left, @Right)
%  Left does not come before Right in the standard order of terms.
Left @>= Right :- Left @>= Right.

%! var(@Term)
%  Term is an unbound variable.
var(Term) :- var(Term).

%! nonvar(@Term)
%  Term is not an unbound variable.
nonvar(Term) :- nonvar(Term).

%! atom(@Term)
%  Term is an atom.
atom(Term) :- atom(Term).

%! number(@Term)
%  Term is a number.
number(Term) :- number(Term).

%! integer(@Term)
%  Term is an integer.
integer(Term) :- integer(Term).

%! rational(@Term)
%  Term is an integer, or a fraction such as 1r3.
rational(Term) :- rational(Term).

%! rational(@Term, -Numerator, -Denominator)
%  Term is the rational number Numerator/Denominator, in lowest terms.
rational(Term, Numerator, Denominator) :-
    rational(Term),
    Numerator is numerator(Term),
    Denominator is denominator(Term).

%! float(@Term)
%  Term is a float.
float(Term) :- float(Term).

%! string(@Term)
%  Term is a string.
string(Term) :- string(Term).

%! atomic(@Term)
%  Term is an atom, a number or a string.
atomic(Term) :- atomic(Term).

%! compound(@Term)
%  Term has a name and arguments.
compound(Term) :- compound(Term).

%! callable(@Term)
%  Term is an atom or a compound term.
callable(Term) :- callable(Term).
