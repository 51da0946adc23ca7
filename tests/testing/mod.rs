//! `resolvent test`: finding tests, their limits, tests that cannot be loaded, and the reports.

mod answers;
mod plunit;

use std::fs;

use serde_json::Value;

use crate::support::{Folder, Outcome, assert_contains};

fn unit(tests: &str) -> String {
    format!("p(1).\np(2).\n:- begin_tests(u).\n{tests}\n:- end_tests(u).\n")
}

fn test_program(program: &str, options: &[&str]) -> Outcome {
    Folder::with(&[("a.pl", program)]).run(&[&["test", "a.pl"], options].concat())
}

fn results(program: &str, options: &[&str]) -> Vec<Value> {
    let mut events = test_program(program, &[&["--json"], options].concat()).json_lines();
    let is_error = |event: &&Value| event["severity"] == "error";
    assert_eq!(events.iter().find(is_error), None);
    events.retain(|event| event["event"] == "test");
    events
}

/// Asserts that each result has the status that its line names, as the test's name or in a comment
/// after the query.
#[track_caller]
fn check(program: &str, options: &[&str], count: usize) {
    let results = results(program, options);
    for result in &results {
        let line = program
            .lines()
            .nth(result["line"].as_u64().unwrap() as usize - 1);
        let status = result["status"].as_str().unwrap();
        assert!(line.unwrap().contains(status), "{line:?} gave {result}");
    }
    assert_eq!(results.len(), count, "{results:#?}");
}

#[test]
fn a_failure_shows_expected_beside_actual() {
    let tests = "test(a, X == [1]) :- write(hello), X = [2].\n\
                 test(b) :- p(X), X == 3.\n\
                 test(c) :- p(X), atom_length(f(X), _).";
    let outcome = test_program(&unit(tests), &[]);
    assert_eq!(outcome.status, Some(1));
    for part in [
        "FAILED a.pl:4: u:a\n    wrong answer (compared with ==)\n    expected: [1]\n    actual:   [2]\n    output:   hello\n",
        "FAILED a.pl:5: u:b\n    wrong answer (compared with ==)\n    expected: 3\n    actual:   1\n",
        "at:       a.pl:6:18, in atom_length(f(X), _)\n",
        "3 tests: 3 failed\n",
    ] {
        assert_contains(&outcome.stdout, part);
    }
}

#[test]
fn no_test_is_a_failure_and_a_load_error_is_an_error() {
    test_program("p.\n?- p.\n", &[])
        .is(1, "")
        .says("no test was found");
    Folder::with(&[])
        .run(&["test", "."])
        .is(1, "")
        .says("no test was found");
    Folder::with(&[])
        .run(&["test", "a.pl"])
        .is(2, "")
        .says("cannot read a.pl");
    test_program(&unit(":- dynamic(nodnet).\ntest(b) :- true."), &[])
        .is(2, "1 test: 1 passed, 1 error besides\n")
        .says("nodnet");
    test_program(&(unit("test(a) :- true.") + ":- halt.\n"), &[])
        .is(2, "1 test: 1 passed, 1 error besides\n")
        .says("halt(0)");
}

#[test]
fn a_limit_costs_only_one_test() {
    let tests = "\
        :- dynamic(tidied/0).
        grow(X) :- grow(f(X)), p(X).
        test(failed, cleanup(assertz(tidied))) :- with_output_to(string(_), (repeat, catch(fail, _, true))).
        test(passed) :- tidied, current_output(S), stream_property(S, alias(user_output)).
        test(failed) :- grow(a).
        test(failed) :- open('new.txt', write, _).
        test(passed) :- p(1).";
    let program = unit(tests) + "?- repeat, write(x), fail. % failed\n%@ false.\n";
    check(
        &program,
        &["--timeout", "2", "--memory", "20M", "--sandbox"],
        6,
    );
}

#[test]
fn a_test_that_is_stuck_in_a_built_in_is_left_behind() {
    let tests = "\
        test(passed) :- assertz(seen).
        test(failed) :- X is 7 ** (10 ** 9), X > 0.
        test(passed, all(X == [1])) :- seen, X = 1.";
    check(&unit(tests), &["--timeout", "1"], 3);
}

#[test]
fn a_folder_pairs_each_test_file_with_its_subject() {
    let tests = "pending :- current_prolog_flag(argv, ['--all'|_]).\n\
                 :- begin_tests(t).\n\
                 test(first, condition(true)) :- answer(_).\n\
                 test(second, condition(pending)) :- answer(X), X == 1.\n\
                 :- end_tests(t).\n";
    let folder = Folder::with(&[
        ("a/one.pl", "answer(1)."),
        ("a/one_tests.plt", tests),
        ("b/two.pl", "answer(2)."),
        ("b/two.plt", &format!(":- ensure_loaded(two).\n{tests}")),
        ("b/script.pl", ":- halt(3)."),
    ]);
    folder.run(&["test", "."]).is(
        0,
        "a/one.pl + a/one_tests.plt: 1 passed, 1 skipped\n\
         b/two.pl + b/two.plt: 1 passed, 1 skipped\n\n4 tests: 2 passed, 2 skipped\n",
    );
    folder
        .run(&["test", "a/one_tests.plt", "--", "--all"])
        .is(0, "2 tests: 2 passed\n");
    let all = folder.run(&["test", ".", "--", "--all"]);
    assert_eq!(all.status, Some(1));
    assert_contains(&all.stdout, "4 tests: 3 passed, 1 failed");
}

