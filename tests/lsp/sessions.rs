//! Queries that share one database, and what the user is told when that is lost.

use serde_json::{Value, json};

use super::{editing, editing_with, values};
use crate::support::editor::{Editor, uri_of};
use crate::support::{Folder, assert_contains};

const PROGRAM: &str = "\
:- dynamic known/1.
:- write(loading).
ask(Question) :- write(Question), catch(read(Reply), _, Reply = no), assertz(known(Question-Reply)).
?- known(X).
";

fn with_events(text: &str) -> (Editor, Folder) {
    editing_with(text, json!({}), json!({ "events": true }))
}

fn start(editor: &mut Editor, query: &str) -> u64 {
    let argument = json!({ "uri": editor.uri, "query": query, "session": true });
    editor.start_command("resolvent.run", argument)
}

#[track_caller]
fn ask(editor: &mut Editor, query: &str) -> Value {
    let request = start(editor, query);
    editor.result(request)
}

#[track_caller]
fn check_known(editor: &mut Editor, expected: &[&str]) {
    let result = ask(editor, "known(X)");
    assert_eq!(values(&result, "X"), expected);
    assert_eq!(result["messages"], json!([]));
}

/// Asserts that the client is told at once that the session ended, and so is the next query, which
/// finds the database as loaded.
#[track_caller]
fn check_lost(editor: &mut Editor, reason: &str, words: &str) {
    let ended = editor.receive("resolvent/sessionEnded")["params"].clone();
    assert_eq!(
        json!([ended["uri"], ended["reason"]]),
        json!([editor.uri, reason])
    );
    assert_contains(ended["message"].as_str().unwrap(), words);
    let result = ask(editor, "known(X)");
    assert_eq!(
        json!([result["answers"], result["messages"][0]["code"]]),
        json!([[], "session-reloaded"])
    );
    assert_contains(result["messages"][0]["message"].as_str().unwrap(), words);
    check_known(editor, &[]);
}

fn await_output(editor: &mut Editor, text: &str) {
    editor.wait_for(|message| message["params"]["text"] == text);
}

#[test]
fn clauses_flags_global_variables_and_operators_stay() {
    let (mut editor, _folder) = editing(PROGRAM);
    let setup = "assertz(known(1)), nb_setval(count, 7), flag(turns, _, 3), op(700, xfx, likes), \
                 set_prolog_flag(double_quotes, atom)";
    assert_eq!(ask(&mut editor, setup)["output"], "loading");
    let query =
        "known(K), nb_getval(count, C), flag(turns, T, T), (ann likes \"tea\") = likes(_, L)";
    let result = ask(&mut editor, query);
    assert_eq!(
        json!([result["answers"][0]["bindings"], result["output"]]),
        json!([{ "K": "1", "C": "7", "T": "3", "L": "tea" }, ""])
    );
}

#[test]
fn a_run_outside_the_session_is_fresh_and_leaves_it_alone() {
    let (mut editor, _folder) = editing(PROGRAM);
    let open = ask(&mut editor, "assertz(known(shared)), between(1, 15, N)");
    assert!(values(&editor.query("known(X)"), "X").is_empty());
    for _ in 0..6 {
        editor.query("assertz(known(private)), repeat");
    }
    let rest = editor.command("resolvent.next", json!({ "runId": open["runId"] }));
    assert_eq!(values(&rest, "N"), ["11", "12", "13", "14", "15"]);
    check_known(&mut editor, &["shared"]);
    assert_eq!(editor.hints()[0]["label"], "⇒ false");
}

#[test]
fn trees_and_explanations_see_the_database_and_change_it() {
    let (mut editor, _folder) = editing(&format!(
        ":- use_module(library(search)).\n{PROGRAM}step(a, b, 1).\nguess(_, 0).\n\
         portray(a) :- assertz(known(drawn)), write(a).\n"
    ));
    let mut draw = |command: &str, query: &str| {
        let argument = json!({ "uri": editor.uri, "query": query, "session": true, "show": false });
        editor.command(command, argument)["picture"].clone()
    };
    assert_eq!(draw("resolvent.trace", "assertz(known(1))")["kind"], "sld");
    let explained = draw("resolvent.explain", "known(1), assertz(known(2))");
    assert_eq!(explained["verdict"], "proved");
    let search = "known(2), assertz(known(3)), astar(step, guess, a, =(b), _, _)";
    assert_eq!(draw("resolvent.trace", search)["kind"], "search");
    check_known(&mut editor, &["1", "2", "3"]);
}

