sign(N) :- ( N < 0 -> S = minus ; S = plus ), write(N). % expect: singleton only once in this branch
show(N) :- ( N < 0 -> M is -N, write(M) ; M is N ). % expect: singleton
pick(L) :- ( L = [X] ; L = [_, X] ; L = [] ). % expect: singleton
item(N) --> ( [N], { M = 1 } ; { M = 2, write(M) } ). % expect: singleton

% These are used on every way through the body.
after(N) :- ( N < 0 -> S = minus ; S = plus ), write(S).
before(N) :- M is N + 1, ( M < 0 ; M > 9 ).
both(N) :- ( N < 0 -> M is -N, write(M) ; M is N, write(M) ).
marked(L) :- ( L = [_X] ; L = [_, _X] ).
:- style_check(-singleton).
allowed(N) :- ( N < 0 -> S = minus ; S = plus ).