#[test]
fn a_plt_file_sees_what_its_subject_does_not_export() {
    let tests =
        ":- use_module(m).\n:- begin_tests(m).\ntest(a) :- own, shared.\n:- end_tests(n).\n";
    let folder = Folder::with(&[
        ("m.pl", ":- module(m, [shared/0]).\nown.\nshared.\n"),
        ("m.plt", tests),
    ]);
    folder
        .run(&["test", "."])
        .is(0, "1 test: 1 passed\n")
        .says("end_tests(n) ends the unit m");
    folder
        .run(&["run", "m.pl", "-g", "load_test_files([]), run_tests"])
        .is(0, "")
        .says("1 passed");
}

#[test]
fn junit_has_every_test_and_load_error() {
    let tests = "test(a) :- p(1).\ntest('<b>', X == 1) :- put_char('\\e'), X = 2.\ntest(c, blocked(x)) :- true.\np(.";
    let folder = Folder::with(&[("a.pl", &unit(tests))]);
    assert_eq!(
        folder.run(&["test", "a.pl", "--junit", "out.xml"]).status,
        Some(2)
    );
    let xml = fs::read_to_string(folder.path().join("out.xml")).unwrap();
    for part in [
        r#"<testsuite name="a.pl" tests="4" failures="1" errors="1" skipped="1""#,
        r#"<testcase classname="u" name="&lt;b&gt;" file="a.pl" line="5""#,
        "expected: 1\nactual: 2\n</failure>",
        r#"<skipped message="blocked: x"/>"#,
        r#"<error type="syntax""#,
        "<system-out>\u{fffd}</system-out>",
    ] {
        assert_contains(&xml, part);
    }
    assert_eq!(
        folder.run(&["test", "--junit", "a.pl", "a.pl"]).status,
        Some(2)
    );
    assert_contains(
        &folder.run(&["test", "--junit", "-", "a.pl"]).stdout,
        "<skipped",
    );
}

#[test]
fn a_test_that_is_not_loaded_fails() {
    let programs = [
        unit("test(failed) :- p(1.\ntest(passed) :- p(1)."),
        unit("test(failed) :- p(1)\ntest(passed) :- p(1)."),
        unit("test(failed) :- p(1),\ntest(passed) :- p(1)."),
        unit("test(passed). test(failed, X == :- p(X)."),
        unit("test(failed :- true.\ntest (failed) :- true."),
        unit("test(failed) :- write('a).\ntest(passed) :- p(1)."),
        unit("test(failed) :- X #= 1, p(X).\ntest(passed)."),
        unit("test(failed), true.\ntest(passed)."),
        unit("test(failed, nodnet) :- true.\ntest(passed)."),
        unit("test(passed).\n/* unclosed\ntest(failed)."),
        unit("test(passed).\n:- halt.\ntest(failed)."),
        ":- begin_tests(u\ntest(failed).\ntest(failed, fail).\n:- end_tests(u).".to_owned(),
        unit(
            ":- if(fail).\ntest(a) :- (.\n:- endif.\ntest(b, forall(fail)).\ntest(failed) :- (.\ntest(passed).",
        ),
    ];
    for program in programs {
        let outcome = test_program(&program, &["--json"]);
        assert_eq!(outcome.status, Some(2), "{program}");
        let mut results = outcome.json_lines();
        results.retain(|event| event["event"] == "test");
        assert_eq!(results.len(), 2, "{program}\n{results:#?}");
        for result in results {
            assert_eq!(result["name"], result["status"], "{program}");
            assert_eq!(result["unit"], "u");
        }
    }
}

#[test]
fn a_test_with_a_misspelled_neck_fails() {
    check(
        &unit("test(failed) : - true.\ntest(failed) - true.\ntest(passed)."),
        &[],
        3,
    );
}

#[test]
fn every_report_shows_a_test_that_cannot_be_read() {
    let folder = Folder::with(&[
        ("a.plt", ":- include(part)."),
        ("part.pl", &unit("test(a) :- p(1).\ntest(b) :- p(1) p(2).")),
    ]);
    let text = folder.run(&["test", "a.plt", "--junit", "out.xml"]).stdout;
    assert_contains(
        &text,
        "FAILED part.pl:5: u:b\n    the test cannot be loaded: a comma",
    );
    assert_contains(&text, "2 tests: 1 passed, 1 failed");
    let xml = fs::read_to_string(folder.path().join("out.xml")).unwrap();
    assert_contains(&xml, r#"name="b" file="part.pl" line="5""#);
    assert_contains(&xml, r#"<failure message="the test cannot be loaded"#);
}
