% Laying a clause out as a programmer would, with a goal to a line.

%! portray_clause(+Clause)
%! portray_clause(+Stream, +Clause)
%! portray_clause(+Stream, +Clause, +Options)
%  Writes Clause so that it reads back, with a goal to a line. The options are indent(Column) and those of write_term/2.
portray_clause(Clause) :- portray_clause(current_output, Clause, user:[]).
portray_clause(Stream, Clause) :- portray_clause(Stream, Clause, user:[]).
portray_clause(Stream, Clause, Qualified) :-
    strip_module(Qualified, Module, Given),
    '$split_options'(Given, [variable_names(list), indent(nonneg), priority(nonneg), fullstop([true]), nl([true])],
                     Own, Others),
    option(variable_names(Names), Own, []),
    option(indent(Indent), Own, 0),
    option(priority(Priority), Own, 1200),
    style_(clause, Stream, Module:Others, Style),
    without_iso_(portray_(Stream, Clause, Names, Indent, Priority, Style)).

portray_(Stream, Clause, Names, Indent, Priority, Style) :-
    lettered_(Clause, Names, Copy),
    laid_out_(0, Style, Text,
              (   tab(Indent),
                  (   ( cyclic_term(Copy) ; Priority < 1200 )
                  ->  flat_(Copy, Priority, Style)
                  ;   clause_(Copy, Indent, Style)
                  )
              )),
    write_term(Stream, Text, [fullstop(true), nl(true)]).

% Writes a clause without its period. The output so far must end in the column Indent.
clause_((Head :- true), _, Style) :- !,
    ( is_rule_(Head) -> flat_((Head :- true), 1200, Style) ; flat_(Head, 1200, Style) ).
clause_((:- module(Name, Exports)), Indent, Style) :- !,
    write(':- module('),
    flat_(Name, 999, Style),
    write(','),
    Inner is Indent + 10,
    new_line_(Inner, Style),
    ( Exports = [_|_] -> list_(Exports, Style) ; flat_(Exports, 999, Style) ),
    write(')').
clause_(Directive, Indent, Style) :-
    compound(Directive),
    compound_name_arguments(Directive, Neck, [Goal]),
    memberchk(Neck, [:-, ?-]),
    !,
    format("~w ", [Neck]),
    Inner is Indent + 3,
    ( is_control_(Goal) -> body_(Goal, Inner, Style) ; goal_(Goal, Inner, Style) ).
clause_(Rule, Indent, Style) :-
    compound(Rule),
    compound_name_arguments(Rule, Neck, [Head, Body]),
    memberchk(Neck, [:-, -->, =>]),
    !,
    flat_(Head, 1199, Style),
    format(" ~w", [Neck]),
    Inner is Indent + 4,
    new_line_(Inner, Style),
    (   Body = Module:Goals, is_control_(Goals)
    ->  format("~@:", [flat_(Module, 199, Style)]),
        new_line_(Inner, Style),
        choice_(Goals, Inner, Style)
    ;   body_(Body, Inner, Style)
    ).
clause_(Term, Indent, Style) :- ( is_control_(Term) ; Term = {_} ; Term = (\+ _) ), !, body_(Term, Indent, Style).
clause_(Term, _, Style) :- flat_(Term, 1200, Style).

is_rule_(Term) :- memberchk(Term, [(_ :- _), (:- _), (?- _), (_ --> _), (_ => _)]).

% Writes a body. The output so far must end in the column Indent, which is where the body starts.
body_((First, Second), Indent, Style) :- !,
    body_(First, Indent, Style),
    write(','),
    new_line_(Indent, Style),
    body_(Second, Indent, Style).
body_(Choice, Indent, Style) :- is_control_(Choice), !, choice_(Choice, Indent, Style).
body_(Goal, Indent, Style) :-
    operator_(Goal, Style, Priority, Type), Priority > 999,
    !,
    write('( '),
    ( memberchk(Type, [fx, fy]) -> flat_(Goal, 999, Style) ; flat_(Goal, 1200, Style) ),
    new_line_(Indent, Style),
    write(')').
body_(Goal, Indent, Style) :- goal_(Goal, Indent, Style).

goal_(\+ Goal, Indent, Style) :- !,
    write('\\+ '),
    Inner is Indent + 3,
    enclosed_(Goal, Inner, Style).
goal_({Goal}, Indent, Style) :- !, bracketed_('{', Goal, '}', Indent, Style).
goal_(Goal, _, Style) :-
    compound(Goal), \+ is_dict(Goal),
    compound_name_arguments(Goal, Name, Arguments),
    once(( member(Argument, Arguments), is_control_(Argument) )),
    \+ operator_(Goal, Style, _, _),
    goal_modes_(Goal, Style, Modes),
    once(( nth1(Position, Modes, Mode), integer(Mode), arg(Position, Goal, Called), is_control_(Called) )),
    !,
    format("~q(", [Name]),
    column_(Inner),
    pairs_keys_values(Pairs, Modes, Arguments),
    one_to_a_line_(Pairs, ',', Inner, Style, meta_argument_(Inner, Style)),
    write(')').
goal_(Goal, _, _) :- atom(Goal), !, writeq(Goal).
% Like a fact, a goal in the first column stays on one line.
goal_(Goal, Indent, Style) :- ( Indent =:= 0 -> flat_(Goal, 999, Style) ; fitted_(Goal, 999, Style) ).

goal_modes_(Goal, Style, Modes) :-
    style_options_(Style, Module:_),
    predicate_property(Module:Goal, meta_predicate(Head)),
    Head =.. [_|Modes].

meta_argument_(Indent, Style, Mode-Argument) :-
    ( integer(Mode) -> enclosed_(Argument, Indent, Style) ; fitted_(Argument, 999, Style) ).

is_control_((_, _)).
is_control_((_ ; _)).
is_control_((_ -> _)).
is_control_((_ *-> _)).

choice_(Choice, Indent, Style) :-
    write('(   '),
    branches_(Choice, Indent, Style),
    new_line_(Indent, Style),
    write(')').

% Writes the inside of a parenthesised control construct, with each ; and -> in the column Indent.
branches_((Either ; Or), Indent, Style) :- !,
    branch_(Either, Indent, Style),
    new_line_(Indent, Style),
    write(';   '),
    branches_(Or, Indent, Style).
branches_((Condition -> Test -> Then), Indent, Style) :- !,
    Inner is Indent + 4,
    body_(Condition, Inner, Style),
    new_line_(Indent, Style),
    write('->  '),
    branches_((Test -> Then), Indent, Style).
branches_(Last, Indent, Style) :- branch_(Last, Indent, Style).

branch_(Branch, Indent, Style) :-
    Inner is Indent + 4,
    (   arrow_(Branch, Condition, Arrow, Then)
    ->  body_(Condition, Inner, Style),
        new_line_(Indent, Style),
        write(Arrow),
        body_(Then, Inner, Style)
    ;   body_(Branch, Inner, Style)
    ).

arrow_((Condition -> Then), Condition, '->  ', Then).
arrow_((Condition *-> Then), Condition, '*-> ', Then).

% Writes a goal that is an argument or is negated, where a conjunction needs parentheses.
enclosed_(Goal, Indent, Style) :-
    ( Goal = (_, _) -> bracketed_('(', Goal, ')', Indent, Style) ; body_(Goal, Indent, Style) ).

bracketed_(Open, Goal, Close, Indent, Style) :-
    format("~w ", [Open]),
    Inner is Indent + 2,
    body_(Goal, Inner, Style),
    new_line_(Indent, Style),
    write(Close).
