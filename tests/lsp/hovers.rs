//! The hovers on goals, on variables of queries and on variables of clauses.

use serde_json::json;

use super::{FAMILY, editing, editing_with};
use crate::support::editor::{Editor, uri_of};
use crate::support::{Folder, assert_contains};

/// Hovers at the `$` of `text`.
#[track_caller]
fn check(text: &str, expected: &str) {
    let (mut editor, _folder) = editing(&text.replace('$', ""));
    assert_contains(&editor.hover(text), expected);
}

#[test]
fn a_goal_shows_its_unifier_or_clash_with_each_head() {
    let expected = "\
`parent(tom, Child)` matches 1 of the 2 clauses of `parent/2`:

```prolog
line 1  ✓ parent(tom, bob)   Child ↦ bob
line 2  ✗ parent(bob, ann)   argument 1: tom ≠ bob
```";
    check(&format!("{FAMILY}?- $parent(tom, Child)."), expected);
}

#[test]
fn a_wide_row_takes_two_lines() {
    check(
        "route(Origin, Destination, [Origin, Destination]).\n?- $route(amsterdam, constantinople, R).",
        "✓ route(Origin, Destination, [Origin, Destination])   % line 1\n    R ↦ [amsterdam,constantinople], ",
    );
}

#[test]
fn heads_are_renamed_apart() {
    check(
        &FAMILY.replace("ancestor(Z", "$ancestor(Z"),
        "✓ ancestor(X₁, Y₁)   X₁ ↦ Z, Y₁ ↦ Y",
    );
    check("p(f(X), X).\n?- $p(X, a).", "X ↦ f(a), X₁ ↦ a");
}

#[test]
fn the_unifier_is_the_most_general() {
    check(
        "app([H|T], L, [H|R]) :- app(T, L, R).\n?- $app([1,2], [3], Z).",
        "Z ↦ [1|R], H ↦ 1, T ↦ [2], L ↦ [3]",
    );
    check("same(V, V).\n?- $same(A, B).", "B ↦ A, V ↦ A");
    check("p(_, 'a', 0'a).\n?- $p(A, a, 97).", "nothing to bind");
    check(
        "p((1+2)*(3-(-4)), - 1, (a:-b,c), x is \"s\").\n?- $p(A, B, C, D).",
        "A ↦ (1+2)*(3- -4), B ↦ - 1, C ↦ (a:-b,c), D ↦ (x is \"s\")",
    );
    check(
        ":- set_prolog_flag(double_quotes, chars).\np([H|T], H, T).\n?- $p(\"ab\", a, R).",
        "R ↦ [b]",
    );
}

#[test]
fn the_first_clash_is_named() {
    check(
        "p(a, f(g(1), b)).\n?- $p(a, f(g(1.0), c)).",
        "argument 2: 1.0 ≠ 1",
    );
    check("p([]).\n?- $p([a|T]).", "argument 1: [a|T] ≠ []");
    check(
        "p(X, X).\n?- $p(a, b).",
        "argument 2: b ≠ a, as X is already a",
    );
    check("p(X, f(X)).\n?- $p(Y, Y).", "argument 2: Y occurs in f(Y)");
}

#[test]
fn nonterminals_and_closures_are_goals() {
    let grammar = "noun(cat) --> [cat].\nnoun(dog) --> [dog].\n";
    check(
        &format!("{grammar}pet --> $noun(cat)."),
        "matches 1 of the 2 clauses of `noun//1`",
    );
    check(&format!("{grammar}?- phrase($noun(N), [dog])."), "N ↦ dog");
    check("add(1, X, X).\n?- maplist($add(N), [], _).", "N ↦ 1");
}

#[test]
fn other_goals_are_described() {
    check("?- $append(_, _, []).", "library(lists)");
    check(":- dynamic seen/1.\n?- $seen(_).", "dynamic");
}

