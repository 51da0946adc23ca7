//! When `resolvent.record` gives no edit, and how the user learns why.

use std::fs;

use serde_json::{Value, json};

use super::editing_with;
use crate::support::editor::{Editor, UNTITLED, uri_of};
use crate::support::{Folder, assert_contains};

fn with_events(text: &str) -> (Editor, Folder) {
    editing_with(text, json!({}), json!({ "events": true }))
}

#[test]
fn doubtful_answers_give_a_reason_and_no_edit() {
    for (text, reason) in [
        ("p(0).\np(1.\n?- p(X).\n%@ X = 1.\n", "has an error"),
        (":- [absent].\n?- fail.\n%@ true.\n", "absent"),
        ("?- exists_file(absent).\n%@ true.\n", "was not found"),
        ("?- read(yes).\n%@ true.\n", "reads input"),
        ("?- X = 1. p('a\nb').\n", "inside a quoted text"),
    ] {
        let (mut editor, _folder) = editing_with(text, json!({}), json!({}));
        let at_query = json!({ "uri": UNTITLED, "position": editor.position("?- $") });
        for argument in [json!({ "uri": UNTITLED }), at_query] {
            let result = editor.command("resolvent.record", argument);
            assert_eq!(
                (result.get("edit"), &result["applied"]),
                (None, &json!(false))
            );
            assert_eq!(result["tests"][0]["status"], "failed");
            assert_contains(result["tests"][0]["message"].as_str().unwrap(), reason);
            let shown = editor.receive("window/showMessage");
            assert_contains(shown["params"]["message"].as_str().unwrap(), reason);
        }
    }
}

#[test]
fn a_run_that_is_stopped_gives_no_edit() {
    let (mut editor, _folder) = with_events("?- X = 1.\n?- repeat, fail.\n%@ true.\n");
    let request = editor.start_command("resolvent.record", json!({ "uri": UNTITLED }));
    editor.receive("resolvent/started");
    editor.command("resolvent.stop", json!({}));
    check_not_recorded(&editor.result(request), "stopped");
}

#[test]
fn a_document_that_is_edited_meanwhile_gets_no_edit() {
    let text = "?- repeat, sleep(0.01), exists_file(go), !.\n";
    let folder = Folder::with(&[]);
    let mut editor = Editor::start(folder.path(), json!({}), json!({ "events": true }));
    editor.open(&uri_of(&folder.path().join("a.pl")), text);
    let request = editor.start_command("resolvent.record", json!({ "uri": editor.uri }));
    editor.receive("resolvent/started");
    editor.replace("?-", "p.\n?-");
    editor.diagnostics();
    folder.write("go", "");
    check_not_recorded(&editor.result(request), "edited");
}

#[track_caller]
fn check_not_recorded(result: &Value, reason: &str) {
    assert_eq!(result.get("edit"), None);
    let message = &result["messages"][0];
    assert_eq!(message["code"], "not-recorded", "{result}");
    assert_contains(message["message"].as_str().unwrap(), reason);
}

#[test]
fn a_file_that_is_not_open_is_left_to_the_editor() {
    let folder = Folder::with(&[("a.pl", "?- X = 1.\n")]);
    let (path, mut editor) = (folder.path().join("a.pl"), Editor::plain(folder.path()));
    let result = editor.command("resolvent.record", json!({ "uri": uri_of(&path) }));
    let edit = &result["edit"]["changes"][uri_of(&path)][0];
    assert_eq!(edit["newText"], "\n%@ X = 1.");
    assert_eq!(fs::read_to_string(path).unwrap(), "?- X = 1.\n");
}
