//! Document and workspace symbols, and the call hierarchy.

use serde_json::{Value, json};

use super::marked::{Files, Marked, list};

fn names(items: &Value) -> Vec<&str> {
    list(items)
        .iter()
        .map(|it| it["name"].as_str().unwrap())
        .collect()
}

#[test]
fn a_document_lists_its_predicates_and_tests() {
    let files = [(
        "a.pl",
        "$0
:- module(«m», []).
:- dynamic «seen»/1, edge/2.
«edge»(a, b).
edge(b, c) :- foo(.
edge(c, d).
«word» --> [w].
«'odd one'»(X) :- X X.
:- begin_tests(«unit»).
test(«first») :- true.
:- end_tests(unit).
",
    )];
    let nested = json!({ "textDocument": { "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } } });
    let mut marked = Marked::with(&files, nested);
    let found = marked.ask("documentSymbol", json!({}));
    let expected = [
        "m",
        "seen/1",
        "edge/2",
        "word//0",
        "'odd one'/1",
        "unit",
        "first",
    ];
    assert_eq!(names(&found), expected);
    let places = list(&found)
        .iter()
        .map(|it| json!({ "range": it["selectionRange"] }));
    marked.expect_places(&files, &places.collect());
    assert_eq!(
        (&found[2]["detail"], &found[2]["range"]["end"]["line"]),
        (&json!("3 clauses"), &json!(5))
    );

    let flat = Marked::new(&files).ask("documentSymbol", json!({}));
    assert_eq!(
        (names(&flat), &flat[2]["location"]["range"]),
        (expected.into(), &found[2]["range"])
    );
}

#[test]
fn the_workspace_is_searched_by_a_few_letters() {
    let files = [
        ("a.pl", "$0«shortest_path»(a).\nother."),
        ("sub/b.pl", ":- consult(ops).\n«path»(a, b).\nx «paths» y."),
        ("sub/ops.pl", ":- op(700, xfx, paths)."),
        (".hidden/c.pl", "path."),
    ];
    let mut marked = Marked::new(&files);
    let mut search = |query| {
        marked
            .editor
            .request("workspace/symbol", json!({ "query": query }))
    };
    assert_eq!(names(&search("shpa")), ["shortest_path/1"]);
    let found = search("path");
    assert_eq!(names(&found), ["path/2", "paths/2", "shortest_path/1"]);
    marked.expect_places(
        &files,
        &list(&found)
            .iter()
            .map(|it| it["location"].clone())
            .collect(),
    );
}

/// Asserts the names of the callers or callees, and that the calls are the marked places.
#[track_caller]
fn check_calls(direction: &str, files: Files, expected: &[&str]) {
    let mut marked = Marked::new(files);
    let item = marked.ask("prepareCallHierarchy", json!({}))[0].clone();
    let found = marked.editor.request(
        &format!("callHierarchy/{direction}Calls"),
        json!({ "item": item }),
    );
    let others: Value = list(&found)
        .iter()
        .map(|it| it.get("from").unwrap_or(&it["to"]).clone())
        .collect();
    assert_eq!(names(&others), expected);
    let places = list(&found).iter().flat_map(|call| {
        let uri = &call.get("from").unwrap_or(&item)["uri"];
        list(&call["fromRanges"])
            .iter()
            .map(move |range| json!({ "uri": uri, "range": range }))
    });
    marked.expect_places(files, &places.collect());
}

#[test]
fn callers_are_found_across_files() {
    let files = [
        (
            "a.pl",
            ":- dynamic edge/2.\n$0edge(a, b).\npath(X) :- «edge»(X, _).\n% ?- «edge»(a, X).\npath(X) :- «edge»(_, X).",
        ),
        ("main.pl", ":- consult(a).\nmain :- maplist(«edge»(a), [])."),
    ];
    check_calls("incoming", &files, &["path/1", "?- edge(a, X).", "main/0"]);
}

#[test]
fn the_programs_own_callees_are_found() {
    let files = [
        ("main.pl", ":- consult(a).\nmain :- $0path(_)."),
        (
            "a.pl",
            ":- dynamic seen/1.\npath(X) :- «edge»(X), \\+ «seen»(X), write(X).\nedge(a).\npath(X) :- «path»(X), «edge»(X).",
        ),
    ];
    check_calls("outgoing", &files, &["edge/1", "seen/1", "path/1"]);
}
