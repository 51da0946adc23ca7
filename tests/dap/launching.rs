//! Starting and ending a run, its input and output, and faulty messages.

use serde_json::{Value, json};

use super::FAMILY;
use super::client::Debugger;
use crate::support::editor::{Editor, uri_of};
use crate::support::{Folder, assert_contains};

/// The exit status and the standard output of a run without stops.
fn outcome(program: &str, arguments: Value) -> (Value, String) {
    let mut debugger = Debugger::on(program);
    debugger.launch(arguments);
    (
        debugger.finish("configurationDone"),
        debugger.shown("stdout"),
    )
}

#[test]
fn answers_are_printed_as_at_a_top_level_with_and_without_debugging() {
    let ten: String = (1..10).map(|it| format!("X = {it} ;\n")).collect();
    for (query, status, expected) in [
        ("?- parent(tom, X).", 0, "X = bob ;\nX = liz.\n".to_owned()),
        ("parent(liz, _)", 1, "false.\n".to_owned()),
        ("between(1, inf, X)", 0, format!("{ten}X = 10 ; ...\n")),
        ("write(bye), halt(7)", 7, "bye".to_owned()),
    ] {
        for no_debug in [false, true] {
            let found = outcome(FAMILY, json!({ "query": query, "noDebug": no_debug }));
            assert_eq!(found, (status.into(), expected.clone()), "{query}");
        }
    }
}

#[test]
fn without_a_query_the_file_decides() {
    let main = ":- initialization(main, main).\nmain :- current_prolog_flag(argv, A), last(A, L), print(L).\n";
    assert_eq!(outcome(main, json!({ "args": ["x"] })).1, "x\ntrue.\n");
    let queries = ":- module(m, []).\nown(1).\n?- own(A).\n% ?- own(B).\n";
    assert_eq!(outcome(queries, json!({})).1, "A = 1.\n");
    assert_eq!(outcome(queries, json!({ "line": 4 })).1, "B = 1.\n");
}

#[test]
fn a_bad_launch_says_what_is_wrong() {
    let mut debugger = Debugger::on("fact.\n");
    for (arguments, expected) in [
        (json!({}), "needs a `program`"),
        (
            json!({ "program": 3 }),
            "the `program` of the launch is faulty",
        ),
        (json!({ "program": "none.pl" }), "none.pl does not exist"),
        (json!({ "program": "." }), "is a folder"),
        (
            json!({ "program": "main.pl", "cwd": "none" }),
            "cannot enter the folder",
        ),
        (
            json!({ "program": "main.pl", "memory": "much" }),
            "such as 500M",
        ),
        (json!({ "program": "main.pl" }), "add a line `?- Goal.`"),
        (
            json!({ "program": "main.pl", "query": "fact(" }),
            "the query cannot be run",
        ),
    ] {
        assert_contains(&debugger.refusal("launch", arguments), expected);
    }
    debugger.launch(json!({ "query": "fact" }));
    assert_eq!(debugger.finish("configurationDone"), 0);
}

#[test]
fn loading_reports_its_errors_with_their_places_and_a_halt() {
    let mut debugger = Debugger::on("a.\nb(:- .\n:- initialization(halt).\n");
    debugger.launch(json!({ "query": "a" }));
    let error = debugger.see("error");
    assert_eq!(
        json!([error["source"]["name"], error["line"]]),
        json!(["main.pl", 2])
    );
    debugger.see("initialization(main, main)");
    debugger.event("terminated");
}

#[test]
fn the_sandbox_and_the_memory_limit_hold() {
    let mut debugger = Debugger::on("");
    debugger.launch(json!({ "query": "open('made.txt', write, _)", "sandbox": true }));
    assert_eq!(debugger.finish("configurationDone"), 2);
    assert_contains(&debugger.shown("stderr"), "sandbox");
    assert!(!debugger.folder.path().join("made.txt").exists());
    let query = "catch(length(_, 1000000), error(resource_error(_), _), write(full))";
    assert_eq!(
        outcome("", json!({ "query": query, "memory": "4M" })).1,
        "full\ntrue.\n"
    );
}

#[test]
fn input_is_typed_in_the_console() {
    let mut debugger = Debugger::on("?- write('Name? '), read(A), read(B).\n");
    debugger.launch(json!({}));
    debugger.request("configurationDone", json!({}));
    debugger.see("waits for input");
    assert_eq!(debugger.shown("stdout"), "Name? \n");
    debugger.refusal("evaluate", json!({ "expression": "A", "context": "hover" }));
    debugger.evaluate("repl", "ann.");
    debugger.see("waits for input");
    debugger.evaluate("repl", "^D");
    debugger.see("A = ann, B = end_of_file.");
}

