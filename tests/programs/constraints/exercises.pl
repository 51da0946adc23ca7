% Small programs of the kinds that courses set, most of them run in more than one direction.
:- use_module(library(clpfd)).

factorial(0, 1).
factorial(N, F) :- N #> 0, M #= N - 1, F #= N * G, factorial(M, G).

factorial_by_order(N, F) :- zcompare(Order, N, 0), factorial_(Order, N, F).

factorial_(=, _, 1).
factorial_(>, N, F) :- F #= G * N, M #= N - 1, factorial_by_order(M, G).

fibonacci(0, 0).
fibonacci(1, 1).
fibonacci(N, F) :-
    N #> 1, A #= N - 1, B #= N - 2, F #= FA + FB, FA #>= FB, FA #> 0, FB #>= 0,
    fibonacci(A, FA), fibonacci(B, FB).

size([], 0).
size([_|Xs], N) :- N #> 0, N #= M + 1, size(Xs, M).

collatz(1, 0).
collatz(N, Steps) :-
    N #> 1, Steps #> 0, Steps #= Fewer + 1,
    ( N #= 2 * Next ; N mod 2 #= 1, Next #= 3 * N + 1 ),
    collatz(Next, Fewer).

digits(Base, Digits, N) :- Top #= Base - 1, Digits ins 0..Top, foldl(shift(Base), Digits, 0, N).

shift(Base, Digit, N0, N) :- N #= N0 * Base + Digit.

to_base(_, 0, []).
to_base(Base, N, [Digit|Digits]) :-
    N #> 0, Digit #= N mod Base, Rest #= N // Base, to_base(Base, Rest, Digits).

grains(Square, Grains) :- Square in 1..64, Grains #= 2 ^ (Square - 1).

leap(Year) :- Year mod 4 #= 0 #/\ (Year mod 100 #\= 0 #\/ Year mod 400 #= 0).

triangle(A, B, C, Kind) :-
    [A, B, C] ins 1..sup, A + B #>= C, B + C #>= A, A + C #>= B,
    (A #= B) #<==> P, (B #= C) #<==> Q, (A #= C) #<==> R, Equal #= P + Q + R,
    member(Equal-Kind, [0-scalene, 1-isosceles, 3-equilateral]).

attack(A-B, C-D) :- [A, B, C, D] ins 0..7, A #= C #\/ B #= D #\/ abs(A - C) #= abs(B - D).

triplet(Sum, [A, B, C]) :-
    A #> 0, A #< B, B #< C, A + B + C #= Sum, A * A + B * B #= C * C, label([A, B, C]).

composite(N) :- [A, B] ins 2..N, A #=< B, A * B #= N, label([A]).

factors(1, []).
factors(N, [P|Ps]) :- N #> 1, P in 2..N, N mod P #= 0, once(indomain(P)), M #= N // P, factors(M, Ps).

aliquot(N, Sum) :- findall(D, ( D #> 0, D #< N, N mod D #= 0, indomain(D) ), Ds), sum(Ds, #=, Sum).

multiples(Limit, Sum) :-
    findall(N, ( N #> 0, N #< Limit, N mod 3 #= 0 #\/ N mod 5 #= 0, indomain(N) ), Ns), sum(Ns, #=, Sum).

change(Coins, Amount, Counts) :-
    same_length(Coins, Counts), Counts ins 0..Amount,
    scalar_product(Coins, Counts, #=, Amount), sum(Counts, #=, Total),
    once(labeling([min(Total)], Counts)).

knapsack(Weights, Values, Capacity, Best) :-
    same_length(Weights, Taken), Taken ins 0..1,
    scalar_product(Weights, Taken, #=<, Capacity), scalar_product(Values, Taken, #=, Best),
    once(labeling([max(Best)], Taken)).

cage(Size, Sum, Excluded, Digits) :-
    length(Digits, Size), Digits ins 1..9, chain(Digits, #<), sum(Digits, #=, Sum),
    maplist(outside(Excluded), Digits), label(Digits).

outside(Excluded, Digit) :- maplist(#\=(Digit), Excluded).

alphametic(Words, Total) :-
    term_variables([Total|Words], Letters), all_distinct(Letters),
    maplist(word, [Total|Words], [Sum|Numbers]), sum(Numbers, #=, Sum), labeling([ff], Letters).

word([First|Rest], N) :- First #\= 0, digits(10, [First|Rest], N).

zebra(Zebra, Water) :-
    Groups = [[English, Spaniard, Ukrainian, Norwegian, Japanese], [Red, Green, Ivory, Yellow, Blue],
              [Dog, Snails, Fox, Horse, Zebra], [Coffee, Tea, Milk, Juice, Water],
              [Dances, Paints, Reads, Football, Chess]],
    append(Groups, All), All ins 1..5, maplist(all_different, Groups),
    English #= Red, Spaniard #= Dog, Coffee #= Green, Ukrainian #= Tea, Green #= Ivory + 1,
    Dances #= Snails, Paints #= Yellow, Milk #= 3, Norwegian #= 1, abs(Reads - Fox) #= 1,
    abs(Paints - Horse) #= 1, Football #= Juice, Japanese #= Chess, abs(Norwegian - Blue) #= 1,
    label(All).

magic([[A, B, C], [D, E, F], [G, H, I]]) :-
    Cells = [A, B, C, D, E, F, G, H, I], Cells ins 1..9, all_distinct(Cells),
    maplist([Line]>>sum(Line, #=, 15),
            [[A, B, C], [D, E, F], [G, H, I], [A, D, G], [B, E, H], [C, F, I], [A, E, I], [C, E, G]]),
    label(Cells).

palindrome_product(Product) :-
    [X, Y] ins 10..99, X #=< Y, Product #= X * Y, digits(10, [A, B, B, A], Product),
    once(labeling([max(Product)], [X, Y])).

armstrong(N) :- digits(10, [A, B, C], N), A #> 0, N #= A^3 + B^3 + C^3, label([A, B, C]).

clock(Minutes, Hour:Minute) :- Hour #= Minutes div 60 mod 24, Minute #= Minutes mod 60.

pascal([1]).
pascal(Row) :- pascal(Above), append(Above, [0], Right), maplist([X, Y, Z]>>(Z #= X + Y), [0|Above], Right, Row).

gcd(A, 0, A).
gcd(A, B, G) :- B #> 0, R #= A mod B, gcd(B, R, G).

case(factorial, F, factorial(25, F)).
case(factorial_backwards, N, factorial(N, 15511210043330985984000000)).
case(factorial_of_one, N, factorial(N, 1)).
case(no_factorial, N, factorial(N, 100)).
case(factorials, N-F, limit(6, factorial(N, F))).
case(factorial_by_order, N, factorial_by_order(N, 720)).
case(factorials_by_order, N-F, limit(4, factorial_by_order(N, F))).
case(fibonacci, F, fibonacci(12, F)).
case(fibonacci_backwards, N, once(fibonacci(N, 21))).
case(size, N, size([a, b, c], N)).
case(size_backwards, Xs, size(Xs, 2)).
case(collatz, Steps, collatz(27, Steps)).
case(collatz_backwards, N, collatz(N, 7)).
case(digits, N, digits(2, [1, 0, 1, 0, 1, 0], N)).
case(digits_backwards, Ds, ( length(Ds, 4), digits(16, Ds, 48879) )).
case(which_base, Base, ( Base #> 1, foldl(shift(Base), [1, 2, 0], 0, 63) )).
case(to_base, Ds, to_base(7, 1000, Ds)).
case(grains, G, grains(64, G)).
case(grains_backwards, S, grains(S, 9223372036854775808)).
case(square_root, R, ( R #>= 0, R * R #= 65025 )).
case(big_square_root, R, ( R #> 0, R ^ 2 #= 10 ^ 60 )).
case(no_square_root, R, R * R #= 65026).
case(leap, Y, ( member(Y, [1900, 1996, 1997, 2000]), leap(Y) )).
case(leap_years, Y, ( Y in 1895..1910, leap(Y), indomain(Y) )).
case(triangle, K, ( member([A, B, C], [[2, 2, 2], [3, 4, 4], [3, 4, 5], [1, 1, 3]]), triangle(A, B, C, K) )).
case(attack, D, ( attack(2-2, 5-D), indomain(D) )).
case(triplets, T, triplet(120, T)).
case(primes, N, ( between(2, 40, N), \+ composite(N) )).
case(factors, Ps, factors(901255, Ps)).
case(aliquot, S, aliquot(496, S)).
case(multiples, S, multiples(100, S)).
case(inverse, X, ( X in 0..25, 7 * X mod 26 #= 1 )).
case(change, Cs, change([1, 4, 15, 20, 50], 23, Cs)).
case(no_change, Cs, change([5, 10], 94, Cs)).
case(knapsack, B, knapsack([5, 4, 6, 4], [10, 40, 30, 50], 10, B)).
case(cage, Ds, cage(3, 15, [1, 4], Ds)).
case(alphametic, [T, O, G, U], alphametic([[T, O], [G, O]], [O, U, T])).
case(zebra, Z-W, zebra(Z, W)).
case(magic, M, limit(2, magic(M))).
case(palindrome_product, P, palindrome_product(P)).
case(armstrong, N, armstrong(N)).
case(clock, T, clock(-1501, T)).
case(pascal, Row, limit(5, pascal(Row))).
case(gcd, G, gcd(1071, 462, G)).
case(bits, B, ( member(B, [1, 2, 4, 8, 16]), 21 /\ B #\= 0 )).

main :-
    forall(case(Name, X, Goal),
           ( findall(X, Goal, All),
             numbervars(All, 0, _),
             format("~w: ~q~n", [Name, All]) )).
