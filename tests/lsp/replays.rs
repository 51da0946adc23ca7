//! The picture of a past run: it shows that run, and changes nothing.

use serde_json::{Value, json};

use super::{editing, editing_with, values};
use crate::support::assert_contains;
use crate::support::editor::Editor;

const BANK: &str = "\
:- dynamic balance/1, item/1.
balance(100).
item(a).
item(b).
withdraw(N, Left) :- retract(balance(B)), Left is B - N, assertz(balance(Left)).
take(X) :- retract(item(X)).
";

#[track_caller]
fn ask(editor: &mut Editor, query: &str) -> Value {
    let argument = json!({ "uri": editor.uri, "query": query, "session": true });
    editor.command("resolvent.run", argument)
}

#[track_caller]
fn explain(editor: &mut Editor, run: &Value, answer: Option<usize>) -> Value {
    let argument = json!({ "runId": run["runId"], "answer": answer, "show": false });
    editor.command("resolvent.explain", argument)
}

#[track_caller]
fn check_proof(explained: &Value, heading: &str) {
    assert_eq!(explained["picture"]["verdict"], "proved", "{explained}");
    assert_contains(&explained["outline"].to_string(), heading);
}

#[track_caller]
fn check_not_reproduced(explained: &Value, words: &str) {
    assert_eq!(
        json!([
            explained["error"],
            explained["picture"],
            explained["answers"]
        ]),
        json!(["not_reproduced", null, []]),
        "{explained}"
    );
    assert_contains(explained["message"].as_str().unwrap(), words);
}

fn reply(editor: &mut Editor, text: &str) {
    let question = editor.receive("resolvent/input");
    editor.reply(&question, json!({ "text": text }));
}

#[test]
fn an_answer_is_explained_in_the_database_that_it_had() {
    let (mut editor, _folder) = editing(BANK);
    let first = ask(&mut editor, "withdraw(30, Left), write(paid)");
    let refused = ask(&mut editor, "balance(100)");
    let second = ask(&mut editor, "withdraw(30, Left)");
    let taken = ask(&mut editor, "take(X)");
    check_proof(
        &explain(&mut editor, &first, Some(1)),
        "answer 1: Left = 70",
    );
    check_proof(&explain(&mut editor, &taken, Some(2)), "answer 2: X = b");
    assert_eq!(
        explain(&mut editor, &refused, None)["picture"]["verdict"],
        "failed"
    );
    let explained = explain(&mut editor, &second, Some(1));
    check_proof(&explained, "answer 1: Left = 40");
    assert_eq!(
        json!([explained["output"], explained["messages"]]),
        json!(["", []])
    );

    for run in [&second, &explained] {
        let tree = editor.command(
            "resolvent.trace",
            json!({ "runId": run["runId"], "show": false }),
        );
        assert_eq!(values(&tree, "Left"), ["40"]);
    }
    assert_eq!(values(&ask(&mut editor, "balance(B)"), "B"), ["40"]);
    editor.command("resolvent.reset", json!({}));
    check_proof(&explain(&mut editor, &second, None), "Left = 40");
}

#[test]
fn every_kind_of_earlier_query_is_repeated() {
    let (mut editor, _folder) = editing(BANK);
    ask(&mut editor, "op(700, xfx, likes), nb_setval(count, 7)");
    ask(&mut editor, "withdraw(1, _), throw(up)");
    ask(&mut editor, "withdraw(");
    ask(
        &mut editor,
        "call_cleanup((repeat, withdraw(2, _)), withdraw(4, _))",
    );
    for strategy in ["dfs", "bfs"] {
        let drawn = json!({
            "uri": editor.uri, "query": "withdraw(8, _)", "session": true, "strategy": strategy, "show": false,
        });
        editor.command("resolvent.trace", drawn);
    }
    let run = ask(
        &mut editor,
        "balance(B), nb_getval(count, C), _ = (a likes b)",
    );
    let explained = explain(&mut editor, &run, Some(1));
    check_proof(&explained, "B = 67, C = 7");
    assert_eq!(explained["messages"], json!([]));
}

#[test]
fn the_run_can_still_go_on() {
    let (mut editor, _folder) = editing(BANK);
    let run = ask(&mut editor, "between(1, 12, N)");
    check_proof(&explain(&mut editor, &run, Some(3)), "N = 3");
    let early = json!({ "runId": run["runId"], "answer": 12 });
    assert_contains(
        &editor.command_error("resolvent.explain", early),
        "no answer 12",
    );
    let rest = editor.command("resolvent.next", json!({ "runId": run["runId"] }));
    assert_eq!(values(&rest, "N"), ["11", "12"]);
    check_proof(&explain(&mut editor, &run, Some(12)), "N = 12");
    editor.replace("100", "200");
    let old = json!({ "runId": run["runId"] });
    assert_contains(
        &editor.command_error("resolvent.explain", old),
        "has changed",
    );
}

