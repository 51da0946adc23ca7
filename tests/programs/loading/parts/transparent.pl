:- module(transparent, [after_waking/2, collect/1, either/2, note/1, opaque/1, own/1, qualified/1, stored/1, where/1]).

:- module_transparent after_waking/2, collect/1, either/2, note/1, own/1, qualified/1, relay/1, stored/1, where/1.
:- dynamic stored/1.

value(transparent).

where(M) :- context_module(M).
relay(M) :- where(M).
opaque(M) :- where(M).
own(X) :- value(X).
collect(Xs) :- findall(X, value(X), Xs).
note(X) :- assertz(noted(X)).
either(1, M) :- opaque(M).
either(2, M) :- ( \+ fail -> relay(M) ; true ).
qualified(M) :- strip_module(goal, M, _).
stored(X) :- Goal = value(X), Goal.
after_waking(go, M) :- context_module(M).
