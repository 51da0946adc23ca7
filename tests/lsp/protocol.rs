//! Odd messages, and the end of the server.

use serde_json::{Value, json};

use super::{editing, values};
use crate::support::editor::UNTITLED;

#[test]
fn a_bad_frame_costs_only_itself() {
    let (mut editor, _folder) = editing("n(1).\n");
    for (body, code) in [
        ("{ not json", -32700),
        ("[1]", -32600),
        (r#"{"jsonrpc":"2.0","id":99,"method":"absent"}"#, -32601),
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