#[test]
fn a_picture_that_repeats_its_goals_leaves_the_database_alone() {
    let (mut editor, _folder) = editing(PROGRAM);
    ask(&mut editor, "assertz(known(1))");
    for command in ["resolvent.trace", "resolvent.explain"] {
        let argument = json!({
            "uri": editor.uri, "query": "known(1), assertz(known(2)), true, true",
            "session": true, "strategy": "bfs", "show": false,
        });
        let result = editor.command(command, argument);
        assert_eq!(result["messages"][0]["code"], "session-unchanged");
        check_known(&mut editor, &["1"]);
    }
}

#[test]
fn each_query_has_its_own_strategy() {
    let (mut editor, _folder) = editing("n(deep) :- m.\nn(shallow).\nm :- o.\no.\n?- n(X).\n");
    let here = json!({ "uri": editor.uri, "position": editor.position("?-"), "strategy": "bfs" });
    editor.command("resolvent.strategy", here);
    assert_eq!(values(&ask(&mut editor, "n(X)"), "X"), ["deep", "shallow"]);
    let once = json!({ "uri": editor.uri, "query": "n(X)", "session": true, "strategy": "bfs" });
    let result = editor.command("resolvent.run", once);
    assert_eq!(values(&result, "X"), ["shallow", "deep"]);
    assert_eq!(values(&ask(&mut editor, "n(X)"), "X"), ["deep", "shallow"]);
}

#[test]
fn failure_and_errors_keep_the_database() {
    let (mut editor, _folder) = editing(PROGRAM);
    ask(&mut editor, "assertz(known(1)), fail");
    for query in ["assertz(known(2)), throw(up)", "known(", "nothing(here)"] {
        assert_eq!(ask(&mut editor, query)["status"], "error");
    }
    check_known(&mut editor, &["1", "2"]);
}

#[test]
fn a_dialogue_is_remembered_and_its_unread_input_is_not() {
    let (mut editor, _folder) = with_events(PROGRAM);
    let replies = [
        ("fever", json!({ "text": "yes. stray.\nstray.\n" })),
        ("cough", Value::Null),
        ("rash", json!({ "text": "no." })),
    ];
    for (symptom, reply) in replies {
        let request = start(&mut editor, &format!("ask({symptom})"));
        let question = editor.receive("resolvent/input");
        editor.reply(&question, reply);
        editor.result(request);
    }
    check_known(&mut editor, &["fever-yes", "cough-end_of_file", "rash-no"]);
}

#[test]
fn a_stop_keeps_the_database_and_invents_no_reply() {
    let (mut editor, _folder) = with_events(PROGRAM);
    let request = start(
        &mut editor,
        "assertz(known(1)), writeln(looping), repeat, fail",
    );
    await_output(&mut editor, "looping\n");
    editor.command("resolvent.stop", json!({}));
    assert_eq!(editor.result(request)["status"], "cancelled");

    let request = start(&mut editor, "assertz(known(2)), ask(fever)");
    let question = editor.receive("resolvent/input");
    editor.command("resolvent.stop", question["params"].clone());
    assert_eq!(editor.result(request)["status"], "cancelled");
    editor.reply(&question, json!({ "text": "late." }));
    check_known(&mut editor, &["1", "2"]);
}

#[test]
fn the_time_limit_keeps_the_database() {
    let (mut editor, _folder) = editing_with(PROGRAM, json!({}), json!({ "timeout": 2 }));
    let result = ask(&mut editor, "assertz(known(1)), repeat, fail");
    assert_eq!(result["status"], "timeout");
    check_known(&mut editor, &["1"]);
}

