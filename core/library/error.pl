% Checking the types of arguments, and raising the standard error terms.
:- module(error,
          [ current_type/3, domain_error/2, existence_error/2, existence_error/3,
            instantiation_error/1, is_of_type/2, must_be/2, permission_error/3,
            representation_error/1, resource_error/1, syntax_error/1,
            type_error/2, uninstantiation_error/1
          ]).

% A program adds a type of its own with a clause for error:has_type(Type, Term).
:- dynamic(has_type/2).
:- multifile(has_type/2).

has_type(Type, Term) :- nonvar(Type), holds_(Type, Term).

%! type_error(+Type, +Culprit)
%  Raises the error that Culprit is not of Type.
type_error(Type, Culprit) :- throw(error(type_error(Type, Culprit), _)).

%! domain_error(+Domain, +Culprit)
%  Raises the error that Culprit has the right type but lies outside Domain.
domain_error(Domain, Culprit) :- throw(error(domain_error(Domain, Culprit), _)).

%! existence_error(+Kind, +Culprit)
%  Raises the error that there is no such thing of this Kind as Culprit.
existence_error(Kind, Culprit) :- throw(error(existence_error(Kind, Culprit), _)).

%! existence_error(+Kind, +Culprit, +Place)
%  Raises the error that Place holds no such thing of this Kind as Culprit.
existence_error(Kind, Culprit, Place) :-
    throw(error(existence_error(Kind, Culprit, Place), _)).

%! permission_error(+Action, +Kind, +Culprit)
%  Raises the error that Action is not allowed on Culprit, a thing of this Kind.
permission_error(Action, Kind, Culprit) :-
    throw(error(permission_error(Action, Kind, Culprit), _)).

%! instantiation_error(+Culprit)
%  Raises the error that an argument is not bound far enough. The error term
%  has no place for Culprit.
instantiation_error(_) :- throw(error(instantiation_error, _)).

%! uninstantiation_error(+Culprit)
%  Raises the error that Culprit should have been an unbound variable.
uninstantiation_error(Culprit) :- throw(error(uninstantiation_error(Culprit), _)).

%! representation_error(+Limit)
%  Raises the error that a value goes beyond Limit, a limit of the system.
representation_error(Limit) :- throw(error(representation_error(Limit), _)).

%! resource_error(+Resource)
%  Raises the error that Resource has run out.
resource_error(Resource) :- throw(error(resource_error(Resource), _)).

%! syntax_error(+Reason)
%  Raises the error that some text could not be read, for this Reason.
syntax_error(Reason) :- throw(error(syntax_error(Reason), _)).

%! must_be(+Type, @Term)
%  Succeeds if Term is of Type, and raises an error if it is not, or is not
%  bound far enough to tell. Types include atom, integer, nonneg,
%  positive_integer, number, boolean, callable, list, list(Type), oneof(List)
%  and between(Low,High); current_type/3 gives them all.
must_be(Type, Term) :-
    (   is_of_type(Type, Term)
    ->  true
    ;   \+ current_type(Type, _, _)
    ->  existence_error(type, Type)
    ;   reject_(Type, Term)
    ).

reject_(var, Term) :- !, uninstantiation_error(Term).
reject_(_, Term) :- var(Term), !, instantiation_error(Term).
reject_(cyclic, Term) :- !, domain_error(cyclic_term, Term).
reject_(acyclic, Term) :- !, domain_error(acyclic_term, Term).
reject_(list, Term) :- !, reject_list_(list, Term).
reject_(proper_list, Term) :- !, reject_list_(proper_list, Term).
reject_(list_or_partial_list, Term) :- !, type_error(list, Term).
reject_(chars, Term) :- !, reject_(list(char), Term).
reject_(codes, Term) :- !, reject_(list(code), Term).
reject_(list(Type), Term) :-
    !,
    (   is_list(Term)
    ->  reject_element_(Term, Type)
    ;   reject_list_(list(Type), Term)
    ).
reject_(Type, Term) :- needs_ground_(Type), \+ ground(Term), !, instantiation_error(Term).
reject_(Type, Term) :- type_error(Type, Term).

needs_ground_(ground).
needs_ground_(oneof(_)).
needs_ground_(rational).
needs_ground_(text).

reject_list_(Type, Term) :-
    '$skip_list'(_, Term, Tail),
    (   var(Tail)
    ->  instantiation_error(Term)
    ;   type_error(Type, Term)
    ).

reject_element_([X|Xs], Type) :-
    must_be(Type, X),
    reject_element_(Xs, Type).

