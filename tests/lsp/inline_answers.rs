//! The inline answers that follow an edit.

use serde_json::{Value, json};

use super::FAMILY;
use crate::support::editor::{Editor, UNTITLED, uri_of};
use crate::support::{Folder, assert_contains};

fn start(folder: &Folder, options: Value) -> Editor {
    let capabilities = json!({ "workspace": { "inlayHint": { "refreshSupport": true } } });
    Editor::start(folder.path(), capabilities, options)
}

/// Fetches the hints whenever the server asks for a refresh, until there are `count` of them.
fn labels(editor: &mut Editor, count: usize) -> Vec<Value> {
    loop {
        let request = editor.receive("workspace/inlayHint/refresh");
        editor.reply(&request, Value::Null);
        let hints = editor.hints();
        if hints.len() >= count {
            return hints.iter().map(|hint| hint["label"].clone()).collect();
        }
    }
}

#[test]
fn an_edit_refreshes_the_answers_and_opening_does_not() {
    let folder = Folder::with(&[]);
    let mut editor = start(&folder, json!({}));
    editor.open("untitled:only-opened", FAMILY);
    editor.open(UNTITLED, FAMILY);
    editor.replace("tom, bob", "tom, liz");
    assert_eq!(labels(&mut editor, 1), ["⇒ Who = liz"]);
    editor.replace("tom, liz", "tom, bob");
    assert!(
        editor
            .hints()
            .iter()
            .all(|hint| hint["label"] != "⇒ Who = liz")
    );
    assert_eq!(labels(&mut editor, 1), ["⇒ Who = bob ; …"]);

    assert_contains(&editor.hover("parent(X, $Y)"), "Run a query");
    assert!(editor.received("window/showMessage").is_empty());
    "untitled:only-opened".clone_into(&mut editor.uri);
    assert!(editor.hints().is_empty());
}

#[test]
fn a_trial_is_sandboxed_bounded_and_silent() {
    let folder = Folder::with(&[]);
    let mut editor = start(&folder, json!({ "sandbox": false, "events": true }));
    let text =
        "?- open(made, write, _).\n?- read(X).\n?- repeat, fail.\n?- write(hello), X = old.\n";
    editor.open(UNTITLED, text);
    editor.replace("old", "new");
    assert_eq!(labels(&mut editor, 2), ["⇒ no quick answer", "⇒ X = new"]);
    assert!(!folder.path().join("made").exists());
    for method in ["resolvent/started", "resolvent/event", "resolvent/input"] {
        assert!(editor.received(method).is_empty());
    }
}

#[test]
fn one_query_of_a_trial_does_not_affect_the_next() {
    let folder = Folder::with(&[]);
    let mut editor = start(&folder, json!({}));
    let text = ":- set_random(seed(1)).\n?- read(X).\n?- get_char(X).\n?- X is random(1 << 60).
?- Y is random(1 << 60).\n?- get_time(_T), X = old.\n";
    editor.open(UNTITLED, text);
    editor.replace("old", "new");
    let found = labels(&mut editor, 3);
    let run = editor.query("Z is random(1 << 60)");
    let number = super::values(&run, "Z")[0];
    let expected = [
        format!("⇒ X = {number}"),
        format!("⇒ Y = {number}"),
        "⇒ for example, X = new".to_owned(),
    ];
    assert_eq!(found, expected);
}

#[test]
fn answers_that_rest_on_the_edited_file_follow_it() {
    let folder = Folder::with(&[("main.pl", ""), ("facts.pl", "n(1).\n")]);
    let [main, facts] = ["main.pl", "facts.pl"].map(|name| uri_of(&folder.path().join(name)));
    let mut editor = start(&folder, json!({}));
    let text = ":- consult(facts).\n?- n(X).\n";
    editor.open(&main, text);
    editor.query("n(X)");
    let change = json!({ "textDocument": { "uri": facts, "version": 2 }, "contentChanges": [{ "text": "n(2).\n" }] });
    let document = json!({ "uri": facts, "languageId": "prolog", "version": 1, "text": "n(1).\n" });
    editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
    editor.notify("textDocument/didChange", change);
    assert_eq!(labels(&mut editor, 1), ["⇒ X = 2"]);
}

#[test]
fn a_trial_is_outdated_by_a_file_that_it_did_not_find() {
    let text = "?- catch(consult(facts), _, fail) -> n(X) ; X = old.\n";
    let folder = Folder::with(&[]);
    let mut editor = start(&folder, json!({}));
    editor.open(&uri_of(&folder.path().join("main.pl")), text);
    editor.replace("old", "none");
    assert_eq!(labels(&mut editor, 1), ["⇒ X = none"]);
    assert_contains(&editor.hover("n($X)"), "X ↦ none");
    folder.write("facts.pl", "n(1).\n");
    assert_eq!(json!(editor.hints()), json!([]));
    assert_contains(&editor.hover("n($X)"), "X ↦ 1");
}

#[test]
fn a_client_that_cannot_refresh_never_gets_an_old_answer() {
    let folder = Folder::with(&[]);
    let capabilities = json!({ "textDocument": { "inlayHint": {} } });
    let mut editor = Editor::start(folder.path(), capabilities, json!({}));
    editor.open("file:///", "?- X = 1.\n");
    for (old, new) in [("1", "2"), ("2", "3")] {
        editor.replace(old, new);
        let hint = (0..100).find_map(|_| editor.hints().pop()).unwrap();
        assert_eq!(hint["label"], format!("⇒ X = {new}"));
    }
}
