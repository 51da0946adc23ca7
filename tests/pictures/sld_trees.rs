//! SLD trees.

use serde_json::json;

use super::{ask, example, items, picture};
use crate::support::assert_contains;

#[track_caller]
fn check(program: &str, query: &str, options: &[&str], expected: &str) {
    let outcome = ask("trace", program, query, options);
    assert_eq!(outcome.stdout, expected.trim_start(), "{}", outcome.stderr);
}

#[test]
fn each_edge_has_its_clause_and_unifier() {
    let program = "e(a, b).\ne(a, c).\ne(c, d).\ntwo(X, Z) :- e(X, Y), e(Y, Z).\n";
    check(
        program,
        "two(a, W)",
        &[],
        "
?- two(a,W)
└ e(a,Y), e(Y,W)   ← p.pl:4 {X ↦ a, Z ↦ W}
  ├ ✗ e(b,W)   ← p.pl:1 {Y ↦ b}   (no clause matches)
  └ e(c,W)   ← p.pl:2 {Y ↦ c}
    └ ✓ W = d   ← p.pl:3 {W ↦ d}
1 answer, 5 nodes, 1 dead end
",
    );
    let tree = picture("trace", program, "two(a, W)", &[]);
    let place = json!({"file": "p.pl", "line": 4, "column": 14, "end_line": 4, "end_column": 21});
    assert_eq!(
        tree["nodes"][1],
        json!({"id": 1, "parent": 0, "goals": ["e(a,Y)", "e(Y,W)"], "place": place, "via": "clause",
               "label": "p.pl:4", "clause": 0, "unifier": {"X": "a", "Z": "W"},
               "variables": {"X": "a", "Z": "W", "Y": "Y"}})
    );
    assert_eq!(tree["clauses"][0]["text"], "two(X, Z) :- e(X, Y), e(Y, Z).");
    assert_eq!(
        tree["answers"],
        json!([{"bindings": {"W": "d"}, "residual": []}])
    );
}

#[test]
fn a_cut_shows_just_the_branches_that_it_removes() {
    let program = "p(X, yes) :- ( q(X) ; X = 9 ), !.\np(_, no).\np(_, _, _).\nq(1).\nq(2).\n";
    check(
        program,
        "p(A, yes)",
        &[],
        "
?- p(A,yes)
└ (q(A);A=9), !   ← p.pl:1 {X ↦ A}
  ├ q(A), !   ← left of ;
  │ ├ !   ← p.pl:4 {A ↦ 1}
  │ │ └ ✓ A = 1   ← !
  │ └ ✂ removed by the cut at p.pl:1   ← p.pl:5
  └ ✂ removed by the cut at p.pl:1   ← right of ;
1 answer, 7 nodes, 0 dead ends, 2 pruned
",
    );
}

#[test]
fn negations_and_conditions_are_subtrees_and_libraries_are_folded() {
    check(
        "odd(1).\n",
        "member(X, [1,2]), \\+ odd(X), ( X > 1 -> true ; fail )",
        &[],
        "
?- member(X,[1,2]), \\+odd(X), (X>1->true;fail)
├ ✗ \\+odd(1), (1>1->true;fail)   ← member/2 {X ↦ 1}   (odd(1) can be proved)
│ └ not: odd(1)
│   └ ✓ true   ← p.pl:1
└ \\+odd(2), (2>1->true;fail)   ← member/2 {X ↦ 2}
  ├ not: ✗ odd(2)   (no clause matches)
  └ (2>1->true;fail)   ← \\+/1
    ├ if: 2>1
    │ └ ✓ true   ← >/2
    └ true   ← then
      └ ✓ X = 2   ← true/0
1 answer, 11 nodes, 2 dead ends
",
    );
}

#[test]
fn what_a_library_calls_of_the_program_is_a_subtree() {
    check(
        "ok(_).\n",
        "maplist(ok, [a])",
        &[],
        "
?- maplist(ok,[a])
├ calls: ok(a)
│ └ ✓ true   ← p.pl:1
└ ✓ true   ← maplist/2
1 answer, 4 nodes, 0 dead ends
",
    );
}

#[test]
fn variables_keep_their_names_through_collections_and_constraints() {
    let tree = ask(
        "trace",
        "p(X) :- dif(X, a), garbage_collect, q(X, _).\nq(X, X).\n",
        "p(V)",
        &[],
    );
    assert_contains(&tree.stdout, "└ q(V,_G)   ← garbage_collect/0\n");
    assert_contains(&tree.stdout, "← p.pl:2 {_G ↦ V, X₁ ↦ V}");
}

