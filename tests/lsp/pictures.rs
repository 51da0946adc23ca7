//! Trees and explanations, as data and for a client with no viewer.

use std::fs;

use lsp_types::Url;
use serde_json::{Value, json};

use super::lenses::lens;
use super::{FAMILY, editing, editing_with, values};
use crate::support::assert_contains;
use crate::support::editor::UNTITLED;

#[test]
fn a_picked_node_decides_what_hover_shows() {
    let (mut editor, _folder) = editing_with(FAMILY, json!({}), json!({ "events": true }));
    let tree = lens(&mut editor, "Tree");
    let result = editor.click(&tree);
    assert_eq!(
        (values(&result, "Who"), &result["picture"]["kind"]),
        (vec!["bob", "ann"], &json!("sld"))
    );
    assert_eq!(
        editor.received("resolvent/event").pop().unwrap()["event"],
        "done"
    );

    let rows = result["outline"].as_array().unwrap();
    let recursion = rows
        .iter()
        .find(|row| row["depth"] == 1 && row["place"]["line"] == 4)
        .unwrap();
    let mut pick = |node: &Value, part: &str| {
        editor.command(
            "resolvent.select",
            json!({ "runId": result["runId"], "node": node }),
        );
        editor.hover(part)
    };
    assert_contains(
        &pick(&recursion["node"], "parent($X, Z)"),
        "at the picked node",
    );
    assert_contains(&pick(&recursion["node"], "parent($X, Z)"), "X ↦ tom");
    assert_contains(&pick(&recursion["node"], "parent($X, Y)"), "not used");
    let below = json!(recursion["node"].as_u64().unwrap() + 1);
    assert_contains(&pick(&below, "parent($X, Z)"), "1 step above");
    assert_contains(&pick(&Value::Null, "parent($X, Z)"), "Run a query");
}

#[test]
fn a_client_without_a_viewer_gets_the_page_or_else_the_text() {
    let capabilities = json!({ "window": { "showDocument": { "support": true } } });
    let (mut editor, _folder) = editing_with(FAMILY, capabilities, json!({}));
    let explain = lens(&mut editor, "Explain");
    assert_eq!(editor.click(&explain)["picture"]["verdict"], "proved");
    let mut shown = Vec::new();
    for (is_external, part) in [(true, "<!doctype html>"), (false, "parent(tom,bob)")] {
        let request = editor.receive("window/showDocument");
        assert_eq!(request["params"]["external"], is_external);
        let file = Url::parse(request["params"]["uri"].as_str().unwrap())
            .unwrap()
            .to_file_path()
            .unwrap();
        assert_contains(&fs::read_to_string(&file).unwrap(), part);
        editor.reply(&request, json!({ "success": !is_external }));
        shown.push(file);
    }
    editor.request("shutdown", Value::Null);
    assert!(!shown.iter().any(|file| file.exists()));
}

#[test]
fn the_plainest_client_gets_a_message() {
    let (mut editor, _folder) = editing(FAMILY);
    let tree = lens(&mut editor, "Tree");
    editor.click(&tree);
    let message = editor.receive("window/showMessage")["params"]["message"].clone();
    assert_contains(message.as_str().unwrap(), "ancestor(bob,Who)");
    assert_contains(message.as_str().unwrap(), ".html");

    let result = editor.command(
        "resolvent.trace",
        json!({ "uri": UNTITLED, "query": "a b" }),
    );
    assert_eq!(
        json!([result["status"], result["picture"]]),
        json!(["error", null])
    );
    // Shutting down removes the saved page.
    editor.request("shutdown", Value::Null);
}

#[test]
fn a_run_that_is_cut_short_still_has_a_picture() {
    let (mut editor, _folder) = editing_with(
        "loop :- loop.\n",
        json!({}),
        json!({ "events": true, "timeout": 0.3 }),
    );
    let result = editor.command(
        "resolvent.trace",
        json!({ "uri": UNTITLED, "query": "loop", "nodes": 20 }),
    );
    assert!(result["picture"]["partial"].is_string(), "{result}");
    assert!(result["picture"]["nodes"].as_array().unwrap().len() <= 21);
}