#[test]
fn the_next_query_closes_an_open_one_and_keeps_its_changes() {
    let (mut editor, _folder) = with_events(PROGRAM);
    let query = "between(1, 9, N), assertz(known(N))";
    let argument = json!({ "uri": editor.uri, "query": query, "session": true, "limit": 1 });
    let open = json!({ "runId": editor.command("resolvent.run", argument)["runId"] });
    editor.command("resolvent.next", open.clone());
    check_known(&mut editor, &["1", "2"]);
    assert_eq!(editor.receive("resolvent/closed")["params"], open);
    assert_contains(
        &editor.command_error("resolvent.next", open),
        "run the query again",
    );
}

#[test]
fn closing_a_query_runs_its_cleanup_handlers() {
    let (mut editor, _folder) = editing(PROGRAM);
    let nested = "call_cleanup(call_cleanup(repeat, assertz(known(inner))), assertz(known(outer)))";
    ask(&mut editor, nested);
    check_known(&mut editor, &["inner", "outer"]);
    ask(&mut editor, "call_cleanup(repeat, throw(up))");
    let next = ask(&mut editor, "known(X)");
    assert_eq!(values(&next, "X"), ["inner", "outer"]);
    assert_contains(
        next["messages"][0]["message"].as_str().unwrap(),
        "up was thrown",
    );
}

#[test]
fn queries_take_turns_in_their_order() {
    let (mut editor, _folder) = with_events(PROGRAM);
    let first = start(&mut editor, "ask(fever)");
    let question = editor.receive("resolvent/input");
    let queued = [
        "assertz(known(1)), repeat",
        "assertz(known(no))",
        "assertz(known(2))",
    ]
    .map(|query| start(&mut editor, query));
    editor.notify("$/cancelRequest", json!({ "id": queued[1] }));
    editor.wait_for(|message| message["params"]["status"] == "cancelled");
    editor.reply(&question, json!({ "text": "yes." }));
    editor.result(first);
    let overtaken = editor.result(queued[0]);
    assert_contains(
        overtaken["messages"][0]["message"].as_str().unwrap(),
        "Queued behind `?- ask(fever)`",
    );
    editor.command_error("resolvent.next", json!({ "runId": overtaken["runId"] }));
    editor.result(queued[2]);
    check_known(&mut editor, &["fever-yes", "1", "2"]);
}

#[test]
fn an_edit_a_reset_and_a_halt_reload_and_say_so() {
    let (mut editor, _folder) = with_events(PROGRAM);
    ask(&mut editor, "assertz(known(1))");
    editor.replace("loading", "again");
    check_lost(&mut editor, "changed", "Untitled-1 has changed");

    let request = start(&mut editor, "assertz(known(1)), ask(fever)");
    editor.receive("resolvent/input");
    editor.command("resolvent.reset", json!({ "uri": editor.uri }));
    assert_eq!(editor.result(request)["status"], "cancelled");
    check_lost(&mut editor, "reset", "the session was reset");

    let halted = ask(&mut editor, "assertz(known(1)), halt");
    assert_eq!(halted["messages"][0]["code"], "session-ended");
    check_lost(&mut editor, "halted", "the program halted");
}

#[test]
fn a_plain_client_is_told_of_a_reload() {
    let (mut editor, _folder) = editing(PROGRAM);
    ask(&mut editor, "assertz(known(1))");
    editor.receive("window/showMessage");
    editor.replace("loading", "again");
    ask(&mut editor, "known(X)");
    let shown = editor.receive("window/showMessage")["params"]["message"].clone();
    assert_contains(shown.as_str().unwrap(), "The program was reloaded");
}

#[test]
fn a_program_that_was_stopped_while_loading_begins_no_session() {
    let (mut editor, _folder) = with_events(":- read(_).\n:- dynamic known/1.\n");
    let request = start(&mut editor, "true");
    editor.receive("resolvent/input");
    editor.command("resolvent.stop", json!({}));
    assert_eq!(editor.result(request)["status"], "cancelled");
    editor.replace(":- read(_).", "");
    check_lost(&mut editor, "not-loaded", "did not finish loading");
}

