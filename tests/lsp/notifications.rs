//! The notifications that a client gets about its runs between commands.

use serde_json::json;

use super::editing_with;
use crate::support::editor::{Editor, uri_of};
use crate::support::{Folder, assert_contains};

#[test]
fn a_run_is_outdated_by_its_own_files_alone() {
    let folder = Folder::with(&[("facts.pl", "n(1)."), ("data.txt", "1.")]);
    let uri = |name: &str| uri_of(&folder.path().join(name));
    let options = json!({ "events": true, "refreshAnswers": false });
    let mut editor = Editor::start(folder.path(), json!({}), options);
    editor.open(&uri("facts.pl"), "n(1).");
    editor.open(&uri("main.pl"), ":- consult(facts).");
    let reading = editor.query("open('data.txt', read, S), read(S, X)")["runId"].clone();
    let open = editor.query("n(X), repeat")["runId"].clone();

    editor.open(&uri("other.pl"), "other.");
    editor.replace("other", "another");
    let facts = json!({ "textDocument": { "uri": uri("facts.pl") } });
    editor.notify("textDocument/didClose", facts);
    let more = editor.command("resolvent.next", json!({ "runId": open }));
    assert_eq!(more["status"], "limit");

    for (run, file) in [(reading, "data.txt"), (open, "facts.pl")] {
        std::fs::remove_file(folder.path().join(file)).unwrap();
        assert_eq!(
            editor.receive("resolvent/outdated")["params"],
            json!({ "runId": run, "uri": uri(file) })
        );
    }
}

#[test]
fn a_test_run_is_outdated_by_a_file_that_it_did_not_find() {
    let tests = ":- consult(facts).\n:- begin_tests(a).\ntest(one) :- n(1).\n:- end_tests(a).\n";
    // The file `a.pl` would be loaded as the subject of the tests.
    for missing in ["facts.pl", "a.pl"] {
        let folder = Folder::with(&[("a.plt", tests)]);
        let uri = |name: &str| uri_of(&folder.path().join(name));
        let mut editor = Editor::start(folder.path(), json!({}), json!({ "events": true }));
        let run = editor.command("resolvent.test", json!({ "uri": uri("a.plt") }));
        folder.write(missing, "n(1).\n");
        assert_eq!(
            editor.receive("resolvent/outdated")["params"],
            json!({ "runId": run["runId"], "uri": uri(missing) })
        );
    }
}

#[test]
fn a_run_that_can_no_longer_go_on_is_closed() {
    let (mut editor, _folder) = editing_with("", json!({}), json!({ "events": true }));
    let runs: Vec<_> = (0..5)
        .map(|_| json!({ "runId": editor.query("repeat")["runId"] }))
        .collect();
    assert_eq!(editor.receive("resolvent/closed")["params"], runs[0]);
    editor.command("resolvent.stop", runs[3].clone());
    assert_eq!(editor.receive("resolvent/closed")["params"], runs[3]);
}

#[test]
fn a_chosen_strategy_is_never_unseen() {
    let (mut editor, _folder) = editing_with("?- true.\n", json!({}), json!({ "lenses": [] }));
    let choice = json!({ "uri": editor.uri, "position": editor.position("?-"), "strategy": "bfs" });
    editor.command("resolvent.strategy", choice);
    let shown = editor.receive("window/showMessage")["params"]["message"].clone();
    assert_contains(shown.as_str().unwrap(), "Strategy: bfs");
    let lenses = editor.lenses();
    assert_eq!(lenses.last().unwrap()["command"]["title"], "Strategy: bfs");
}