%! is_of_type(+Type, @Term)
%  Term is of Type, as for must_be/2. Fails where that raises an error about Term.
is_of_type(Type, Term) :-
    (   var(Type)
    ->  instantiation_error(Type)
    ;   holds_(Type, Term)
    ->  true
    ;   has_type(Type, Term)
    ->  true
    ).

holds_(acyclic, X) :- acyclic_term(X).
holds_(any, _).
holds_(atom, X) :- atom(X).
holds_(atomic, X) :- atomic(X).
holds_(between(Low, High), X) :-
    (   integer(Low), ( integer(High) ; is_infinite_(High) )
    ->  integer(X)
    ;   number(X)
    ),
    X >= Low,
    (   is_infinite_(High)
    ->  true
    ;   X =< High
    ).
holds_(boolean, X) :- ( X == true ; X == false ).
holds_(callable, X) :- callable(X).
holds_(char, X) :- atom(X), atom_length(X, 1).
holds_(chars, X) :- holds_(list(char), X).
holds_(code, X) :- integer(X), X >= 0, X =< 0x10ffff.
holds_(codes, X) :- holds_(list(code), X).
holds_(compound, X) :- compound(X).
holds_(compound(Shape), X) :-
    compound(X),
    compound_name_arguments(Shape, Name, Types),
    compound_name_arguments(X, Name, Arguments),
    each_of_type_(Types, Arguments).
holds_(constant, X) :- atomic(X).
holds_(cyclic, X) :- cyclic_term(X).
holds_(dict, X) :- is_dict(X).
holds_(encoding, X) :-
    atom(X),
    memberchk(X, [octet, ascii, iso_latin_1, text, utf8, unicode_be, unicode_le, wchar_t]).
holds_(float, X) :- float(X).
holds_(ground, X) :- ground(X).
holds_(integer, X) :- integer(X).
holds_(list, X) :- is_list(X).
holds_(list(Type), X) :- is_list(X), all_of_type_(X, Type).
holds_(list_or_partial_list, X) :- '$skip_list'(_, X, Tail), ( var(Tail) ; Tail == [] ).
holds_(list_or_partial_list(Type), X) :- holds_(list_or_partial_list, X), all_of_type_(X, Type).
holds_(negative_integer, X) :- integer(X), X < 0.
holds_(nonneg, X) :- integer(X), X >= 0.
holds_(nonvar, X) :- nonvar(X).
holds_(number, X) :- number(X).
holds_(oneof(Choices), X) :- ground(X), \+ \+ memberchk(X, Choices).
holds_(pair, X) :- nonvar(X), X = _-_.
holds_(positive_integer, X) :- integer(X), X > 0.
holds_(proper_list, X) :- is_list(X).
holds_(rational, X) :- number(X), \+ float(X).
holds_(stream, X) :- is_stream(X).
holds_(string, X) :- string(X).
holds_(symbol, X) :- atom(X).
holds_(text, X) :- ( atom(X) ; string(X) ; holds_(chars, X) ; holds_(codes, X) ).
holds_(type, X) :- ground(X), current_type(X, _, _).
holds_(var, X) :- var(X).
holds_((Type1, Type2), X) :- is_of_type(Type1, X), is_of_type(Type2, X).
holds_((Type1 ; Type2), X) :- ( is_of_type(Type1, X) ; is_of_type(Type2, X) ).
holds_(\Type, X) :- \+ is_of_type(Type, X).

is_infinite_(High) :- ( High == inf -> true ; High == infinite ).

all_of_type_(List, Type) :-
    (   nonvar(List), List = [X|Xs]
    ->  is_of_type(Type, X),
        all_of_type_(Xs, Type)
    ;   true
    ).

each_of_type_([], []).
each_of_type_([Type|Types], [X|Xs]) :-
    (   var(Type)
    ->  true
    ;   is_of_type(Type, X)
    ),
    each_of_type_(Types, Xs).

%! current_type(?Type, @Term, -Test)
%  Type is known to must_be/2, and the goal Test checks that Term is of it.
current_type(Type, Term, error:is_of_type(Type, Term)) :-
    member(Type,
           [ acyclic, any, atom, atomic, between(_, _), boolean, callable, char,
             chars, code, codes, compound, compound(_), constant, cyclic,
             dict, encoding, float, ground, integer, list, list(_),
             list_or_partial_list, list_or_partial_list(_), negative_integer,
             nonneg, nonvar, number, oneof(_), pair, positive_integer,
             proper_list, rational, stream, string, symbol, text, type, var,
             (_, _), (_ ; _), \_
           ]).
current_type(Type, Term, error:has_type(Type, Term)) :-
    clause(has_type(Own, _), _),
    nonvar(Own),
    Type = Own.