#[cfg(unix)]
#[test]
fn a_lost_process_is_reported() {
    let options = json!({ "events": true, "sandbox": false });
    let (mut editor, _folder) = editing_with(PROGRAM, json!({}), options);
    let crashed = ask(&mut editor, "assertz(known(1)), shell('kill -KILL $PPID')");
    assert_eq!(
        json!([crashed["status"], crashed["messages"][0]["code"]]),
        json!(["error", "session-ended"])
    );
    check_lost(&mut editor, "crashed", "ended unexpectedly");

    // Opening a pipe that has no writer is one step that never ends.
    let stuck = "assertz(known(1)), shell('mkfifo pipe'), write(stuck), flush_output, see(pipe)";
    let request = start(&mut editor, stuck);
    await_output(&mut editor, "stuck");
    let queued = start(&mut editor, "assertz(known(2))");
    editor.notify("$/cancelRequest", json!({ "id": request }));
    let queued = editor.result(queued);
    assert_contains(
        queued["messages"][1]["message"].as_str().unwrap(),
        "was not run",
    );
    check_lost(&mut editor, "killed", "would not stop");
}

#[test]
fn only_the_files_of_the_program_end_its_session() {
    let main = ":- dynamic known/1.\n:- consult(rules).\n";
    let folder = Folder::with(&[("main.pl", main), ("rules.pl", "r."), ("data.txt", "1.")]);
    let uri = |name: &str| uri_of(&folder.path().join(name));
    let mut editor = Editor::start(folder.path(), json!({}), json!({ "events": true }));
    editor.open(&uri("main.pl"), main);
    ask(
        &mut editor,
        "open('data.txt', read, S), read(S, X), close(S), assertz(known(X))",
    );

    folder.write("data.txt", "2.");
    editor.open(&uri("rules.pl"), "r.");
    let rules = json!({ "textDocument": { "uri": uri("rules.pl") } });
    editor.notify("textDocument/didClose", rules);
    editor.open(&uri("other.pl"), "other(old).");
    editor.replace("old", "new");
    editor.uri = uri("main.pl");
    check_known(&mut editor, &["1"]);
    assert_eq!(
        values(&ask(&mut editor, "consult(other), other(X)"), "X"),
        ["new"]
    );
    check_known(&mut editor, &["1"]);

    editor.open(&uri("other.pl"), "other(newer).");
    editor.uri = uri("main.pl");
    check_lost(&mut editor, "changed", "other.pl has changed");
    std::fs::remove_file(folder.path().join("rules.pl")).unwrap();
    editor.receive("resolvent/sessionEnded");
    assert_eq!(ask(&mut editor, "r")["status"], "error");
    folder.write("rules.pl", "r.");
    assert_eq!(ask(&mut editor, "r")["status"], "exhausted");
}

#[test]
fn each_file_has_its_own_session_up_to_a_limit() {
    let (mut editor, _folder) = with_events(PROGRAM);
    let first = editor.uri.clone();
    ask(&mut editor, "assertz(known(1))");
    for number in 0..8 {
        editor.open(&format!("untitled:other-{number}"), PROGRAM);
        check_known(&mut editor, &[]);
    }
    editor.uri = first;
    check_lost(&mut editor, "displaced", "8 latest sessions");
}

#[test]
fn a_session_dies_with_its_server() {
    let (mut editor, _folder) = editing(PROGRAM);
    ask(&mut editor, "true");
    editor.server.kill().unwrap();
    editor.wait_until_every_process_is_gone();
}

#[test]
fn the_edits_that_an_explanation_tries_do_not_stay_in_the_session() {
    let (mut editor, _folder) =
        editing(":- dynamic known/1.\nbig(X) :- X > 1, assertz(known(X)).\n");
    let argument = json!({ "uri": editor.uri, "query": "big(1)", "session": true, "show": false });
    let explained = editor.command("resolvent.explain", argument);
    assert!(
        explained["outline"]
            .to_string()
            .contains("the query succeeds"),
        "{explained}"
    );
    assert_eq!(ask(&mut editor, "big(1)")["answers"], json!([]));
    check_known(&mut editor, &[]);
}
