//! The counts and labels of pictures.

use serde_json::json;

use super::{ask, items, picture};
use crate::support::assert_contains;

fn facts(count: usize) -> String {
    (1..=count)
        .map(|n| format!("n({n}, {}).\n", n % 2))
        .collect()
}

#[test]
fn a_cut_counts_every_clause_that_it_removes() {
    for (clauses, query, pruned) in [
        (7, "n(X, _), !", "6"),
        (7, "n(X, _), X > 2, !", "4"),
        (7, "n(X, 1), !", "3"),
        (30, "n(X, _), X > 14, !", "15"),
        (30, "( n(X, 0) -> true ; fail )", "14"),
        (30, "once(n(X, _))", "29"),
        (30, "\\+ n(X, _)", "29"),
        (3000, "n(X, 1), !", "1,499"),
    ] {
        let tree = picture("trace", &facts(clauses), query, &[]);
        let text = tree["summary"].as_str().unwrap();
        assert!(
            text.ends_with(&format!(", {pruned} pruned")),
            "{query}: {text}"
        );
    }
}

#[test]
fn the_last_pruned_node_stands_for_those_that_get_none() {
    let tree = picture("trace", &facts(100), "n(X, _), !", &[]);
    let pruned = items(&tree["nodes"]).iter();
    let pruned: Vec<_> = pruned.filter(|node| node["outcome"] == "pruned").collect();
    assert_eq!(pruned.len(), 12);
    assert_eq!(
        (&pruned[11]["label"], &pruned[11]["branches"]),
        (&json!("p.pl:13 and 87 more"), &json!(88))
    );
}

#[test]
fn a_caught_exception_is_neither_an_error_nor_a_dead_end() {
    let program =
        "safe :-\n    catch(findall(X, risky(X), _), oops, true).\nrisky(_) :- throw(oops).\n";
    let tree = ask("trace", program, "safe", &[]).stdout;
    assert_contains(
        &tree,
        "↩ throw(oops)   ← p.pl:3   (caught at p.pl:2: oops was thrown)",
    );
    assert_contains(&tree, "0 dead ends, 1 exception caught\n");

    for (query, expected) in [
        ("catch(_ is foo + 1, _, true)", &["caught"][..]),
        ("catch(throw(a), a, fail)", &["caught"]),
        ("catch(throw(a), b, true)", &["error"]),
        ("catch(throw(a), a, throw(a))", &["caught", "error"]),
        ("catch(catch(throw(a), b, true), a, true)", &["caught"]),
        ("catch_with_backtrace(throw(a), a, true)", &["caught"]),
    ] {
        let tree = picture("trace", "", query, &[]);
        let outcomes = items(&tree["nodes"]).iter();
        let outcomes = outcomes.filter_map(|node| node["outcome"].as_str());
        let thrown: Vec<_> = outcomes
            .filter(|it| ["caught", "error"].contains(it))
            .collect();
        assert_eq!(thrown, expected, "{query}");
    }
}

#[test]
fn rounding_keeps_different_values_apart() {
    let program = ":- use_module(library(game)).
move(top, a, 1.0000001). move(top, b, 1.0000002). move(top, c, 0.333333333).
move(top, d, 0.00000012). move(top, e, 123456.75). move(top, f, 1).
value(N, N) :- number(N).";
    for format in ["text", "dot", "svg", "tikz"] {
        let query = "minimax(move, value, top, _, _)";
        let drawn = ask("trace", program, query, &["--format", format]).stdout;
        let values = drawn.split("final = ").skip(1);
        let values: Vec<_> = values
            .flat_map(|rest| {
                rest.split(|it: char| it != '.' && !it.is_ascii_digit())
                    .next()
            })
            .collect();
        let expected = [
            "1.0000001",
            "1.0000002",
            "0.33333",
            "0.00000012",
            "123456.8",
            "1",
        ];
        assert_eq!(values, expected, "{format}");
    }
}

#[test]
fn an_edge_has_the_cost_that_the_program_gave() {
    let program = ":- use_module(library(search)).\ne(a, b, 0.1). e(b, c, 0.2).\nh(_, 0).";
    for search in ["astar", "idastar"] {
        let query = format!("{search}(e, h, a, =(c), _, _)");
        let graph = picture("trace", program, &query, &[]);
        assert_eq!(graph["edges"][1]["cost"], 0.2, "{search}");
    }
}
