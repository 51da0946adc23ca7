//! Running, continuing and stopping queries, and the limits on a run.

use serde_json::{Value, json};

use super::{FAMILY, editing, editing_with, values};
use crate::support::editor::{Editor, UNTITLED, uri_of};
use crate::support::{Folder, assert_contains};

const ENDLESS: &str =
    "loop :- catch(loop_, _, loop).\nloop_ :- loop_.\n?- write(started), nl, loop.\n";

/// Starts the endless query, and gives the id of the request and that of the run once it is looping.
fn start_endless(editor: &mut Editor) -> (u64, Value) {
    let request = editor.start_command(
        "resolvent.run",
        json!({ "uri": UNTITLED, "position": editor.position("?-") }),
    );
    let output = editor.wait_for(|message| message["params"]["event"] == "output");
    (request, output["params"]["runId"].clone())
}

#[test]
fn every_spelling_has_a_lens_and_a_code_action() {
    let text = "?- dynamic(d/0).\n?- X = 1.\n%?- X =\n%   2.\n% ?- not a query\n/** <examples>\n?- X = 3.\n*/\n";
    let (mut editor, _folder) = editing(text);
    let mut lenses = editor.lenses();
    lenses.retain(|lens| lens["command"]["title"] == "Run");
    assert_eq!(lenses.len(), 3);
    for (lens, value) in lenses.iter().zip(["1", "2", "3"]) {
        assert_eq!(values(&editor.click(&lens["command"]), "X"), [value]);
    }
    let margin = editor.position("%   2");
    let params =
        json!({ "range": { "start": margin, "end": margin }, "context": { "diagnostics": [] } });
    let actions = editor.document_request("codeAction", params);
    assert_eq!(actions[0]["title"], "Run: ?- X = 2");
    assert_eq!(values(&editor.click(&actions[0]), "X"), ["2"]);
}

#[test]
fn next_goes_on_until_the_answers_end() {
    let (mut editor, _folder) = editing(":- write(loading).\n?- between(1, 5, X), write(X).\n");
    let first = editor.command(
        "resolvent.run",
        json!({ "uri": UNTITLED, "position": editor.position("?-"), "limit": 2 }),
    );
    assert_eq!(
        json!([values(&first, "X"), first["output"], first["status"]]),
        json!([["1", "2"], "loading12", "limit"])
    );
    let more = editor.lenses().remove(1);
    let second = editor.click(&more["command"]);
    assert_eq!(
        json!([values(&second, "X"), second["output"], second["runId"]]),
        json!([["3", "4"], "34", first["runId"]])
    );
    assert_eq!(editor.hints()[0]["label"], "⇒ … ; X = 3 ; …");
    for rest in [vec!["5"], vec![]] {
        let result = editor.click(&more["command"]);
        assert_eq!(
            (values(&result, "X"), &result["status"]),
            (rest, &json!("exhausted"))
        );
    }
    assert_eq!(editor.lenses()[1]["command"]["title"], "All");
}

#[test]
fn a_plain_client_is_shown_output_and_answers() {
    let (mut editor, _folder) = editing("broken(.\n");
    editor.query("writeln(hello), member(X, [1, 2])");
    let message = editor.receive("window/showMessage")["params"]["message"].clone();
    let lines: Vec<_> = message.as_str().unwrap().lines().collect();
    assert_eq!(lines[0], "?- writeln(hello), member(X, [1, 2]).");
    assert_contains(lines[1], "Untitled-1:1: ");
    assert_eq!(lines[2..], ["hello", "X = 1 ; X = 2."]);
}

#[test]
fn only_a_few_runs_wait_for_next() {
    let (mut editor, _folder) = editing("");
    let runs: Vec<_> = (0..8)
        .map(|_| json!({ "runId": editor.query("repeat")["runId"] }))
        .collect();
    assert_contains(
        &editor.command_error("resolvent.next", runs[0].clone()),
        "run the query again",
    );
    assert_eq!(
        editor.command("resolvent.next", runs[7].clone())["status"],
        "limit"
    );
    editor.command("resolvent.stop", runs[7].clone());
    assert_contains(
        &editor.command_error("resolvent.next", runs[7].clone()),
        "stopped",
    );
}

