//! What an explanation claims, and the lines that its experiments lead to.

use super::ask;
use crate::support::{Folder, assert_contains};

const SMALL: &[&str] = &["--nodes", "2000", "--memory", "20M"];

fn explain(program: &str, query: &str) -> String {
    ask("explain", program, query, SMALL).stdout
}

/// The rows under the heading that begins with `title`, without the lines of the tree.
fn section<'t>(text: &'t str, title: &str) -> Vec<&'t str> {
    let rows = text.lines().skip_while(|row| !row.starts_with(title));
    let rows = rows
        .skip(1)
        .map_while(|row| row.strip_prefix("├ ").or(row.strip_prefix("└ ")));
    rows.collect()
}

#[track_caller]
fn check_first_hint(program: &str, query: &str, expected: &str) -> String {
    let text = explain(program, query);
    assert_eq!(
        section(&text, "Worth a look").first(),
        Some(&expected),
        "{text}"
    );
    text
}

#[test]
fn a_wrong_constant_is_found_with_the_value_that_is_needed() {
    let text = check_first_hint(
        "count([], 7, 0).\ncount([_|T], I, N) :- J is I+1, count(T, J, M), N is M+1.\n",
        "count([a,b,c], 0, N)",
        "With `count([], 3, 0)` in place of `count([], 7, 0)`, the query gives N = 3.   p.pl:1",
    );
    assert!(!text.contains("swapped"), "{text}");
    assert_eq!(
        section(&text, "It still fails"),
        [
            "count(_, 7, _).   p.pl:1",
            "count([_|T], I, _) :- J is I+1, count(T, J, M), ….   p.pl:2"
        ]
    );
}

#[test]
fn an_edit_that_computes_the_result_comes_before_one_that_accepts_anything() {
    check_first_hint(
        "len([], 1).\nlen([_|T], N) :-\n    len(T, M),\n    N is M + 1.\n",
        "len([a,b,c], 3)",
        "With `len([], 0)` in place of `len([], 1)`, the query succeeds.   p.pl:1",
    );
    check_first_hint(
        "join([], [], []).\njoin([H|T], L, [H|R]) :- join(T, L, R).\n",
        "join([a], [b], R)",
        "With `join([], X, X)` in place of `join([], [], [])`, the query gives R = [a,b].   p.pl:1",
    );
}

#[test]
fn grammar_rules_comments_and_line_ends_do_not_matter() {
    let program =
        "% é\ns(N) -->\n    [a], % one, (two\n    s(M),\n    { N is (M + 2) * 1 }.\ns(0) --> [].\n";
    for text in [
        program.to_owned(),
        format!("\u{feff}{}", program.replace('\n', "\r\n")),
    ] {
        check_first_hint(
            &text,
            "phrase(s(N), [a,a,a]), N == 3",
            "With `N is (M + 1) * 1` in place of `N is (M + 2) * 1`, the query gives N = 3.   p.pl:5",
        );
    }
}

#[test]
fn a_wrong_answer_is_refused_at_a_clause_that_its_proof_lacks() {
    check_first_hint(
        "larger(X, Y, X) :- X >= Y, !.\nlarger(_, Y, Y).\n",
        "larger(5, 3, 3)",
        "With the head `larger(X, Y, Result)`, and `Result = X` after the cut, the query fails.   p.pl:1",
    );
}

#[test]
fn a_negation_names_its_unbound_variable() {
    let facts = "man(al).\nman(bo).\nmarried(al).\n";
    let text = explain(
        &format!("{facts}single(X) :- \\+ married(X), man(X).\n"),
        "single(Who)",
    );
    assert_eq!(
        section(&text, "Worth a look"),
        [
            "X is unbound when \\+married(Who) runs, so it fails if any value at all fits.   p.pl:4",
            "With `\\+ married(X)` moved after `man(X)`, the query gives Who = bo.   p.pl:4"
        ]
    );
    assert_contains(
        &explain(facts, "\\+ married(Who), man(Who)"),
        "Who is unbound",
    );
    // A variable that stands only inside the negation is meant to be unbound.
    let text = explain(
        &format!("{facts}none :- \\+ (man(X), married(X)).\n"),
        "none",
    );
    assert!(!text.contains("unbound"), "{text}");
}

#[test]
fn a_cut_is_blamed_only_if_the_query_succeeds_without_it() {
    let program = "parent(tom, ann).\nhas_child(X) :- parent(X, _).\nprove(true) :- !.\n\
        prove((A,B)) :- !, prove(A), prove(B).\nprove(G) :- clause(G, B), prove(B).\n";
    let text = explain(program, "prove(has_child(ann))");
    let hints = section(&text, "Worth a look");
    assert!(
        !hints.is_empty() && !hints.concat().contains("cut"),
        "{text}"
    );
}

#[test]
fn nothing_is_generalised_away_that_a_test_depends_on() {
    // Without `X = b`, the negation would fail for a reason of its own.
    let program = "p(Y) :- X = b, \\+ q(X), r(Y).\nq(a).\nq(b).\nr(1).\n";
    assert_eq!(
        section(&explain(program, "p(_)"), "It still fails"),
        [
            "p(Y) :- X = b, \\+ q(X), ….   p.pl:1",
            "q(a).   p.pl:2",
            "q(b).   p.pl:3"
        ]
    );
}

