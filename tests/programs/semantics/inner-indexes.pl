% A call that is bound only inside an argument finds the same clauses as a search of them all.
:- dynamic holds/2.

shape(N, at(Who, Where)) :- Who is N mod 23, Where is N mod 7.
shape(N, at(_, N)) :- N mod 40 =:= 0.
shape(N, [Head|_]) :- Head is N mod 11.
shape(N, at(Text, f(N))) :- N mod 3 =:= 0, Digit is N mod 10, number_string(Digit, Text).
shape(N, at(N)) :- N mod 5 =:= 0.
shape(N, N) :- N mod 9 =:= 0.
shape(77, _).

pattern(at(5, _)).
pattern(at(_, 3)).
pattern(at(_, f(_))).
pattern(at("6", _)).
pattern(at(missing, _)).
pattern([4|_]).

compare_all :-
    findall(Term-N, holds(Term, N), All),
    forall(pattern(Pattern),
           (   findall(N, holds(Pattern, N), Found),
               findall(N, member(Pattern-N, All), Found)
           ->  length(Found, Count), write(Count), write(' ')
           ;   write('different ')
           )),
    writeln(end).

main :-
    forall(( between(1, 300, N), shape(N, Term) ), assertz(holds(Term, N))),
    compare_all,
    retractall(holds(at(_, 3), _)),
    forall(( between(301, 400, N), shape(N, Term) ), asserta(holds(Term, N))),
    compare_all.