#[test]
fn an_edit_takes_back_every_result() {
    let (mut editor, _folder) = editing(FAMILY);
    let result = editor.command(
        "resolvent.run",
        json!({ "uri": UNTITLED, "position": editor.position("?-"), "limit": 1 }),
    );
    assert_eq!(editor.hints().len(), 1);
    editor.replace("tom, bob", "tom, liz");
    assert!(editor.hints().is_empty());
    assert_contains(&editor.hover("parent(X, $Y)"), "Run a query");
    assert_contains(&editor.hover("Who"), "Who ↦ liz");
    assert_contains(
        &editor.command_error("resolvent.next", json!({ "runId": result["runId"] })),
        "changed",
    );
}

#[test]
fn a_result_that_arrives_after_an_edit_is_not_current() {
    let (mut editor, _folder) = editing_with(
        "n(1).\n?- read(_), n(X).\n",
        json!({}),
        json!({ "events": true }),
    );
    let request = editor.start_command(
        "resolvent.run",
        json!({ "uri": UNTITLED, "position": editor.position("?-") }),
    );
    let question = editor.receive("resolvent/input");
    editor.replace("1", "2");
    editor.reply(&question, json!({ "text": "go." }));
    assert_eq!(values(&editor.result(request), "X"), ["1"]);
    assert!(editor.hints().is_empty());
}

#[test]
fn an_endless_query_can_be_cancelled_in_three_ways() {
    let capabilities = json!({ "window": { "workDoneProgress": true } });
    let (mut editor, _folder) = editing_with(ENDLESS, capabilities, json!({ "events": true }));

    let (request, _) = start_endless(&mut editor);
    let offer = editor.receive("window/workDoneProgress/create");
    editor.reply(&offer, Value::Null);
    assert_eq!(
        editor.receive("$/progress")["params"]["value"]["cancellable"],
        true
    );
    assert_contains(&editor.hover("nl, $loop"), "only clause");
    editor.notify("window/workDoneProgress/cancel", offer["params"].clone());
    let result = editor.result(request);
    assert_eq!(
        json!([result["status"], result["output"]]),
        json!(["cancelled", "started\n"])
    );
    editor.wait_for(|message| message["params"]["value"]["kind"] == "end");

    let (request, _) = start_endless(&mut editor);
    let stop = editor.lenses().remove(1);
    editor.click(&stop["command"]);
    assert_eq!(editor.result(request)["status"], "cancelled");

    let (request, run) = start_endless(&mut editor);
    editor.notify("$/cancelRequest", json!({ "id": request }));
    assert_eq!(editor.response(request)["error"]["code"], -32800);
    editor.wait_for(|message| {
        message["params"]["runId"] == run && message["params"]["status"] == "cancelled"
    });
    assert_eq!(editor.hints()[0]["label"], "⇒ stopped");
}

#[test]
fn many_pending_runs_do_not_block_cancelling() {
    let (mut editor, _folder) = editing_with("", json!({}), json!({ "events": true }));
    let requests: Vec<_> = (0..8)
        .map(|number| editor.start_query(&format!("read({number})")))
        .collect();
    for &request in requests.iter().rev() {
        editor.notify("$/cancelRequest", json!({ "id": request }));
        assert_eq!(editor.response(request)["error"]["code"], -32800);
    }
}

#[test]
fn a_client_that_opts_in_gets_events_and_is_asked_for_input() {
    let (mut editor, _folder) = editing_with("", json!({}), json!({ "events": true }));
    let request = editor.start_query("write('Name? '), read(X), read(Y)");
    for reply in [json!({ "text": "ann." }), Value::Null] {
        let question = editor.receive("resolvent/input");
        editor.reply(&question, reply);
    }
    let result = editor.result(request);
    assert_eq!(
        result["answers"][0]["bindings"],
        json!({ "X": "ann", "Y": "end_of_file" })
    );
    let events = editor.received("resolvent/event");
    assert!(events.iter().all(|event| event["runId"] == result["runId"]));
    assert_eq!(
        events.iter().map(|it| &it["event"]).collect::<Vec<_>>(),
        ["query", "output", "answer", "done"]
    );
    assert!(editor.received("window/showMessage").is_empty());
}

#[test]
fn for_other_clients_input_is_at_its_end() {
    let (mut editor, _folder) = editing("");
    assert_eq!(values(&editor.query("read(X)"), "X"), ["end_of_file"]);
    assert!(editor.received("resolvent/event").is_empty());
}

