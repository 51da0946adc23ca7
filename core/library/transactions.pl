% Changes to dynamic predicates that hold either all together or not at all.
:- module(transactions,
          [ current_transaction/1, snapshot/1, transaction/1, transaction/2, transaction/3,
            transaction_updates/1
          ]).

:- meta_predicate current_transaction(:), snapshot(0), transaction(0), transaction(0, +), transaction(0, 0, +).

%! transaction(:Goal)
%! transaction(:Goal, +Options)
%  Runs Goal once. If it fails or throws, its changes to the program's dynamic predicates are undone.
%  The option bulk(Boolean) makes no difference.
transaction(Goal) :- within_(Goal, true).
transaction(Goal, Options) :-
    '$check_options'(Options, transaction_option, [bulk(bool)], _),
    within_(Goal, true).

%! transaction(:Goal, :Constraint, +Mutex)
%  Like transaction/1, and Constraint must hold after Goal. There is no other thread for Mutex to keep out.
transaction(Goal, Constraint, _) :- within_(( once(Goal), Constraint ), true).

%! snapshot(:Goal)
%  Runs Goal once, and then undoes its changes to the program's dynamic predicates.
snapshot(Goal) :- within_(Goal, false).

within_(Goal, Commits) :-
    open_goals_(Outer),
    b_setval('$transactions', [Goal|Outer]),
    guarded_(Goal, Commits),
    b_setval('$transactions', Outer).

guarded_(Goal, Commits) :-
    Ending = commits(false),
    '$begin_transaction',
    '$cleanup_point'('$end_transaction'(Ending)),
    ( Goal -> true ),
    nb_setarg(1, Ending, Commits),
    '$leave_transaction'(Ending).

open_goals_(Goals) :- ( nb_current('$transactions', Own) -> Goals = Own ; Goals = [] ).

%! current_transaction(:Goal)
%  Goal is running as a transaction or snapshot. The innermost comes first.
current_transaction(Qualified) :-
    strip_module(Qualified, Context, Goal),
    open_goals_(Goals),
    member(Open, Goals),
    strip_module(Open, Module, Plain),
    ( Module == Context -> Goal = Plain ; Goal = Module:Plain ).

%! transaction_updates(-Updates)
%  Updates has an erased(Reference), asserta(Reference) or assertz(Reference) for each clause that the innermost
%  transaction has changed. Fails outside a transaction.
transaction_updates(Updates) :- '$transaction_updates'(Updates).
