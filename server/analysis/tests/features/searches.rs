//! Guessing the predicates of a search or a game.

use resolvent_core::Focus;

use crate::fixture::Fixture;

/// The patterns of the first guess, if it is likely.
fn likeliest(program: &str, query: &str) -> Option<String> {
    let guesses = Fixture::new(program).analysis.picture_guesses(query);
    let (main, other) = match guesses.into_iter().next().filter(|it| it.is_likely)?.focus {
        Focus::States { moves, estimate } => (moves, estimate),
        Focus::Game { positions, moves } => (positions, moves),
        Focus::Calls(names) => (names, None),
    };
    Some(other.map_or(main.clone(), |other| format!("{main} & {other}")))
}

#[track_caller]
fn check(program: &str, query: &str, expected: &str) {
    assert_eq!(likeliest(program, query).as_deref(), Some(expected));
}

#[test]
fn a_search_that_backtracks() {
    check(
        "go(X, X, _, [X]).
         go(X, Y, Seen, [X|P]) :- door(X, Z), \\+ member(Z, Seen), go(Z, Y, [Z|Seen], P).
         door(a, b).",
        "go(a, b, [a], P)",
        "door(From, To)",
    );
    check(
        "plan(S, []) :- goal(S).
         plan(S, [A|As]) :- pour(A, S, S1), plan(S1, As).
         pour(fill, j(_, B), j(4, B)). goal(j(2, _)).",
        "length(P, _), plan(j(0, 0), P)",
        "pour(_, From, To)",
    );
    check(
        "path(N, N, [N]).
         path(First, Last, [Last|P]) :- path(First, Before, P), s(Before, Last), \\+ member(Last, P).
         s(a, b).",
        "path(a, b, P)",
        "s(From, To)",
    );
}

#[test]
fn a_search_with_an_agenda() {
    check(
        "search([_-G-[lake|B]|_], [lake|B], G).
         search([_-G-[Here|B]|Rest], P, C) :-
             findall(F-G1-[To, Here|B], (way(Here, To, K), G1 is G + K, rate(To, H), F is G1 + H), New),
             append(Rest, New, All), msort(All, Agenda), search(Agenda, P, C).
         way(home, lake, 2). rate(lake, 0).",
        "search([0-0-[home]], P, C)",
        "way(From, To, Cost) & rate(State, H)",
    );
    check(
        "bfs([[N|P]|_], [N|P]) :- goal(N).
         bfs([P|Ps], S) :- findall(Q, extend(P, Q), Qs), append(Ps, Qs, All), bfs(All, S).
         extend([N|P], [M, N|P]) :- arc(N, M), \\+ member(M, P).
         arc(a, b). goal(b).",
        "bfs([[a]], S)",
        "arc(From, To)",
    );
    check(
        "bfs([N|_], N) :- goal(N).
         bfs([N|Ns], G) :- neighbours(N, New), append(Ns, New, All), bfs(All, G).
         neighbours(a, [b, c]). goal(c).",
        "bfs([a], G)",
        "neighbours(From, each(To))",
    );
    check(
        "ucs([N-_|Ns]) :- successors(N, Pairs), append(Ns, Pairs, All), ucs(All).
         successors(N, Pairs) :- findall(M-W, flight(N, M, W), Pairs).
         flight(a, b, 1).",
        "ucs([a-0])",
        "flight(From, To, Cost)",
    );
}

