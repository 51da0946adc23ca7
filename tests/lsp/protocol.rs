//! Odd messages, and the end of the server.

use serde_json::{Value, json};

use super::{editing, values};
use crate::support::editor::UNTITLED;
use crate::support::{Folder, assert_contains};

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
    let request = editor.ask("textDocument/hover", json!({ "position": "nowhere" }));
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
    let frame = |body: &str| format!("Content-Length: {}\r\n\r\n{body}", body.len());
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
