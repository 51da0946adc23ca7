//! Edits, positions and diagnostics.

use serde_json::json;

use super::{editing, editing_with, values};
use crate::support::editor::{Editor, UNTITLED, uri_of};
use crate::support::{Folder, assert_contains};

#[test]
fn positions_are_right_in_every_encoding() {
    for (encoding, column) in [("utf-16", 12), ("utf-8", 17), ("utf-32", 10)] {
        let capabilities = json!({ "general": { "positionEncodings": [encoding] } });
        let text = "p('🙂é🙂', Lone). q('🙂', V) :- p(_, V, _).\r\n% ?- q('🙂', X).\r\n";
        let (mut editor, _folder) = editing_with(text, capabilities, json!({}));
        assert_eq!(
            editor.initialized["capabilities"]["positionEncoding"],
            encoding
        );
        editor.replace(" Lone", "a,Lone");
        let range = editor.diagnostics()[0]["range"].clone();
        assert_eq!(
            (&range["start"]["character"], &range),
            (&json!(column), &editor.range("Lone"))
        );

        editor.replace("a,", "'𝒳',");
        let lens = editor.lenses().remove(0);
        assert_eq!(lens["range"], editor.range("?- q('🙂', X)."));
        assert_eq!(values(&editor.click(&lens["command"]), "X"), ["'𝒳'"]);
        assert_eq!(editor.hints()[0]["position"], editor.position("X).$"));
        let hover = editor.document_request("hover", json!({ "position": editor.position("V") }));
        assert_eq!(hover["range"], editor.range("V"));
        assert_contains(hover["contents"]["value"].as_str().unwrap(), "V ↦ '𝒳'");
    }
}

#[test]
fn a_burst_of_edits_is_applied_in_order() {
    let (mut editor, _folder) = editing("n(0).\n");
    for number in 0..300 {
        editor.replace(&format!("({number})"), &format!("({})", number + 1));
    }
    assert_eq!(values(&editor.query("n(X)"), "X"), ["300"]);
    assert!(editor.diagnostics().is_empty());
}

#[test]
fn edits_may_be_whole_or_out_of_range() {
    let (mut editor, _folder) = editing("broken(");
    let far = json!({ "line": 90, "character": 90 });
    let changes =
        json!([{ "text": "n(1).\n" }, { "range": { "start": far, "end": far }, "text": "n(2)." }]);
    editor.notify(
        "textDocument/didChange",
        json!({ "textDocument": { "uri": UNTITLED, "version": 9 }, "contentChanges": changes }),
    );
    assert_eq!(values(&editor.query("n(X)"), "X"), ["1", "2"]);
}

#[test]
fn unsaved_text_reaches_the_files_that_load_it() {
    let folder = Folder::with(&[("facts.pl", "fact(saved).\n")]);
    let (main, facts) = (
        uri_of(&folder.path().join("main.pl")),
        uri_of(&folder.path().join("facts.pl")),
    );
    let mut editor = Editor::plain(folder.path());
    editor.open(&main, ":- consult(facts).\n?- extra(X).\n");
    assert_eq!(editor.diagnostics()[0]["code"], "undefined");

    editor.open(&facts, "extra(unsaved).\n");
    let update = editor.wait_for(|message| message["params"]["uri"] == main);
    assert_eq!(update["params"]["diagnostics"], json!([]));
    let result = editor.command(
        "resolvent.run",
        json!({ "uri": main, "position": { "line": 1, "character": 0 } }),
    );
    assert_eq!(values(&result, "X"), ["unsaved"]);

    editor.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": facts } }),
    );
    let update =
        editor.wait_for(|message| message["params"]["uri"] == main && message.get("id").is_none());
    assert_eq!(update["params"]["diagnostics"][0]["code"], "undefined");
    folder.write("facts.pl", "extra(saved).\n");
    editor.notify(
        "workspace/didChangeWatchedFiles",
        json!({ "changes": [{ "uri": facts, "type": 2 }] }),
    );
    let update = editor.wait_for(|message| message["params"]["uri"] == main);
    assert_eq!(update["params"]["diagnostics"], json!([]));
}

#[test]
fn closing_a_buffer_clears_its_diagnostics() {
    let (mut editor, _folder) = editing("p(");
    assert_eq!(editor.diagnostics().len(), 1);
    editor.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": UNTITLED } }),
    );
    assert_eq!(
        editor.receive("textDocument/publishDiagnostics")["params"]["diagnostics"],
        json!([])
    );
}

#[test]
fn a_file_is_known_in_any_spelling_and_echoed_in_the_clients() {
    let folder = Folder::with(&[]);
    let uri = uri_of(&folder.path().join("a+b.pl"));
    let mut editor = Editor::plain(folder.path());
    editor.open(&uri.replace('+', "%2B"), "n(1).\n");
    assert!(editor.diagnostics().is_empty());
    assert_eq!(
        values(
            &editor.command("resolvent.run", json!({ "uri": uri, "query": "n(X)" })),
            "X"
        ),
        ["1"]
    );
}

#[test]
fn a_buffer_that_is_opened_again_gets_its_diagnostics_again() {
    let (mut editor, _folder) = editing("p(Lone).");
    let document =
        json!({ "uri": UNTITLED, "languageId": "prolog", "version": 1, "text": "p(Lone)." });
    for _ in 0..20 {
        assert_eq!(editor.diagnostics().len(), 1);
        editor.notify(
            "textDocument/didClose",
            json!({ "textDocument": { "uri": UNTITLED } }),
        );
        editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }
}
