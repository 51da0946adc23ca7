//! The lenses other than Run, and running tests, recording answers and run-time errors.

use serde_json::{Value, json};

use super::{FAMILY, editing, editing_with, values};
use crate::support::editor::{Editor, UNTITLED, uri_of};
use crate::support::{Folder, assert_contains};

const TESTS: &str = "\
double(X, Y) :- Y is 2 * X.
:- begin_tests(double).
test(two, Y == 4) :- double(2, Y).
test(two, Y == 5) :- double(2, Y).
test(unbound) :-
    double(_, _).
test(each, forall(member(X, [1, 2]))) :- double(X, 2).
:- end_tests(double).
test(outside).
?- double(1, Y).
%@ Y = 2.
?- double(3, Y).
";

fn titles(editor: &mut Editor) -> Vec<Value> {
    editor
        .lenses()
        .iter()
        .map(|lens| lens["command"]["title"].clone())
        .collect()
}

#[track_caller]
pub fn lens(editor: &mut Editor, title: &str) -> Value {
    let mut commands = editor
        .lenses()
        .into_iter()
        .map(|lens| lens["command"].clone());
    commands
        .find(|command| command["title"] == title)
        .expect("there is no such lens")
}

fn message(editor: &mut Editor) -> String {
    editor.receive("window/showMessage")["params"]["message"]
        .as_str()
        .unwrap()
        .to_owned()
}

fn statuses(result: &Value) -> Value {
    let tests = result["tests"].as_array().unwrap().iter();
    tests
        .map(|test| json!([test["id"], test["status"]]))
        .collect()
}

#[test]
fn all_lifts_the_limit_and_next_follows_it() {
    let (mut editor, _folder) =
        editing_with(FAMILY, json!({}), json!({ "limit": 1, "lenses": ["all"] }));
    assert_eq!(titles(&mut editor), ["Run", "All"]);
    let run = lens(&mut editor, "Run");
    editor.click(&run);
    assert_eq!(titles(&mut editor), ["Run", "Next answer", "All"]);
    let all = lens(&mut editor, "All");
    assert_eq!(values(&editor.click(&all), "Who"), ["bob", "ann"]);

    let params = json!({ "range": editor.range("?-"), "context": { "diagnostics": [] } });
    let actions = editor.document_request("codeAction", params).to_string();
    assert_contains(&actions, "Record the answers: ?- ancestor(tom, Who)");
}

#[test]
fn a_run_time_error_stays_at_its_goal_until_the_next_run_or_edit() {
    let (mut editor, _folder) = editing("half(X, Y) :- true, Y is X / 0.\n?- half(1, Y).\n");
    assert!(editor.diagnostics().is_empty());
    editor.query("half(1, Y)");
    let raised = editor.diagnostics().remove(0);
    assert_eq!(
        json!([raised["code"], raised["range"]]),
        json!(["runtime-error", editor.range("Y is X / 0")])
    );
    assert_contains(raised["message"].as_str().unwrap(), "?- half(1, Y)");
    editor.query("true");
    assert!(editor.diagnostics().is_empty());

    editor.query("half(1, Y)");
    assert_eq!(editor.diagnostics().len(), 1);
    editor.replace("?- half(1", ":- half(2");
    assert!(
        editor
            .diagnostics()
            .iter()
            .all(|it| it["code"] != "runtime-error")
    );
    editor.query("true");
    assert_eq!(editor.diagnostics().pop().unwrap()["code"], "runtime-error");
}

#[test]
fn a_test_runs_alone_from_its_lens() {
    let (mut editor, _folder) = editing(TESTS);
    let mut lenses = editor.lenses();
    lenses.retain(|lens| lens["command"]["title"] == "Run test");
    assert_eq!(lenses.len(), 4);
    let result = editor.click(&lenses[1]["command"]);
    assert_eq!(statuses(&result), json!([["double:two #2", "failed"]]));
    assert_contains(&message(&mut editor), "1 test: 1 failed");
    assert_eq!(editor.hints()[0]["label"], "⇒ failed: expected 5, got 4");

    let unit = lens(&mut editor, "Run tests");
    editor.click(&unit);
    assert_contains(&message(&mut editor), "5 tests: 2 passed, 3 failed");
    let hints = editor.hints();
    assert_eq!((hints.len(), &hints[0]["label"]), (4, &json!("⇒ passed")));
    assert_contains(hints[3]["label"].as_str().unwrap(), "failed");
    let range = editor.range("Y is 2 * X");
    editor.wait_for(|it| {
        it["params"]["diagnostics"]
            .as_array()
            .is_some_and(|all| all.iter().any(|it| it["range"] == range))
    });
}

