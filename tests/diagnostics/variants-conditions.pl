:- if(current_prolog_flag(dialect, swi)).
a(1 2). % expect: syntax
:- if(some_test).
b(1 2).
:- else.
c(1 2).
:- endif.
:- else.
d(1 2).
:- endif.

:- if(\+ exists_source(library(lists))).
e(1 2).
:- elif((current_prolog_flag(version, V), V >= 70000)).
f :- gone. % expect: undefined
:- else.
g(1 2).
:- endif.

:- endif. % expect: syntax no `:- if`
:- if(true). % expect: syntax no `:- endif`
