% Only the chosen branches of :- if are loaded, and the others need not even parse.
:- if(current_prolog_flag(bounded, true)).
chosen(bounded).
:- if(true).
chosen(nested_in_skipped).
:- else.
chosen(else_in_skipped).
:- endif.
this is not ] Prolog.
:- elif(member(2, [1, 2])).
chosen(elif).
:- elif(true).
chosen(second_elif).
:- else.
chosen(else).
:- endif.

:- if(fail).
:- else.
chosen(last_else).
:- endif.

main :- forall(chosen(Branch), writeln(Branch)).