#[test]
fn a_call_that_repeats_its_ancestor_proves_that_the_query_never_ends() {
    let edges = "edge(a, b).\nedge(b, a).\nedge(b, c).\n";
    let program = format!("{edges}path(X, X).\npath(X, Y) :- edge(X, Z), path(Z, Y), true.\n");
    let text = explain(&program, "path(a, c)");
    assert_contains(
        &text,
        "The query never ends: path(a,c) leads to the same call again at p.pl:5.",
    );
    assert_contains(
        &text,
        "With `:- table path/2.` the query succeeds and ends.",
    );
    assert!(!text.contains("left recursion"), "{text}");
    assert_eq!(
        section(&text, "This failure slice"),
        [
            "?- path(a, c), false.",
            "path(X, Y) :- edge(X, Z), path(Z, Y), false.   p.pl:5",
            "edge(a, b).   p.pl:1",
            "edge(b, a).   p.pl:2"
        ]
    );
}

#[test]
fn a_repeated_call_proves_nothing_if_the_search_can_be_ended() {
    for (program, query) in [
        (
            "go :- flag(n, N, N + 1), ( N > 5000 -> true ; go ).\n",
            "go",
        ),
        ("go :- go, true.\n", "catch(go, _, true)"),
        ("n(0).\nn(N) :- n(M), N is M + 1.\n", "n(N), N > 700, !"),
    ] {
        let text = explain(program, query);
        assert!(text.contains("query") && !text.contains("never"), "{text}");
    }
}

#[test]
fn a_generator_is_not_called_left_recursive() {
    let text = explain("nat(0).\nnat(s(X)) :- nat(X).\n", "nat(X), X == foo");
    assert_contains(
        &text,
        "It keeps giving solutions, and X == foo has rejected the first",
    );
    assert!(!text.contains("left recursion"), "{text}");
}

#[test]
fn a_slow_query_is_only_said_to_be_slow() {
    let program = "fib(0, 0).\nfib(1, 1).\n\
        fib(N, F) :- N > 1, A is N - 1, B is N - 2, fib(A, G), fib(B, H), F is G + H.\n";
    let text = check_first_hint(
        program,
        "fib(50, F)",
        "With `:- table fib/2.` the query gives F = 12586269025 and ends.   p.pl:3",
    );
    assert_contains(
        &text,
        "The query did not end within the limit: fib/2 at p.pl:3",
    );
    assert_contains(&text, "Where the time went");
    assert_eq!(section(&text, "Worth a look").len(), 1, "{text}");
    assert!(
        !text.contains("never") && !text.contains("base case"),
        "{text}"
    );
}

#[test]
fn a_missing_guard_is_tried() {
    check_first_hint(
        "f(0, 1).\nf(N, F) :- M is N - 1, f(M, G), F is G * N.\n",
        "f(3, F)",
        "With `N > 0` as the first goal of this clause, the query ends after 1 answer.   p.pl:2",
    );
}

#[test]
fn experiments_do_not_reach_the_world() {
    let program = "
:- open('early.txt', write, _, [alias(early)]).
loud(X) :- writeln(hello), X > 1.
logged(X) :- open('log.txt', append, S), write(S, x), close(S), X > 1.
early(X) :- write(early, x), flush_output(early), X > 1.
hidden(X) :- X > 1, catch(delete_file('p.pl'), _, true), shell('echo > made.txt').
ends(X) :- X > 1, halt(7).
naps(X) :- X > 1, sleep(1000).
";
    let folder = Folder::with(&[("p.pl", program)]);
    let explain = |query| folder.run(&["explain", "p.pl", "-q", query]);
    let read = |name| std::fs::read_to_string(folder.path().join(name)).ok();
    let loud = explain("loud(1)");
    assert_contains(&loud.stdout, "the query succeeds");
    assert_eq!(loud.stderr.matches("hello").count(), 1);
    assert_contains(&explain("logged(1)").stdout, "No edits were tried");
    assert_eq!(read("log.txt").as_deref(), Some("x"));
    explain("early(1)");
    assert_eq!(read("early.txt").as_deref(), Some("x"));
    for query in ["hidden(1)", "ends(1)", "naps(1)"] {
        let outcome = explain(query);
        assert_eq!(outcome.status, Some(1));
        assert!(
            !outcome.stdout.contains("the query succeeds"),
            "{}",
            outcome.stdout
        );
    }
    assert_eq!(
        (read("p.pl").as_deref(), read("made.txt")),
        (Some(program), None)
    );
}

#[test]
fn each_experiment_starts_from_the_database_that_the_query_had() {
    check_first_hint(
        ":- dynamic n/1.\nn(0).\nup(M) :-\n    retract(n(N)),\n    M is N - 5,\n    assertz(n(M)).\n",
        "up(_), up(M), M == 10",
        "With `M is N + 5` in place of `M is N - 5`, the query gives M = 10.   p.pl:5",
    );
}

#[test]
fn an_edit_is_quoted_as_it_was_run() {
    check_first_hint(
        "p(X) :- X=0'(+1, X==41.\n",
        "p(X)",
        "With `X is 0'(+1` in place of `X=0'(+1`, the query gives X = 41.   p.pl:1",
    );
}

#[test]
fn a_gap_in_a_grammar_rule_accepts_any_text() {
    let program = "s(N) --> [a], t, { N = 1 }.\nt --> [b].\n";
    let fragment = |query| section(&explain(program, query), "It still fails").join("\n");
    assert_eq!(
        fragment("phrase(s(2), [a,b])"),
        "s(N) --> …, { N = 1 }.   p.pl:1"
    );
    assert_eq!(fragment("phrase(s(1), [c,b])"), "s(_) --> [a], ….   p.pl:1");
    assert_eq!(
        fragment("phrase(s(1), [a,c])"),
        "s(_) --> [a], t, {…}.   p.pl:1\nt --> [b].   p.pl:2"
    );
}