#[test]
fn an_error_names_its_goal() {
    let (mut editor, _folder) = editing("p(X) :-\n    X is 1 / 0.\n?- p(X).\n");
    let result = editor.query("?- p(X).");
    assert_eq!(
        json!([result["status"], result["line"]]),
        json!(["error", 2])
    );
    let message = editor.receive("window/showMessage")["params"].clone();
    assert_eq!(message["type"], 1);
    assert_contains(message["message"].as_str().unwrap(), "X is 1 / 0");
    assert_contains(editor.hints()[0]["label"].as_str().unwrap(), "error");
    editor.replace("?- p(X)", "?- throw(up)");
    let lens = editor.lenses().remove(0);
    let result = editor.click(&lens["command"]);
    assert_eq!(
        json!([result["error"], result["line"], result["column"]]),
        json!(["up", 3, 4])
    );
    assert_eq!(editor.query("halt")["status"], "halted");
}

#[test]
fn bad_arguments_are_named() {
    let (mut editor, _folder) = editing(FAMILY);
    let mut command_error = |argument| editor.command_error("resolvent.run", argument);
    assert_contains(
        &command_error(json!({ "uri": UNTITLED, "query": "true", "strategy": "best" })),
        "`dfs`, `bfs`, `iddfs`",
    );
    assert_contains(
        &command_error(json!({ "uri": UNTITLED, "position": { "line": 0, "character": 0 } })),
        "no query on line 1",
    );
    assert_contains(
        &command_error(json!({ "uri": UNTITLED })),
        "`position` or a `query`",
    );
    assert_contains(&command_error(json!({ "query": "true" })), "uri");
    assert_contains(
        &command_error(json!({ "uri": "untitled:other", "query": "true" })),
        "not open",
    );
}

#[test]
fn floods_are_capped() {
    let (mut editor, _folder) = editing("");
    let result = editor.query("forall(between(1, 200000, N), writeln(N))");
    assert!(result["output"].as_str().unwrap().len() <= 256 * 1024);
    assert_eq!(
        json!([result["status"], result["messages"][0]["code"]]),
        json!(["exhausted", "output-limit"])
    );
    let result = editor.command(
        "resolvent.run",
        json!({ "uri": UNTITLED, "query": "repeat", "limit": 0 }),
    );
    assert_eq!(result["status"], "limit");
}

#[test]
fn settings_bound_time_and_memory() {
    let (mut editor, _folder) = editing_with(
        ENDLESS,
        json!({}),
        json!({ "timeout": 0.2, "limit": "many" }),
    );
    assert_contains(
        editor.receive("window/showMessage")["params"]["message"]
            .as_str()
            .unwrap(),
        "`limit`",
    );
    assert_eq!(editor.query("loop")["status"], "timeout");
    let (mut editor, _folder) = editing_with("", json!({}), json!({ "memory": "10M" }));
    assert_contains(
        editor.query("numlist(1, 5000000, L), msort(L, _)")["error"]
            .as_str()
            .unwrap(),
        "resource_error",
    );
}

#[test]
fn runs_are_sandboxed_unless_the_user_says_otherwise() {
    let folder = Folder::with(&[
        ("work/data.txt", "inside."),
        ("work/sub/a.pl", ""),
        ("outside.txt", "outside."),
    ]);
    let root = folder.path().join("work");
    let (reading, writing) = (
        "open('../../outside.txt', read, S), read(S, X)",
        "open(made, write, _)",
    );

    let mut editor = Editor::plain(&root);
    editor.open(
        &uri_of(&folder.path().join("outside.txt")),
        "open_elsewhere.",
    );
    editor.open(&uri_of(&root.join("sub/a.pl")), "");
    editor.notify(
        "workspace/didChangeConfiguration",
        json!({ "settings": { "resolvent": { "sandbox": false } } }),
    );
    assert_eq!(
        values(
            &editor.query("open('../data.txt', read, S), read(S, X)"),
            "X"
        ),
        ["inside"]
    );
    for query in [reading, writing] {
        assert_contains(
            editor.query(query)["error"].as_str().unwrap(),
            "permission_error",
        );
    }
    assert!(!root.join("sub/made").exists());

    let mut editor = Editor::start(&root, json!({}), json!({ "sandbox": false }));
    editor.open(&uri_of(&root.join("sub/a.pl")), "");
    assert_eq!(values(&editor.query(reading), "X"), ["outside"]);
    editor.query(writing);
    assert!(root.join("sub/made").exists());
}

#[test]
fn a_run_dies_with_its_server() {
    let (mut editor, _folder) = editing_with(ENDLESS, json!({}), json!({ "events": true }));
    start_endless(&mut editor);
    editor.server.kill().unwrap();
    editor.wait_until_every_process_is_gone();
}