#[test]
fn input_and_random_numbers_are_those_of_the_run() {
    let program = ":- dynamic r/1.\n:- random(X), assertz(r(X)).\n";
    let (mut editor, _folder) = editing_with(program, json!({}), json!({ "events": true }));
    let request = editor.start_query("r(A), random(B), read(C), (true ; read(_))");
    reply(&mut editor, "ann.");
    let run = editor.result(request);
    let tree = editor.command("resolvent.trace", json!({ "runId": run["runId"] }));
    assert_eq!(tree["answers"], run["answers"]);
    assert_eq!(
        explain(&mut editor, &run, Some(1))["answers"],
        run["answers"]
    );
    assert_ne!(values(&editor.query("r(A)"), "A"), values(&run, "A"));

    let argument = json!({ "uri": editor.uri, "query": "read(X), random(Y), assertz(r(X-Y))", "session": true });
    let request = editor.start_command("resolvent.run", argument);
    reply(&mut editor, "bo.");
    editor.result(request);
    let run = ask(&mut editor, "r(X-Y)");
    let explained = explain(&mut editor, &run, Some(1));
    assert_eq!(
        json!([explained["answers"], explained["messages"]]),
        json!([run["answers"], []])
    );
}

#[test]
fn answers_with_variables_and_constraints_are_recognised() {
    let program = ":- use_module(library(clpfd)).\n:- table t/1.\nt(1).\nt(2).\np(f(X, _, X)).\nq(X) :- p(X).\n";
    let (mut editor, _folder) = editing(program);
    for query in [
        "q(X)",
        "length(L, 2), A = B",
        "dif(X, a), q(Y)",
        "X #> Y, Y #> 2",
        "t(X)",
        "freeze(X, q(_))",
        "X = f(X)",
    ] {
        for strategy in ["dfs", "bfs", "iddfs"] {
            let argument = json!({ "uri": editor.uri, "query": query, "strategy": strategy });
            let run = editor.command("resolvent.run", argument);
            let explained = explain(&mut editor, &run, None);
            assert_eq!(
                explained["answers"][0], run["answers"][0],
                "{query}: {explained}"
            );
        }
    }
}

#[test]
fn another_answer_is_never_explained_in_its_place() {
    let (mut editor, _folder) = editing(BANK);
    let run = editor.query("get_time(T)");
    check_not_reproduced(&explain(&mut editor, &run, Some(1)), "gives `T = ");
    let tree = editor.command("resolvent.trace", json!({ "runId": run["runId"] }));
    check_not_reproduced(&tree, "cannot be drawn");

    ask(&mut editor, "get_time(_T), assertz(item(_T))");
    let run = ask(&mut editor, "item(X)");
    check_not_reproduced(
        &explain(&mut editor, &run, Some(3)),
        "The database has changed since",
    );
    let explained = explain(&mut editor, &run, Some(1));
    check_proof(&explained, "X = a");
    assert_eq!(explained["messages"][0]["code"], "replay-inexact");
}

#[test]
fn a_query_that_was_stopped_does_not_hold_up_the_replay() {
    let (mut editor, _folder) = editing_with(BANK, json!({}), json!({ "events": true }));
    for (start, codes) in [("true", 0), ("withdraw(30, _)", 1)] {
        let query = format!("{start}, writeln(looping), repeat, fail");
        let argument = json!({ "uri": editor.uri, "query": query, "session": true });
        let request = editor.start_command("resolvent.run", argument);
        editor.wait_for(|message| message["params"]["text"] == "looping\n");
        editor.command("resolvent.stop", json!({}));
        editor.result(request);
        let run = ask(&mut editor, "balance(B)");
        let explained = explain(&mut editor, &run, Some(1));
        assert_eq!(explained["answers"], run["answers"]);
        assert_eq!(explained["messages"].as_array().unwrap().len(), codes);
    }
}

#[test]
fn no_file_is_written_a_second_time() {
    let (mut editor, folder) = editing_with(BANK, json!({}), json!({ "sandbox": false }));
    let run = ask(
        &mut editor,
        "open('log.txt', append, _S), write(_S, x), close(_S)",
    );
    check_not_reproduced(&explain(&mut editor, &run, Some(1)), "raises an error");
    let later = ask(&mut editor, "exists_file('log.txt')");
    check_proof(&explain(&mut editor, &later, Some(1)), "exists_file");
    let log = std::fs::read_to_string(folder.path().join("log.txt"));
    assert_eq!(log.unwrap(), "x");
}