#[test]
fn many_clauses_and_long_terms_are_cut_visibly() {
    let facts: String = (0..100).map(|number| format!("n({number}).\n")).collect();
    check(
        &format!("{facts}?- $n(99)."),
        "✓ n(99)   nothing to bind\n… and 88 more clauses",
    );
    check(
        &format!(
            "p({}a{}).\n?- $p(X).",
            "f(".repeat(50_000),
            ")".repeat(50_000)
        ),
        "f(f(…",
    );
    check("?- numlist(1, 100000, $L).", "…\n```");
}

#[test]
fn a_query_variable_gets_a_short_run_of_its_own() {
    check(
        "?- between(1, inf, $N).",
        "`N` in the first 5 answers:\n\n```prolog\n1.  N ↦ 1\n2.  N ↦ 2",
    );
    check("?- $X = _, fail.", "no answer");
    check("?- var($X).", "X stays unbound");
    check(
        "loop :- loop.\n?- loop, $X = 1.",
        "A short trial found no answer",
    );
    check("?- $X is foo.", "error");
}

#[test]
fn a_trial_makes_up_no_input() {
    for text in [
        "?- read($X).",
        "?- read(yes), $X = 1.",
        "?- catch(get_char($X), _, true).",
        "?- read_line_to_string(user_input, $X).",
        ":- read(T), assertz(got(T)).\n?- got($X).",
    ] {
        let (mut editor, _folder) = editing(&text.replace('$', ""));
        assert_eq!(
            editor.hover(text),
            "The value of `X` is not known, because the program reads input. Run the query to see it."
        );
    }
    check(
        "?- $X = 1 ; read(X).",
        "X ↦ 1\n```\n\nThe value of `X` in further answers is not known",
    );
}

#[test]
fn a_trial_says_when_a_run_may_differ() {
    for (text, may_differ) in [
        ("?- $X is random(9).", true),
        ("?- random_member($X, [a, b]).", true),
        ("?- get_time($X).", true),
        (":- X is cputime, assertz(t(X)).\n?- t($X).", true),
        (":- set_random(seed(1)).\n?- $X is random(9).", false),
    ] {
        let (mut editor, _folder) = editing(&text.replace('$', ""));
        let hover = editor.hover(text);
        assert_eq!(hover.contains("only an example"), may_differ, "{hover}");
    }
    check("p(1).\np(2 3).\n?- p($X).", "loads with errors");
}

#[test]
fn a_refusal_that_the_trial_hides_gives_no_value() {
    let text = "?- catch((open(made, write, _), X = yes), _, X = no).";
    let (mut editor, _folder) = editing_with(text, json!({}), json!({ "sandbox": false }));
    assert_contains(&editor.hover("X"), "`X` is not known");
}

#[test]
fn a_constrained_variable_shows_what_is_left() {
    let import = ":- use_module(library(clpfd)).\n";
    check(
        &format!("{import}?- $X #= Y + 2, Y in 1..3, _ in 1..2."),
        "X stays unbound, with X in 3..5, Y+2#=X\n",
    );
    check(
        &format!("{import}?- length($L, 2), L ins 0..1, Z #> 0."),
        "L ↦ [_A,_B], with _A in 0..1, _B in 0..1\n",
    );
    let (mut editor, _folder) = editing(&format!("{import}p :- N in -3..3, N #\\= 0.\n"));
    editor.query("p");
    assert_contains(&editor.hover("N"), "N ↦ _A, with _A in -3.. -1\\/1..3");
    assert_contains(&editor.hover("in "), "X is an integer of Domain");
}

#[test]
fn that_run_is_sandboxed_and_leaves_no_trace() {
    let text = "p(V) :- V = 1.\n?- p(X), open(made, write, _).\n";
    let (mut editor, folder) = editing_with(text, json!({}), json!({ "sandbox": false }));
    assert_contains(&editor.hover("X"), "ended early");
    assert!(!folder.path().join("made").exists());
    assert!(editor.hints().is_empty() && editor.received("window/showMessage").is_empty());
    assert_contains(&editor.hover("V"), "Run a query");
}

