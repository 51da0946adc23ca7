//! Odd messages, and the end of the server.

use serde_json::{Value, json};

use super::{editing, editing_with, values};
use crate::support::editor::{Editor, UNTITLED, uri_of};
use crate::support::{Folder, assert_contains};

fn frame(body: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

#[test]
fn a_bad_frame_costs_only_itself() {
    let (mut editor, _folder) = editing("n(1).\n");
    for (body, code) in [
        ("{ not json", -32700),
        ("[1]", -32600),
        (r#"{"jsonrpc":"2.0","id":99,"method":"absent"}"#, -32601),
        (r#"{"jsonrpc":"2.0","id":98,"method":"$/absent"}"#, -32601),
    ] {
        editor.send_body(body);
        assert_eq!(
            editor.wait_for(|message| message.get("error").is_some())["error"]["code"],
            code
        );
    }
    let request = editor.send_request("textDocument/hover", json!({ "position": "nowhere" }));
    assert_eq!(editor.response(request)["error"]["code"], -32602);
    assert_eq!(values(&editor.query("n(X)"), "X"), ["1"]);
}

#[test]
fn half_a_surrogate_pair_is_one_character() {
    let (mut editor, _folder) = editing("");
    let params = json!({ "textDocument": { "uri": UNTITLED, "version": 2 }, "contentChanges": [{ "text": "n('HALF')." }] });
    let change = json!({ "jsonrpc": "2.0", "method": "textDocument/didChange", "params": params });
    editor.send_body(&change.to_string().replace("HALF", "\\ud83d"));
    assert_eq!(
        values(&editor.query("n(_A), atom_length(_A, N)"), "N"),
        ["1"]
    );
}

#[test]
fn exit_ends_the_server_while_its_input_is_open() {
    for (shuts_down, status) in [(true, 0), (false, 1)] {
        let (mut editor, _folder) = editing("");
        editor.query("repeat");
        if shuts_down {
            assert_eq!(editor.request("shutdown", Value::Null), Value::Null);
        }
        editor.notify("exit", Value::Null);
        editor.wait_until_every_process_is_gone();
        assert_eq!(editor.server.wait().unwrap().code(), Some(status));
    }
}

#[test]
fn a_shutdown_that_was_refused_does_not_count() {
    let input = frame(r#"{"jsonrpc":"2.0","id":1,"method":"shutdown"}"#)
        + &frame(r#"{"jsonrpc":"2.0","method":"exit"}"#);
    let outcome = crate::support::Outcome::of(Folder::with(&[]).path(), &["lsp"], &input);
    assert_contains(&outcome.stdout, "-32002");
    assert_eq!(outcome.status, Some(1));
}

#[test]
fn an_odd_reply_ends_the_wait_for_it() {
    let (mut editor, _folder) = editing("");
    for rest in ["", r#","result":null,"error":null"#, r#","error":"no""#] {
        let argument = json!({ "uri": UNTITLED, "query": "true" });
        let command = editor.start_command("resolvent.strategy", argument);
        let id = &editor.receive("window/showMessageRequest")["id"];
        editor.send_body(&format!(r#"{{"jsonrpc":"2.0","id":{id}{rest}}}"#));
        assert_eq!(editor.result(command), Value::Null);
    }
}

#[test]
fn a_position_that_is_negative_or_huge_is_the_nearest_one() {
    let (mut editor, _folder) = editing("broken(");
    let range = json!({ "start": { "line": -1, "character": -1 }, "end": { "line": u64::MAX, "character": 0 } });
    let changes = json!([{ "range": range, "text": "n(1)." }]);
    let params =
        json!({ "textDocument": { "uri": UNTITLED, "version": 2 }, "contentChanges": changes });
    editor.notify("textDocument/didChange", params);
    assert_eq!(values(&editor.query("n(X)"), "X"), ["1"]);
}

#[test]
fn a_request_to_refresh_has_no_parameters() {
    let capabilities = json!({ "workspace": { "codeLens": { "refreshSupport": true } } });
    let (mut editor, _folder) = editing_with("", capabilities, json!({}));
    editor.query("true");
    assert_eq!(
        editor.receive("workspace/codeLens/refresh").get("params"),
        None
    );
}

#[test]
fn the_progress_of_a_request_ends_before_its_reply() {
    let capabilities = json!({ "workspace": { "applyEdit": true } });
    let (mut editor, _folder) = editing_with("?- true.\n", capabilities, json!({}));
    for is_cancelled in [true, false] {
        let token = format!("cancelled: {is_cancelled}");
        let params = json!({ "command": "resolvent.record", "arguments": [{ "uri": UNTITLED }], "workDoneToken": token });
        let request = editor.send_request("workspace/executeCommand", params);
        let edit = editor.receive("workspace/applyEdit");
        match is_cancelled {
            true => editor.notify("$/cancelRequest", json!({ "id": request })),
            false => editor.reply(&edit, json!({ "applied": false })),
        }
        editor.response(request);
        let mut progress = editor.received("$/progress");
        progress.retain(|it| it["token"] == token && it["value"]["kind"] != "report");
        let kinds: Vec<_> = progress.iter().map(|it| &it["value"]["kind"]).collect();
        assert_eq!(kinds, ["begin", "end"]);
    }
}

#[test]
fn a_uri_has_no_character_that_is_forbidden_in_one() {
    let text = ":- consult('b[1]').\np :- q.\n";
    let folder = Folder::with(&[("b[1].pl", "q.\n")]);
    let mut editor = Editor::plain(folder.path());
    editor.open(&uri_of(&folder.path().join("a.pl")), text);
    let found = editor.document_request("definition", json!({ "position": editor.position("q.") }));
    assert_contains(found[0]["uri"].as_str().unwrap(), "/b%5B1%5D.pl");
}

#[cfg(unix)]
#[test]
fn the_server_ends_with_its_editor_while_its_input_is_open() {
    use std::io::{self, Read, Write};
    use std::process::{Command, Stdio};
    use std::{sync::mpsc, thread, time::Duration};

    let script = r#"exec 3<&0; "$0" lsp <&3 & wait"#;
    let mut editor = Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_resolvent")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut output) = (editor.stdin.take().unwrap(), editor.stdout.take().unwrap());
    let params = json!({ "processId": editor.id(), "capabilities": {}, "trace": "compact" });
    let initialize = json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": params });
    input
        .write_all(frame(&initialize.to_string()).as_bytes())
        .unwrap();
    output.read_exact(&mut [0]).unwrap();
    editor.kill().unwrap();
    editor.wait().unwrap();
    let (sender, rest) = mpsc::channel();
    thread::spawn(move || sender.send(io::read_to_string(output).unwrap()));
    assert_contains(
        &rest.recv_timeout(Duration::from_secs(60)).unwrap(),
        "serverInfo",
    );
}
