% resolvent: ignore singleton
a(X).
b(X). % resolvent: ignore singleton
c(X). % expect: singleton

%! d(+N)
% resolvent: ignore undefined, self-assignment - for the lesson
d(N) :- N is N + 1, gone,
    format("~w"). % expect: format-arguments

e :-
    % resolvent: ignore undefined
    gone.

% resolvent: ignore syntax
f(1 2).

% resolvent: ignore singelton % expect: configuration did you mean `singleton`?
g.

:- style_check(-singleton).
h(X).
:- style_check(+singleton).
i(X). % expect: singleton