#[test]
fn an_endless_tree_says_where_it_was_cut() {
    let tree = picture("trace", "up(N) :- up(s(N)).\n", "up(0)", &["--nodes", "4"]);
    assert_eq!(
        (&tree["status"], items(&tree["nodes"]).len()),
        (&json!("nodes"), 4)
    );
    assert_eq!(tree["nodes"][3]["outcome"], "unfinished");
    assert_eq!(
        tree["partial"],
        "The node limit (4) cut the tree off at up(s(s(s(0)))), 3 steps down."
    );

    let nested = ask("trace", "p :- \\+ p.\n", "p", &["--nodes", "9"]);
    assert_contains(&nested.stdout, "9 nodes, 0 dead ends");

    let deep = ask("trace", "up(N) :- up(s(N)).\n", "up(0)", &[]);
    assert_eq!(
        (deep.status, deep.stdout.lines().count()),
        (Some(0), 10_002)
    );
    assert!(deep.stdout.lines().all(|line| line.len() < 700));
}

#[test]
fn a_huge_number_is_not_written_out() {
    let program = "p(N) :- X is 1 << N, q(X).\nq(_).\n";
    let tree = ask("trace", program, "p(1), p(10000000)", &[]);
    assert_contains(&tree.stdout, "X₁ is 1<<10000000, q(X₁)");
    assert_contains(&tree.stdout, "└ q(‹a huge number›)");
}

#[test]
fn the_answer_limit_leaves_the_other_branches_unfinished() {
    let tree = picture("trace", "n(1).\nn(2).\n", "n(X)", &["--limit", "1"]);
    let outcomes: Vec<_> = items(&tree["nodes"])
        .iter()
        .map(|node| node["outcome"].as_str())
        .collect();
    assert_eq!(outcomes, [None, Some("success"), Some("unfinished")]);
    assert_eq!(tree["status"], "limit");
}

#[test]
fn a_fair_strategy_makes_its_nodes_level_by_level() {
    let options = ["--strategy", "bfs", "--limit", "3"];
    let tree = picture(
        "trace",
        &example("left_recursion.pl"),
        "reaches(a, N)",
        &options,
    );
    let mut depths = Vec::new();
    for node in items(&tree["nodes"]) {
        depths.push(
            node["parent"]
                .as_u64()
                .map_or(0, |parent| depths[parent as usize] + 1),
        );
    }
    assert!(
        depths.is_sorted() && depths.last() == Some(&6),
        "{depths:?}"
    );
    let found: Vec<_> = items(&tree["answers"])
        .iter()
        .map(|answer| &answer["bindings"]["N"])
        .collect();
    assert_eq!(found, ["b", "c", "d"]);
}

#[test]
fn an_error_is_placed_and_output_stays_out_of_the_picture() {
    let outcome = ask(
        "trace",
        "p :- write(hello), _ is a + 1.\n",
        "p",
        &["--format", "json"],
    );
    outcome.says("hello").says("p.pl:1:20");
    let tree = &outcome.json_lines()[0];
    assert_eq!(
        (outcome.status, &tree["nodes"][2]["outcome"]),
        (Some(2), &json!("error"))
    );
    ask("trace", "", "p(", &[]).is(2, "").says("syntax error");
    assert_eq!(ask("trace", "", "fail", &[]).status, Some(1));
}

#[test]
fn tables_cyclic_terms_and_changes_to_the_program_can_be_traced() {
    let program = ":- table t/1.\nt(X) :- t(X).\nt(1).\n:- dynamic d/1.\n";
    let tree = picture(
        "trace",
        program,
        "t(A), assertz((d(X) :- X = f(X))), d(B), retract((d(_) :- _))",
        &[],
    );
    assert_eq!(
        tree["answers"][0]["bindings"],
        json!({"A": "1", "B": "f(B)"})
    );
    assert_eq!(tree["nodes"][1]["label"], "t/1");
    assert_eq!(tree["clauses"], json!([{"text": "d(A):-A=f(A)."}]));
}

#[test]
fn single_sided_rules_show_no_clause_that_was_not_written() {
    let program = "sign(X), X > 0 => true.\n";
    assert_contains(
        &ask("trace", program, "sign(1)", &[]).stdout,
        "5 nodes, 0 dead ends\n",
    );
    let refused = ask("trace", program, "sign(0)", &[]).stdout;
    assert!(
        refused.starts_with("?- ! sign(0)   (there is no matching rule") && !refused.contains('$'),
        "{refused}"
    );
}

#[test]
fn text_from_the_program_stays_text() {
    let program = r#"p('</script><b>"&amp;\\N')."#;
    let page = ask(
        "trace",
        program,
        "p(X), X \\= '</title>'",
        &["--format", "html"],
    )
    .stdout;
    assert_eq!(
        ["</script", "</title", "<b>"].map(|tag| page.matches(tag).count()),
        [2, 1, 0]
    );
    let dot = ask("trace", program, "p(X)", &["--format", "dot"]).stdout;
    assert_contains(&dot, r#"[label="✓ X = '</script><b>\"&amp;amp;\\\\N'\l" "#);
}
