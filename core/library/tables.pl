% Looking at tables under the names that XSB Prolog uses.
:- module(tables,
          [ abolish_table_call/1, abolish_table_pred/1, get_call/3, get_calls/3, get_residual/2,
            get_returns/2, get_returns_and_tvs/3, get_returns_for_call/2, tfindall/3
          ]).

:- use_module(library(tabling)).
:- use_module(library(wfs)).

:- meta_predicate abolish_table_call(:), abolish_table_pred(:), get_call(:, -, -), get_calls(:, -, -),
                  get_residual(:, -), get_returns_for_call(:, :), tfindall(?, 0, -).

%! abolish_table_call(:Goal)
%  The same as abolish_table_subgoals/1.
abolish_table_call(Goal) :- abolish_table_subgoals(Goal).

%! abolish_table_pred(:Indicator)
%  Forgets the answers of the tabled predicate with this Name/Arity or head.
abolish_table_pred(Module:Spec) :-
    must_be(callable, Spec),
    ( Spec = Name/Arity -> true ; functor(Spec, Name, Arity) ),
    functor(Head, Name, Arity),
    abolish_table_subgoals(Module:Head).

%! get_call(:Goal, -Table, -Template)
%  Table is the table of a variant of Goal, and Template is ret(...) with the variables of Goal.
get_call(Module:Goal, Table, Template) :-
    must_be(callable, Goal),
    current_table(Module:Goal, Table),
    template(Goal, Template).

%! get_calls(:Goal, -Table, -Template)
%  Like get_call/3, for each table whose goal unifies with Goal.
get_calls(Goal, '<table>'(Table), Template) :-
    '$tabling':table_for_instance(Goal, Table, Variables),
    returned(Variables, Template).

%! get_returns(+Table, ?Template)
%  Template is ret(...) with the values of an answer in Table.
get_returns(Table, Template) :- get_returns_and_tvs(Table, Template, _).

%! get_returns_and_tvs(+Table, ?Template, ?Truth)
%  Like get_returns/2. Truth is t for a true answer, and u for an undefined one.
get_returns_and_tvs(Table, Template, Truth) :-
    ( subsumes_term('<table>'(_), Table) -> arg(1, Table, Handle) ; type_error(table, Table) ),
    '$answer_list'(Handle, Answers),
    member(v(Answer, _, IsConditional), Answers),
    returned(Answer, Template),
    ( IsConditional == true -> Truth = u ; Truth = t ).

%! get_returns_for_call(:Goal, :Answer)
%  Answer is an instance of Goal in the table of a variant of Goal.
get_returns_for_call(Goal, _:Answer) :-
    copy_term(Goal, Module:Copy),
    get_call(Module:Copy, Table, Template),
    get_returns(Table, Template),
    Answer = Copy.

%! get_residual(:Goal, -Goals)
%  Goal is an answer in the table of its variant, and Goals are the undefined goals of a proof of it.
get_residual(Module:Goal, Goals) :-
    get_call(Module:Goal, '<table>'(Table), Template),
    '$answer_list'(Table, Answers),
    member(v(Answer, Number, _), Answers),
    returned(Answer, Template),
    '$answer_conditions'(Table, Number, Conditions),
    (   Conditions == []
    ->  Goals = []
    ;   list_to_set(Conditions, Distinct),
        member(Literals, Distinct),
        maplist('$wfs':goal(Module), Literals, Goals)
    ).

%! tfindall(?Template, :Goal, -List)
%  The same as findall/3.
tfindall(Template, Goal, List) :- findall(Template, Goal, List).

template(Goal, Template) :-
    term_variables(Goal, Variables),
    Template =.. [ret|Variables].

% An answer of a table with modes is a pair of its key and its values.
returned(Answer, Template) :-
    ( Answer = Key-Values -> true ; Key = Answer, Values = [] ),
    compound_name_arguments(Key, _, Own),
    append(Own, Values, All),
    Template =.. [ret|All].