#[test]
fn an_explorer_lists_and_runs_the_tests_of_the_workspace() {
    let plt = ":- begin_tests(a).\ntest(one) :- a(1).\n:- end_tests(a).\n";
    let folder = Folder::with(&[
        ("a.pl", "a(0).\n?- a(X).\n%@ X = 1.\n"),
        ("a.plt", plt),
        ("b.pl", "b.\n"),
    ]);
    let [subject, tests] = ["a.pl", "a.plt"].map(|name| uri_of(&folder.path().join(name)));
    let mut editor = Editor::start(folder.path(), json!({}), json!({ "events": true }));
    let files = editor.command("resolvent.listTests", json!({}));
    assert_eq!(
        json!([
            files[0]["uri"],
            files[0]["tests"][0]["id"],
            files[1]["uri"],
            files[1]["tests"][0]["unit"],
            files[2]
        ]),
        json!([subject, "?- a(X)", tests, "a", null])
    );

    let result = editor.command("resolvent.test", json!({ "uri": tests }));
    assert_eq!(statuses(&result), json!([["a:one", "failed"]]));
    assert_eq!(
        editor.received("resolvent/started")[0]["command"],
        "resolvent.test"
    );
    let events = editor.received("resolvent/event");
    assert_eq!(
        json!([events[0]["event"], events[0]["id"], events[1]["event"]]),
        json!(["test", "a:one", "done"])
    );

    editor.open(&subject, "a(1).\n?- a(X).\n%@ X = 1.\n");
    for (uri, id) in [(&tests, "a:one"), (&subject, "?- a(X)")] {
        let result = editor.command("resolvent.test", json!({ "uri": uri, "ids": [id] }));
        assert_eq!(statuses(&result), json!([[id, "passed"]]));
    }
    assert_contains(
        &editor.command_error("resolvent.test", json!({ "uri": tests, "ids": ["a:two"] })),
        "no test `a:two`",
    );
}

#[test]
fn an_endless_test_can_be_stopped() {
    let text = ":- begin_tests(a).\ntest(loop) :- repeat, fail.\n:- end_tests(a).\n";
    let (mut editor, _folder) = editing_with(text, json!({}), json!({ "events": true }));
    let request = editor.start_command(
        "resolvent.test",
        json!({ "uri": UNTITLED, "ids": ["a:loop"] }),
    );
    editor.receive("resolvent/started");
    let stop = lens(&mut editor, "Stop");
    editor.click(&stop);
    assert_eq!(editor.result(request)["status"], "cancelled");
}

#[test]
fn recording_edits_the_unsaved_buffer() {
    let capabilities =
        json!({ "workspace": { "applyEdit": true, "workspaceEdit": { "documentChanges": true } } });
    let text = "p('🙂').\r\np(b).\r\n?- p('🙂'), p(X).\r\n%@ old.\r\n?- p(c).\r\n";
    let (mut editor, _folder) = editing_with(text, capabilities, json!({}));
    let record = lens(&mut editor, "Record");
    let request = editor.start_command("resolvent.record", record["arguments"][0].clone());
    let offer = editor.receive("workspace/applyEdit");
    let new = "\r\n%@ X = 🙂 ;\r\n%@ X = b.";
    assert_eq!(
        offer["params"]["edit"]["documentChanges"],
        json!([{
            "textDocument": { "uri": UNTITLED, "version": 1 },
            "edits": [{ "range": editor.range("\r\n%@ old."), "newText": new }],
        }])
    );
    editor.replace("\r\n%@ old.", new);
    editor.reply(&offer, json!({ "applied": true }));
    assert_eq!(editor.result(request)["applied"], true);
    assert_eq!(message(&mut editor), "The answers are recorded.");

    editor.click(&record);
    assert_eq!(message(&mut editor), "The recorded answers are up to date.");
}

#[test]
fn recording_says_why_it_did_not() {
    let (mut editor, _folder) = editing("?- X is 1 / 0.\n?- X = 1.\n");
    let result = editor.command("resolvent.record", json!({ "uri": UNTITLED }));
    assert_eq!(
        result["edit"]["changes"][UNTITLED][0]["newText"],
        "\n%@ X = 1."
    );
    let text = message(&mut editor);
    for part in [
        "Nothing is recorded",
        "did not take the edit",
        "?- X is 1 / 0. failed",
    ] {
        assert_contains(&text, part);
    }
}

#[test]
fn a_chosen_strategy_stays_with_its_query() {
    let (mut editor, _folder) = editing_with(
        "path(X, Z) :- path(X, Y), edge(Y, Z).\npath(X, X).\nedge(a, b).\n?- path(a, To).\n",
        json!({}),
        json!({ "limit": 2 }),
    );
    assert_eq!(
        titles(&mut editor),
        ["Run", "All", "Strategy", "Tree", "Explain", "Record"]
    );
    let choose = lens(&mut editor, "Strategy");
    let mut answer = |choice: fn(&Value) -> Value| {
        let request = editor.start_command("resolvent.strategy", choose["arguments"][0].clone());
        let question = editor.receive("window/showMessageRequest");
        editor.reply(&question, choice(&question["params"]["actions"]));
        editor.result(request)
    };
    assert_eq!(answer(|_| Value::Null), Value::Null);
    assert_eq!(
        values(&answer(|actions| actions[1].clone()), "To"),
        ["a", "b"]
    );

    editor.replace("a, b", "a, c");
    lens(&mut editor, "Strategy: bfs");
    let run = lens(&mut editor, "Run");
    assert_eq!(values(&editor.click(&run), "To"), ["a", "c"]);
    let once = json!({ "uri": UNTITLED, "query": "path(a, c)", "strategy": "iddfs", "limit": 1 });
    assert_eq!(
        editor.command("resolvent.run", once)["answers"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn a_long_query_has_its_lenses_on_the_first_line_and_its_hint_on_the_last() {
    let (mut editor, _folder) = editing("?- X = 1,\r\n   Y = 2.\r\n");
    let lens = editor.lenses().remove(0);
    assert_eq!(lens["range"], editor.range("?- X = 1,"));
    editor.click(&lens["command"]);
    for (part, count) in [("?- X = 1,", 0), ("   Y = 2.", 1)] {
        let hints = editor.document_request("inlayHint", json!({ "range": editor.range(part) }));
        assert_eq!(hints.as_array().unwrap().len(), count);
    }
}
