% Compound terms whose arguments have names, types and defaults.
%
% The clauses that a declaration adds belong to the user's file, and call nothing of this module.
% server/analysis/src/model/records.rs lists their names again, because analysis runs no directive.
:- module(record,
          [ op(1150, fx, record),
            current_record/2, current_record_predicate/2, (record)/1
          ]).

:- use_module(library(error)).

:- meta_predicate current_record(?, :), current_record_predicate(?, :), record(:).
:- dynamic declared_/3.

%! record(:Declarations)
%  As a directive, record point(x:integer=0, y) defines point_x/2, set_x_of_point/2,3,
%  nb_set_x_of_point/2 and the same for y, and default_point/1, is_point/1, make_point/2,3,
%  point_data/3, set_point_field/3 and set_point_fields/3,4. Types are records or as for must_be/2.
record(Qualified) :-
    strip_module(Qualified, Module, Declarations),
    (   source_location(_, _)
    ->  declare_(Declarations, Module)
    ;   throw(error(context_error(nodirective, record(Declarations)), _))
    ).

declare_(Declaration, Module) :-
    must_be(compound, Declaration),
    (   Declaration = (First, Rest)
    ->  declare_(First, Module),
        declare_(Rest, Module)
    ;   findall(Clause, generated_(Declaration, Module, Clause), Clauses),
        functor(Declaration, Name, _),
        retractall(declared_(Name, Module, _)),
        assertz(declared_(Name, Module, Declaration)),
        forall(member(Clause, Clauses), '$add_expanded'(Module:Clause, []))
    ).

%! current_record(?Name, :Declaration)
%  The record Name has been declared with Declaration.
current_record(Name, Qualified) :-
    qualifier_(Qualified, Module, Declaration),
    declared_(Name, Module, Declaration).

%! current_record_predicate(?Name, :Indicator)
%  The declaration of the record Name has defined this predicate.
current_record_predicate(Name, Qualified) :-
    qualifier_(Qualified, Module, Indicator),
    declared_(Name, Module, Declaration),
    findall(Own/Arity,
            ( generated_(Declaration, Module, (Head :- _)), functor(Head, Own, Arity) ),
            Repeated),
    list_to_set(Repeated, Indicators),
    member(Indicator, Indicators).

% Unlike strip_module/3, this lets the module be unbound.
qualifier_(Module:Term, Module, Term).

% Enumerates the clauses for Declaration, with those of one predicate next to each other.
generated_(Declaration, Module, Clause) :-
    compound_name_arguments(Declaration, Name, Arguments),
    foldl(field_(Module), Arguments, Fields, 1, _),
    length(Fields, Arity),
    compound_name_arity(Record, Name, Arity),
    (   whole_clause_(Name, Fields, Record, Clause)
    ;   member(Field, Fields),
        field_clause_(Name, Field, Record, Clause)
    ).

% A field is field(Position, Name, Type, Defaults), with one default or none.
field_(Module, Argument, field(At, Name, Type, Defaults), At, Next) :-
    must_be(nonvar, Argument),
    ( Argument = (Typed = Default) -> Defaults = [Default] ; Typed = Argument, Defaults = [] ),
    ( Typed = Name:Written -> must_be(callable, Written) ; Typed = Name, Written = any ),
    must_be(atom, Name),
    ( declared_(Written, Module, _) -> Type = record(Module:Written) ; Type = Written ),
    Next is At + 1.

whole_clause_(Name, Fields, Record, (Head :- Body)) :-
    goal_([is_, Name], [Term], Head),
    foldl(field_test_(Record), Fields, Tests, []),
    comma_list(Body, [nonvar(Term), Term = Record|Tests]).
whole_clause_(Name, Fields, Record, (Head :- true)) :-
    maplist(default_(Record), Fields),
    goal_([default_, Name], [Record], Head).
whole_clause_(Name, _, _, (Head :- Body)) :-
    goal_([make_, Name], [Values, Record], Head),
    goal_([make_, Name], [Values, Record, []], Body).
whole_clause_(Name, _, _, (Head :- Default, Set)) :-
    goal_([make_, Name], [Values, Record, Others], Head),
    goal_([default_, Name], [Record0], Default),
    goal_([set_, Name, '_fields'], [Values, Record0, Record, Others], Set).
whole_clause_(Name, Fields, Record, (Head :- true)) :-
    member(field(At, Field, _, _), Fields),
    arg(At, Record, Value),
    goal_([Name, '_data'], [Field, Record, Value], Head).
whole_clause_(Name, _, _, (Head :- Body)) :-
    goal_([set_, Name, '_fields'], [Values, Record0, Record], Head),
    goal_([set_, Name, '_fields'], [Values, Record0, Record, []], Body).
whole_clause_(Name, _, _, (Head :- true)) :-
    goal_([set_, Name, '_fields'], [[], Record, Record, []], Head).
whole_clause_(Name, _, _, (Head :- ( Set -> Others = More ; Unchanged ), Rest)) :-
    goal_([set_, Name, '_fields'], [[Value|Values], Record0, Record, Others], Head),
    goal_([set_, Name, '_field'], [Value, Record0, Record1], Set),
    Unchanged = ( Record1 = Record0, Others = [Value|More] ),
    goal_([set_, Name, '_fields'], [Values, Record1, Record, More], Rest).
whole_clause_(Name, Fields, Record0, (Head :- Check)) :-
    member(field(At, Field, Type, _), Fields),
    replaced_(At, Record0, Value, Record),
    Named =.. [Field, Value],
    goal_([set_, Name, '_field'], [Named, Record0, Record], Head),
    check_(Type, Value, Check).

field_clause_(Name, field(At, Field, _, _), Record, (Head :- true)) :-
    arg(At, Record, Value),
    goal_([Name, '_', Field], [Record, Value], Head).
field_clause_(Name, field(At, Field, Type, _), _, (Head :- Check, setarg(At, Term, Value))) :-
    goal_([set_, Field, '_of_', Name], [Value, Term], Head),
    check_(Type, Value, Check).
field_clause_(Name, field(At, Field, Type, _), Record0, (Head :- Check)) :-
    replaced_(At, Record0, Value, Record),
    goal_([set_, Field, '_of_', Name], [Value, Record0, Record], Head),
    check_(Type, Value, Check).
field_clause_(Name, field(At, Field, Type, _), _, (Head :- Check, nb_setarg(At, Term, Value))) :-
    goal_([nb_set_, Field, '_of_', Name], [Value, Term], Head),
    check_(Type, Value, Check).

goal_(Words, Arguments, Goal) :-
    atomic_list_concat(Words, Name),
    Goal =.. [Name|Arguments].

default_(Record, field(At, _, _, Defaults)) :-
    ( Defaults = [Default] -> arg(At, Record, Default) ; true ).

replaced_(At, Record0, Value, Record) :-
    Record0 =.. [Name|Values0],
    nth1(At, Values0, _, Others),
    nth1(At, Values, Value, Others),
    Record =.. [Name|Values].

field_test_(Record, field(At, _, Type, _)) -->
    ( { Type == any } -> [] ; { arg(At, Record, Value), test_(Type, Value, Test) }, [Test] ).

test_(record(_:Name), Value, Test) :- !, goal_([is_, Name], [Value], Test).
test_(Type, Value, error:is_of_type(Type, Value)).

check_(any, _, true) :- !.
check_(record(Name), Value, ( Test -> true ; error:type_error(record(Name), Value) )) :-
    !,
    test_(record(Name), Value, Test).
check_(Type, Value, error:must_be(Type, Value)).