#[test]
fn a_game() {
    check(
        "ab(Pos, Alpha, Beta, Good, Val) :- moves(Pos, List), !, best(List, Alpha, Beta, Good, Val).
         ab(Pos, _, _, _, Val) :- static(Pos, Val).
         best([P|Ps], A, B, Good, V) :- ab(P, A, B, _, V0), enough(Ps, A, B, P, V0, Good, V).
         enough([], _, _, P, V, P, V).
         enough(Ps, A, B, _, _, P, V) :- best(Ps, A, B, P, V).
         moves(a, [b]). static(b, 1).",
        "ab(a, -9, 9, P, V)",
        "ab(State, Alpha, Beta, _, Value) & moves(State, each(Next))",
    );
    check(
        "max_value(S, V) :- findall(W, (move(S, T), min_value(T, W)), Ws), max_list(Ws, V).
         min_value(S, V) :- findall(W, (move(S, T), max_value(T, W)), Ws), min_list(Ws, V).
         move(a, b).",
        "max_value(a, V)",
        "max_value(State, Value), min_value(State, Value) & move(State, Next)",
    );
    check(
        "f(B, P, Lo, Up, R) :- findall(I-B1, put(B, P, I, B1), Ms), g(Ms, P, Lo, Up, R).
         g([I-B|_], P, Lo, Up, V-I) :- opp(P, Q), L is -Up, U is -Lo, f(B, Q, L, U, W-_), V is -W.
         put(_, _, _, _). opp(x, o).",
        "f([], x, -1, 1, R)",
        "f(State, _, Alpha, Beta, Value) & put(State, _, Move, Next)",
    );
}

#[test]
fn moves_that_are_applied_later_are_not_taken_for_positions() {
    check(
        "minimax(B, Score, Move) :- findall(M, legal(B, M), Ms), best(Ms, B, Score, Move).
         best([M|_], B, S, M) :- play(B, M, B1), minimax(B1, S, _).
         legal(_, 1). play(_, _, _).",
        "minimax(b, S, M)",
        "minimax(State, Value, _)",
    );
}

#[test]
fn an_ordinary_recursion_is_no_search() {
    let program = ":- use_module(library(search)).
        ancestor(X, Y) :- parent(X, Y).
        ancestor(X, Y) :- parent(X, Z), ancestor(Z, Y).
        reaches(X, Y) :- edge(X, Z), reaches(Z, Y).
        children(X, Cs) :- findall(C, parent(X, C), Cs).
        perm(L, [X|T]) :- pick(X, L, R), perm(R, T).
        pick(X, [X|T], T).
        pick(X, [H|T], [H|R]) :- pick(X, T, R).
        doubles([X|Xs], [Y|Ys]) :- double(X, Y), doubles(Xs, Ys).
        double(X, Y) :- Y is 2 * X.
        total([X|Xs], A, T) :- add(A, X, A1), total(Xs, A1, T).
        add(A, X, B) :- X < 0, B is -X + A.
        unique([X|Xs], Seen, [Y|Ys]) :- double(X, Y), \\+ member(Y, Seen), unique(Xs, [Y|Seen], Ys).
        d(-U, X, -D) :- double(U, V), d(V, X, D).
        parent(a, b). edge(a, b).";
    for query in [
        "ancestor(a, Y)",
        "reaches(a, Y)",
        "children(a, Cs)",
        "perm([1], P)",
        "doubles([1], P)",
        "total([1], 0, T)",
        "bfs(edge, a, =(b), P)",
        "unique([1], [], L)",
        "d(-x, x, D)",
        "unreadable(",
    ] {
        assert_eq!(likeliest(program, query), None, "{query}");
    }
    let guesses = Fixture::new(program)
        .analysis
        .picture_guesses("perm([1], P)");
    let calls = guesses
        .iter()
        .filter(|it| matches!(it.focus, Focus::Calls(_)));
    assert_eq!(
        calls.map(|it| &*it.subject).collect::<Vec<_>>(),
        ["perm/2", "pick/3"]
    );
}

#[test]
fn a_predicate_that_its_module_hides_is_qualified() {
    check(
        ":- use_module(maze).
%- /maze.pl
:- module(maze, [walk/2]).
walk(S, Seen) :- 'next room'(S, T), \\+ memberchk(T, Seen), walk(T, [T|Seen]).
'next room'(a, b).",
        "walk(a, [])",
        "maze:'next room'(From, To)",
    );
}
