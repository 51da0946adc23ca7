% The parts of floats, and the sizes of terms.
:- include(show).

case(( member(F, [0.0, -0.0, 1.0, 5.0e-324, 1.5NaN, -1.0Inf]), float_class(F, _) )).
case(float_class(1, _)).
case(( member(F, [0.0, 1.0, 1, -10.0, 0.3, 5.0e-324, 1.7e308, 1.0Inf]), float_parts(F, _, _, _) )).
case(float_parts(_, 0.5, 2, 3)).
case(( member(N, [0.0, 1, -1.0, 1r3, 1.0Inf, 1.5NaN]), bounded_number(_, _, N) )).
case(( member(N, [0, 1, 1.5, 5]), bounded_number(0, 5, N) )).
case(( member(T, [a, 1, _, f(a), [1, 2], 1.0, "abc", "abcdefg", "abcdefgh", g(f(a), h(b))]), term_size(T, _) )).
case(( X = f(_), term_size(g(X, X), _) )).
case(\+ \+ ( X = f(X), term_size(X, Size), print(Size) )).