#[test]
fn a_breakpoint_that_is_set_at_a_prompt_holds_and_lines_can_be_typed_ahead() {
    let mut debugger = Debugger::on("ask(A-B) :- read(A), read(B),\n    nl.\n?- ask(Pair).\n");
    debugger.launch(json!({}));
    debugger.request("configurationDone", json!({}));
    debugger.see("waits for input");
    let source = json!({ "path": debugger.folder.path().join("main.pl") });
    debugger.send("setBreakpoints", json!({ "source": source, "lines": [2] }));
    debugger.evaluate("repl", "one.");
    debugger.evaluate("repl", "two.");
    assert_eq!(debugger.event("stopped")["reason"], "breakpoint");
    assert_eq!(debugger.evaluate("repl", "A == one"), "A = one.");
    assert_eq!(debugger.scope(0), ["A = one", "B = two"]);
}

#[test]
fn a_flood_of_output_is_cut_short() {
    let (_, shown) = outcome(
        "",
        json!({ "query": "forall(between(1, 300, _), format('~*c~n', [10000, 0'x]))" }),
    );
    assert!((1 << 19..2 << 20).contains(&shown.len()), "{}", shown.len());
}

#[test]
fn a_program_that_does_not_return_can_be_ended() {
    for program in [
        "?- write(here), repeat, fail.",
        "?- write(here), flush_output, sleep(1000).",
        "?- write(here), repeat, read(_), fail.",
        ":- write(here), repeat, fail.",
    ] {
        for command in ["terminate", "disconnect", "closing the input"] {
            let mut debugger = Debugger::on(program);
            debugger.send("launch", json!({ "program": "main.pl" }));
            debugger.send("configurationDone", json!({}));
            while debugger.see("here")["category"] != "stdout" {}
            assert_eq!(
                debugger.request("threads", json!({}))["threads"][0]["id"],
                1
            );
            if command == "terminate" {
                debugger.request(command, json!({}));
                debugger.event("terminated");
            } else if command == "disconnect" {
                debugger.request(command, json!({}));
            }
            assert!(
                debugger.has_exited(command != "disconnect"),
                "{program} {command}"
            );
        }
    }
}

#[test]
fn a_faulty_message_costs_one_request() {
    let mut debugger = Debugger::on(FAMILY);
    assert_eq!(
        debugger.refusal("stackTrace", json!({})),
        "no program is running"
    );
    debugger.launch(json!({ "stopOnEntry": true }));
    debugger.go("configurationDone");
    for body in ["{", "[1]", "7", "{\"seq\":\"x\"}"] {
        debugger.send_body(body);
        debugger.see("could not be read");
    }
    for (command, arguments) in [
        ("fly", json!({})),
        ("launch", json!({ "program": "main.pl" })),
        ("scopes", json!({ "frameId": 99 })),
        ("scopes", json!("text")),
        ("variables", json!({ "variablesReference": 0 })),
        ("evaluate", json!({})),
        ("exceptionInfo", json!({})),
        (
            "setBreakpoints",
            json!({ "source": {}, "breakpoints": [{ "line": -1 }] }),
        ),
    ] {
        debugger.refusal(command, arguments);
    }
    assert_eq!(debugger.finish("continue"), 0);
}

const TESTS: &str = ":- begin_tests(sums, [setup(write(unit))]).
helper(2).
test('one more', [setup(X = 1), cleanup(write(clean)), Y == 3]) :-
    helper(Z),
    add(X, Z, Y).
:- end_tests(sums).
?- A = 1.
?- B = 2.
";

#[test]
fn the_language_server_gives_the_launch_of_a_test_to_a_client_that_can_debug() {
    let folder = Folder::with(&[
        ("sum.pl", "add(A, B, C) :- C is A + B.\n"),
        ("sum.plt", TESTS),
    ]);
    let uri = uri_of(&folder.path().join("sum.plt"));
    let debug_lenses = |editor: &mut Editor| {
        editor.open(&uri, TESTS);
        let commands = editor.lenses().into_iter().map(|it| it["command"].clone());
        Vec::from_iter(commands.filter(|it| it["title"] == "Debug"))
    };
    assert!(debug_lenses(&mut Editor::plain(folder.path())).is_empty());
    let mut editor = Editor::start(
        folder.path(),
        json!({}),
        json!({ "debugger": true, "memory": "64M" }),
    );
    let lenses = debug_lenses(&mut editor);
    assert_eq!(lenses.len(), 3);
    assert_eq!(editor.click(&lenses[1])["query"], "B = 2");
    let choices = editor.command("resolvent.debug", json!({ "uri": uri }));
    assert_eq!(
        choices["queries"][0],
        json!({ "query": "A = 1", "line": 7 })
    );

    let launch = editor.click(&lenses[2]);
    assert_eq!(launch["sandbox"], true);
    let mut debugger = Debugger::start(folder, json!({}));
    debugger.launch(launch);
    debugger.break_at("sum.plt", json!([{ "line": 5 }]));
    debugger.go("configurationDone");
    assert_eq!(debugger.top(), "Call: add(1, 2, Y) @5");
    assert_eq!(debugger.finish("continue"), 0);
    assert_eq!(debugger.shown("stdout"), "unitclean\ntrue.\n");
}
