pair(a, b).
swapped(X.Y) :- pair(Y, X). % expect: dict-access
ages(People, Ages) :- findall(P.age, member(P, People), Ages). % expect: dict-access
same(a, a).
same(X, Y) :- X = Y.same(b, b). % expect: dict-access
older(Person) :- Person = Person.put(age, 1), writeln(Person). % expect: self-assignment