#[test]
fn a_clause_variable_follows_the_last_run_or_next() {
    let (mut editor, _folder) = editing(FAMILY);
    let result = editor.command(
        "resolvent.run",
        json!({ "uri": editor.uri, "position": editor.position("?-"), "limit": 1 }),
    );
    assert_contains(&editor.hover("parent($X, Y)"), "X ↦ tom");
    assert_contains(&editor.hover("Z"), "not in the proof of answer 1");
    editor.command("resolvent.next", json!({ "runId": result["runId"] }));
    assert_contains(&editor.hover("parent($X, Y)"), "X ↦ bob");
    assert_eq!(
        editor.hover("Z"),
        "`Z` in the proof of answer 2 of `?- ancestor(tom, Who)`:\n\n```prolog\nZ ↦ bob\n```"
    );
}

#[test]
fn each_use_of_a_clause_has_its_value() {
    let (mut editor, _folder) = editing("down(0).\ndown(N) :- N > 0, M is N - 1, down(M).\n");
    editor.query("down(3)");
    assert_contains(
        &editor.hover("M"),
        "3 times:\n\n```prolog\n1.  M ↦ 2\n2.  M ↦ 1\n3.  M ↦ 0\n",
    );
    editor.query("down(1000000)");
    assert_contains(&editor.hover("M"), "too long to record");
}

#[test]
fn the_proof_reaches_into_loaded_files() {
    let rules = "double(N, D) :- D is 2 * N.\n";
    let folder = Folder::with(&[
        ("sub/rules.pl", rules),
        ("main.pl", ":- consult(sub/rules).\n"),
    ]);
    let mut editor = Editor::plain(folder.path());
    editor.command(
        "resolvent.run",
        json!({ "uri": uri_of(&folder.path().join("main.pl")), "query": "double(4, _)" }),
    );
    editor.open(&uri_of(&folder.path().join("sub/rules.pl")), rules);
    assert_contains(&editor.hover("D"), "D ↦ 8");
    editor.replace("2", "3");
    assert_contains(&editor.hover("D"), "Run a query");
}

#[test]
fn a_run_says_nothing_of_a_file_that_it_has_not_loaded() {
    let (mut editor, _folder) = editing("noisy(1).\n");
    editor.query("noisy(0)");
    editor.open("untitled:game", "move(X, X).\n");
    assert_contains(&editor.hover("X"), "Run a query");
}

#[test]
fn a_function_on_dicts_has_its_documentation() {
    let functions = "% Grows a point.\npoint:_.scaled(F) := F.\nline:_.scaled(F) := F.\n";
    check(
        &format!("{functions}?- X = point{{}}.$scaled(2)."),
        "Grows a point.",
    );
    check(
        &format!("{functions}p(D, X) :- X = D.$scaled(2)."),
        "any of these modules: line, point.",
    );
}

#[test]
fn a_client_without_markdown_gets_plain_text() {
    let capabilities = json!({ "textDocument": { "hover": { "contentFormat": ["plaintext"] } } });
    let (mut editor, _folder) = editing_with("?- X = 1.", capabilities, json!({}));
    assert_eq!(editor.hover("X"), "X in the only answer:\n\nX ↦ 1");
}

#[test]
fn dicts_unify_by_their_keys() {
    let program = "p(t{b:2, a:1}, 3).\n";
    check(
        &format!("{program}q(D) :- $p(_{{a:A, b:_}}, D.k), q(A)."),
        "A ↦ 1",
    );
    check(&format!("{program}q(D) :- $p(D, _)."), "D ↦ t{a:1,b:2}");
}

#[test]
fn a_clause_with_dots_has_the_values_of_its_variables() {
    let (mut editor, _folder) = editing("older(P, Q) :- Age is P.age + 1, Q = P.put(age, Age).\n");
    editor.query("older(t{age:1}, Q)");
    assert_contains(&editor.hover("Q"), "Q ↦ t{age:2}");
}
