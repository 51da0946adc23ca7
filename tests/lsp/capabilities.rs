//! A client gets only the features that its capabilities announce.

use serde_json::{Value, json};

use super::editing_with;
use crate::support::Folder;
use crate::support::editor::{Editor, uri_of};

const FAULTY: &str = "p(_) :- !.\np(apple).\nq(One).\n";

fn modern() -> Value {
    json!({
        "window": { "workDoneProgress": true },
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
        let commands = &editor.initialized["capabilities"]["executeCommandProvider"];
        assert_eq!(commands["workDoneProgress"] == true, is_modern);
        let unreachable = editor.diagnostics().remove(0);
        assert_eq!(unreachable["code"], "unreachable-clause");
        assert_eq!(unreachable["tags"].is_array(), is_modern);
        assert_eq!(unreachable["relatedInformation"].is_array(), is_modern);
        let params = json!({ "range": editor.range("One"), "context": { "diagnostics": [] } });
        let fix = &editor.document_request("codeAction", params)[0];
        let version = &fix["edit"]["documentChanges"][0]["textDocument"]["version"];
        assert_eq!((fix.is_object(), *version == 1), (is_modern, is_modern));
    }
}

#[test]
fn hover_takes_the_format_that_is_listed_first() {
    for formats in [["plaintext", "markdown"], ["markdown", "plaintext"]] {
        let capabilities = json!({ "textDocument": { "hover": { "contentFormat": formats } } });
        let (mut editor, _folder) = editing_with("p :- atom(a).", capabilities, json!({}));
        let hover =
            editor.document_request("hover", json!({ "position": editor.position("atom") }));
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
    let changes = &editor.document_request("rename", params)["documentChanges"];
    assert_eq!(
        changes[0]["textDocument"],
        json!({ "uri": a, "version": 2 })
    );
    assert_eq!(
        changes[1]["textDocument"],
        json!({ "uri": b, "version": null })
    );
}

#[test]
fn values_that_the_server_does_not_know_are_ignored() {
    let edits = json!({ "documentChanges": true, "resourceOperations": ["copy"], "failureHandling": "retry" });
    let capabilities = json!({
        "general": { "positionEncodings": ["utf-7", "utf-8"] },
        "workspace": { "workspaceEdit": edits },
        "textDocument": {
            "hover": { "contentFormat": ["html", "markdown"] },
            "foldingRange": { "foldingRangeKind": { "valueSet": ["clause"] } },
            "semanticTokens": { "requests": { "range": {} }, "tokenTypes": [], "tokenModifiers": [], "formats": [] },
        },
    });
    let (mut editor, _folder) = editing_with("p :- atom(a).", capabilities, json!({}));
    assert_eq!(
        editor.initialized["capabilities"]["positionEncoding"],
        "utf-8"
    );
    assert!(editor.hover("atom").starts_with("```prolog"));
}

#[test]
fn the_offsets_of_parameters_are_sent_only_where_clients_agree_on_them() {
    for (encoding, name, expected) in [
        ("utf-16", "é", json!([2, 3])),
        ("utf-8", "e", json!([2, 3])),
        ("utf-8", "é", json!("X")),
    ] {
        let information = json!({ "parameterInformation": { "labelOffsetSupport": true } });
        let capabilities = json!({
            "general": { "positionEncodings": [encoding] },
            "textDocument": { "signatureHelp": { "signatureInformation": information } },
        });
        let text = format!("{name}(X) :- {name}(a).");
        let (mut editor, _folder) = editing_with(&text, capabilities, json!({}));
        let help = editor.document_request(
            "signatureHelp",
            json!({ "position": editor.position("a)") }),
        );
        assert_eq!(help["signatures"][0]["parameters"][0]["label"], expected);
    }
}
