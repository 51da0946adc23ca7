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

const WALK: &str = "door(a, b). door(b, c). unused(a, b).
walk(c, _).
walk(Here, Seen) :- door(Here, Next), \\+ member(Next, Seen), walk(Next, [Next|Seen]).
?- walk(a, [a]).
";

#[test]
fn a_query_keeps_the_picture_that_was_chosen_for_it() {
    let (mut editor, _folder) = editing_with(WALK, json!({}), json!({ "events": true }));
    let here = lens(&mut editor, "Tree")["arguments"][0].clone();
    let with = |more: Value| {
        let mut argument = here.clone();
        for (key, value) in more.as_object().unwrap() {
            argument[key] = value.clone();
        }
        argument
    };
    let menu = editor.command("resolvent.listPictures", here.clone());
    let titles = menu["pictures"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["title"]);
    assert_eq!(
        titles.take(3).collect::<Vec<_>>(),
        ["Search graph of door/2", "Plain tree", "Calls of walk/2"]
    );
    assert_eq!(menu["ask"], true);
    assert_eq!(menu["pictures"][0]["patterns"][0]["text"], "door(From, To)");

    // Each step gives the kind of its picture, and then whether Tree would ask.
    for (more, kind, asks) in [
        (json!({ "states": "door(From, To)" }), json!("search"), true),
        (
            json!({ "states": "unused(From, To)", "remember": true }),
            Value::Null,
            true,
        ),
        (
            json!({ "states": "door(From, To)", "remember": true }),
            json!("search"),
            false,
        ),
        (json!({ "sld": true }), json!("sld"), false),
        (
            json!({ "calls": "nothing/9", "remember": true }),
            Value::Null,
            false,
        ),
        (json!({}), json!("search"), false),
        (json!({ "remember": true }), json!("sld"), false),
        (json!({}), json!("sld"), false),
        (
            json!({ "calls": "door/2", "remember": true }),
            json!("calls"),
            false,
        ),
    ] {
        let result = editor.command("resolvent.trace", with(more.clone()));
        assert_eq!(result["picture"]["kind"], kind, "{more}");
        let menu = editor.command("resolvent.listPictures", here.clone());
        assert_eq!(menu["ask"], asks, "{more}");
    }
    assert_eq!(
        lens(&mut editor, "Picture: calls")["arguments"][0]["choose"],
        true
    );

    let run = editor.command("resolvent.run", here.clone());
    let replay = json!({ "runId": run["runId"] });
    let menu = editor.command("resolvent.listPictures", replay.clone());
    assert_eq!(menu["pictures"][0]["title"], "Calls of your pattern");
    let drawn = editor.command("resolvent.trace", replay);
    assert_eq!(drawn["picture"]["kind"], "calls");
    let again = json!({ "runId": drawn["runId"], "states": "door(From, To)" });
    assert_eq!(
        editor.command("resolvent.trace", again)["picture"]["kind"],
        "search"
    );
    let explained = editor.command("resolvent.explain", here.clone());
    assert_eq!(explained["picture"]["kind"], "explanation");
}

#[test]
fn a_choice_that_no_longer_fits_its_program_is_forgotten() {
    let (mut editor, _folder) = editing_with(WALK, json!({}), json!({ "events": true }));
    let mut here = lens(&mut editor, "Tree")["arguments"][0].clone();
    let plain = here.clone();
    (here["states"], here["remember"]) = (json!("door(From, To)"), json!(true));
    editor.command("resolvent.trace", here);
    editor.replace("door(Here", "unused(Here");
    let refused = editor.command("resolvent.trace", plain.clone());
    assert_contains(refused["message"].as_str().unwrap(), "never called door/2");
    assert_eq!(editor.command("resolvent.listPictures", plain)["ask"], true);
}
