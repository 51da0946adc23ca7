//! A client gets only what it has said that it can take.

use serde_json::{Value, json};

use super::editing_with;
use crate::support::Folder;
use crate::support::editor::{Editor, uri_of};

const FAULTY: &str = "p(_) :- !.\np(apple).\nq(One).\n";

fn modern() -> Value {
    json!({
        "workspace": { "workspaceEdit": { "documentChanges": true } },
        "textDocument": {
            "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } } },
            "publishDiagnostics": { "relatedInformation": true, "tagSupport": { "valueSet": [1] } },
            "rename": { "prepareSupport": true },
        },
    })
}

#[test]
fn later_features_are_for_clients_that_ask() {
    for (capabilities, is_modern) in [(json!({}), false), (modern(), true)] {
        let (mut editor, _folder) = editing_with(FAULTY, capabilities, json!({}));
        let rename = &editor.initialized["capabilities"]["renameProvider"];
        assert_eq!(rename.is_object(), is_modern);
        let unreachable = editor.diagnostics().remove(0);
        assert_eq!(unreachable["code"], "unreachable-clause");
        assert_eq!(unreachable["tags"].is_array(), is_modern);
        assert_eq!(unreachable["relatedInformation"].is_array(), is_modern);
        let params = json!({ "range": editor.range("One"), "context": { "diagnostics": [] } });
        let fix = &editor.about_buffer("codeAction", params)[0];
        let version = &fix["edit"]["documentChanges"][0]["textDocument"]["version"];
        assert_eq!((fix.is_object(), *version == 1), (is_modern, is_modern));
    }
}

#[test]
fn hover_takes_the_format_that_is_listed_first() {
    for formats in [["plaintext", "markdown"], ["markdown", "plaintext"]] {
        let capabilities = json!({ "textDocument": { "hover": { "contentFormat": formats } } });
        let (mut editor, _folder) = editing_with("p :- atom(a).", capabilities, json!({}));
        let hover = editor.about_buffer("hover", json!({ "position": editor.position("atom") }));
        assert_eq!(hover["contents"]["kind"], formats[0]);
    }
}

#[test]
fn a_rename_names_the_version_of_each_open_file() {
    let text = ":- consult(b).\np :- old.\n";
    let folder = Folder::with(&[("a.pl", text), ("b.pl", "old.\n")]);
    let [a, b] = ["a.pl", "b.pl"].map(|name| uri_of(&folder.path().join(name)));
    let mut editor = Editor::start(folder.path(), modern(), json!({}));
    editor.open(&a, text);
    editor.replace("p :-", "q :-");
    let params = json!({ "position": editor.position("old"), "newName": "new" });
    let changes = &editor.about_buffer("rename", params)["documentChanges"];
    assert_eq!(
        changes[0]["textDocument"],
        json!({ "uri": a, "version": 2 })
    );
    assert_eq!(
        changes[1]["textDocument"],
        json!({ "uri": b, "version": null })
    );
}
