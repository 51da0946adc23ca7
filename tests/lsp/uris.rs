//! A file keeps the name that the client gave it.

use serde_json::{Value, json};

use super::values;
use crate::support::editor::{Editor, UNTITLED, uri_of};
use crate::support::{Folder, assert_contains};

const PROGRAM: &str = "\
:- consult(rules).
:- X is foo + 1, print(X).
half(X, Y) :- rule(X), Y is X / 0.
lone(Lone).
?- half(1, Y).
?- rule(X).
:- begin_tests(t).
test(half) :- half(1, _).
:- end_tests(t).
";

/// Every reply and notification that mentions the buffer, each with the name of its request.
fn all_replies(editor: &mut Editor) -> Vec<(&'static str, Value)> {
    let (uri, half) = (editor.uri.clone(), editor.position("half(1"));
    let at =
        json!({ "position": half, "newName": "part", "context": { "includeDeclaration": true } });
    let here = json!({ "uri": uri, "position": half });
    let fixes = json!({ "range": editor.range("Lone"), "context": { "diagnostics": [] } });
    assert!(!editor.diagnostics().is_empty());
    let mut said = vec![
        ("lenses", editor.lenses().into()),
        ("fixes", editor.document_request("codeAction", fixes)),
        (
            "symbols",
            editor.request("workspace/symbol", json!({ "query": "half" })),
        ),
        ("tests", editor.command("resolvent.listTests", json!({}))),
    ];
    for method in ["definition", "references", "rename", "prepareCallHierarchy"] {
        said.push((method, editor.document_request(method, at.clone())));
    }
    for command in [
        "resolvent.run",
        "resolvent.trace",
        "resolvent.explain",
        "resolvent.test",
    ] {
        said.push((command, editor.command(command, here.clone())));
    }
    for method in ["resolvent/started", "resolvent/event"] {
        said.push((method, editor.received(method).into()));
    }
    said
}

fn start(root: &std::path::Path) -> Editor {
    let literals = json!({ "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } } });
    let capabilities = json!({ "textDocument": { "codeAction": literals } });
    Editor::start(
        root,
        capabilities,
        json!({ "events": true, "refreshAnswers": false }),
    )
}

#[cfg(unix)]
#[test]
fn a_link_to_a_folder_or_a_file_is_never_resolved_for_the_client() {
    let folder = Folder::with(&[
        ("real/main.pl", PROGRAM),
        ("real/rules.pl", "rule(1)."),
        ("work/empty.txt", ""),
    ]);
    let path = |name: &str| folder.path().join(name);
    std::os::unix::fs::symlink("real", path("link")).unwrap();
    std::os::unix::fs::symlink("../real/main.pl", path("work/alias.pl")).unwrap();
    for (root, file, hidden) in [
        ("link", "link/main.pl", "/real/"),
        ("work", "work/alias.pl", "/real/main.pl"),
    ] {
        let mut editor = start(&path(root));
        editor.open(&uri_of(&path(file)), PROGRAM);
        for (what, said) in all_replies(&mut editor) {
            let text = said.to_string();
            assert!(
                text.contains(file) && !text.contains(hidden),
                "{what}: {text}"
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn files_that_are_not_open_are_named_through_the_workspace_link() {
    let folder = Folder::with(&[("real/main.plt", PROGRAM), ("real/resolvent.toml", "what")]);
    let link = folder.path().join("link");
    std::os::unix::fs::symlink("real", &link).unwrap();
    let mut editor = start(&link);
    let main = uri_of(&link.join("main.plt"));
    assert_eq!(
        editor.command("resolvent.listTests", json!({}))[0]["uri"],
        main
    );
    let symbols = editor.request("workspace/symbol", json!({ "query": "lone" }));
    assert_eq!(symbols[0]["location"]["uri"], main);

    editor.open(&main, PROGRAM);
    let configuration = uri_of(&link.join("resolvent.toml"));
    editor.wait_for(|message| message["params"]["uri"] == configuration);
}

#[test]
fn a_uri_comes_back_letter_for_letter() {
    let folder = Folder::with(&[("rules.pl", "rule(1).")]);
    let root = uri_of(folder.path());
    let untidy = [
        // Neovim's name for an unnamed buffer.
        "file://".to_owned(),
        UNTITLED.to_owned(),
        format!("{root}/a é.pl"),
        root.replace("file://", "file://localhost") + "/./b.pl",
    ];
    for (index, uri) in untidy.iter().enumerate() {
        let mut editor = start(folder.path());
        editor.open(uri, PROGRAM);
        let has_file = index >= 2;
        for (what, said) in all_replies(&mut editor) {
            // The places of a run name a file by its path.
            if !has_file || !what.starts_with("resolvent.") && what != "resolvent/event" {
                assert_contains(&said.to_string(), &format!("\"{uri}\""));
            }
        }
        assert_eq!(values(&editor.query("rule(X)"), "X"), ["1"]);
    }
}
