% A variable's name before a bracket is an atom under the flag allow_variable_name_as_functor.
:- include('../builtins/show').

:- set_prolog_flag(allow_variable_name_as_functor, true).
case(_ = Parent(_mother(X), X)).
:- set_prolog_flag(allow_variable_name_as_functor, false).
case(catch(term_to_atom(_, 'Parent(ada)'), error(syntax_error(_), _), fail)).
