//! `resolvent test`, and plunit through `run_tests`.

use std::fs;

use serde_json::{Value, json};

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

/// The name of each test, or the comment behind a query, is the status that it should have.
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
fn options_decide_the_verdict() {
    let tests = "\
        test(passed) :- p(1).
        test(failed) :- p(3).
        test(passed, X == 1) :- X = 1.
        test(failed, X == 1) :- X = 1.0.
        test(passed, true(X =:= 1)) :- X = 1.0.
        test(passed, true(X =@= f(_))) :- X = f(_).
        test(failed, [true(X > 0), true(X < 1)]) :- X = 1.
        test(passed, all(X == [1,2])) :- p(X).
        test(failed, all(X == [2,1])) :- p(X).
        test(passed, all(X =:= [1.0,2.0])) :- p(X).
        test(passed, set(X == [2,1,2])) :- p(X).
        test(failed, set(X == [1])) :- p(X).
        test(passed, fail) :- p(3).
        test(failed, [fail]) :- p(1).
        test(failed, fail) :- throw(oops).
        test(passed, throws(f(_))) :- throw(f(a)).
        test(failed, throws(f(a))) :- throw(f(_)).
        test(failed, throws(_)) :- true.
        test(passed, error(type_error(_, _))) :- atom_length(f(x), _).
        test(failed, error(_)) :- assertion(p(3)).
        test(failed) :- assertion(p(3)).
        test(skipped, blocked(later)) :- fail.
        test(skipped, fixme(later)) :- fail.
        test(skipped, condition(p(3))) :- fail.
        test(failed, condition(throw(oops))) :- true.
        test(failed, setup(fail)) :- true.
        test(passed, [setup(X = 1)]) :- X == 1.
        test(passed, occurs_check(true)) :- X \\= f(X).
        test(passed) :- X = f(X).
        test(failed, occurs_check(all)) :- X = f(X).
        test(passed, sto(finite_trees)) :- X \\= f(X).
        test(failed, timeout(0.05)) :- repeat, fail.
        test(passed, forall(dif(X, a))) :- X \\= a.
        test(passed) => p(1).
        test(failed) :- halt.
        test(passed) :- read(end_of_file).";
    check(&unit(tests), &[], tests.lines().count());
}

#[test]
fn each_instance_of_forall_counts() {
    let results = results(&unit("test(t, [forall(p(X)), Y == 2]) :- Y is 2 * X."), &[]);
    let summary: Vec<_> = results
        .iter()
        .map(|it| json!([it["instance"], it["status"]]))
        .collect();
    assert_eq!(summary, [json!(["1", "passed"]), json!(["2", "failed"])]);
}

#[test]
fn a_choice_point_is_a_warning() {
    test_program(
        &unit("test(a) :- p(_).\ntest(b, nondet) :- p(_).\ntest(c) :- p(2)."),
        &[],
    )
    .is(
        0,
        "warning a.pl:4: u:a\n    the test left a choice point\n3 tests: 3 passed\n",
    );
}

#[test]
fn units_have_options_and_helpers_of_their_own() {
    let program = "\
        :- dynamic(ready/1).
        :- begin_tests(a, [setup((X = 1, assertz(user:ready(X)))), cleanup(retract(user:ready(X)))]).
        helper(a).
        test(passed, X-Y == 1-a) :- ready(X), helper(Y).
        test(passed, cleanup(assertz(user:ready(2)))) :- \\+ ready(2).
        :- end_tests(a).
        :- begin_tests(b).
        helper(b).
        test(passed, all(X-Y == [2-b])) :- ready(X), helper(Y).
        :- end_tests(b).
        :- begin_tests(c, [blocked(later)]).
        test(skipped) :- fail.
        :- end_tests(c).
        :- begin_tests(d, setup(fail)).
        test(failed) :- true.
        :- end_tests(d).
        test(outside) :- fail.";
    check(program, &[], 5);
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
fn run_tests_reports_and_fails() {
    let program = unit("test(a) :- p(1).\ntest(b, X == 3) :- X = 2.");
    let folder = Folder::with(&[("a.pl", &program), ("none.pl", "p.")]);
    let run = |file, goal| folder.run(&["run", file, "-g", goal]);
    run("a.pl", "run_tests")
        .is(1, "")
        .says("a.pl:5: test u:b failed")
        .says("expected: 3\n    actual:   2");
    run("a.pl", "run_tests(u:a)").is(0, "").says("1 passed");
    run("a.pl", "consult(a), run_tests([u])")
        .is(1, "")
        .says("1 passed, 1 failed");
    run("a.pl", "run_tests(v)").is(2, "").says("unit_test");
    run("none.pl", "run_tests").is(1, "").says("No test");
}

#[test]
fn no_test_is_a_failure_and_a_load_error_is_trouble() {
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
fn recorded_answers_are_compared_as_terms() {
    let program = "\
        :- op(700, xfx, likes).
        p(1). p(2).
        ?- p(X). % passed
        %@ X=1; X = 2.
        ?- p(X). % failed
        %@ X = 1.
        ?- p(X). % failed
        %@ X = 2 ;
        %@ X = 1.
        ?- p(X). % failed
        %@ X = 1 ; X = 2 ; X = 3 ; ...
        %?- between(1, inf, X). % passed
        %@ X = 1 ;
        %@ X = 2 ; ...
        ?- p(3). % passed
        %@ false.
        ?- p(1). % passed

        %@ true ;
        %@ false.
        ?- length(L, 2). % passed
        %@ L = [_G1, B].
        ?- length(L, 2). % failed
        %@ L = [_A,_A].
        ?- X = Y, Z = likes(a, X). % passed
        %@ Z = (a likes X), Y = X.
        ?- member(X, [(a:-b), -, \"s\", (c;d)]). % passed
        %@ X = (a:-b) ; X = (-) ; X = \"s\" ; X = (c;d).
        ?- X = f(X). % passed
        %@ X = f(X).
        ?- dif(X, a), dif(X, b). % passed
        %@ dif(X, b), dif(X, a).
        ?- dif(X, a). % failed
        %@ true.
        ?- assertz(q(1)). % passed
        %@ true.
        ?- q(_). % failed
        %@ true.
        ?- p(X). % failed
        %@ X = (.
        % ?- p(X. % failed
        %@ X = 1.
        ?- p(not_recorded).";
    check(program, &[], 18);
}

#[test]
fn a_query_sees_the_module_of_its_own_file() {
    let folder = Folder::with(&[
        (
            "a.pl",
            ":- module(a, []).\nown(a).\n?- own(X).\n%@ X = a.\n",
        ),
        (
            "b.pl",
            ":- module(b, []).\nown(b).\n?- own(X).\n%@ X = b.\n",
        ),
    ]);
    folder
        .run(&["test", "a.pl", "b.pl"])
        .is(0, "2 tests: 2 passed\n");
    folder
        .run(&["run", "a.pl", "b.pl"])
        .is(0, "?- own(X).\nX = a.\n\n?- own(X).\nX = b.\n");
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
fn a_teacher_records_answers_and_marks_a_folder() {
    let folder = Folder::with(&[
        ("model.pl", "p(1). p(2)."),
        (
            "marks.pl",
            "?- p(X).\n%@ old.\n\n% ?- p(3).\n?- between(1, inf, N).",
        ),
        ("in/ann.pl", "p(X) :- member(X, [1,2])."),
        ("in/bob.pl", "p(1). p(3)."),
    ]);
    let record = ["test", "--record", "--limit", "3", "model.pl", "marks.pl"];
    for _ in 0..2 {
        folder.run(&record).is(0, "3 tests: 3 recorded\n");
        assert_eq!(
            fs::read_to_string(folder.path().join("marks.pl")).unwrap(),
            "?- p(X).\n%@ X = 1 ;\n%@ X = 2.\n\n% ?- p(3).\n%@ false.\n\
             ?- between(1, inf, N).\n%@ N = 1 ;\n%@ N = 2 ;\n%@ N = 3 ; ..."
        );
    }
    let marked = folder.run(&["test", "marks.pl", "in"]);
    assert_eq!(marked.status, Some(1));
    for part in [
        "ann.pl + marks.pl: 3 passed\n",
        "FAILED marks.pl:1: ?- p(X).\n    answer 2 differs\n    expected: X = 1 ;\n              X = 2.\n    actual:   X = 1 ;\n              X = 3.\n",
        "bob.pl + marks.pl: 1 passed, 2 failed\n",
    ] {
        assert_contains(&marked.stdout, part);
    }
    folder
        .run(&["test", "--record", "marks.pl", "in"])
        .is(2, "")
        .says("one program");
}

#[test]
fn recording_keeps_the_encoding_and_the_line_ends() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| text.chars().map(|it| it as u8).collect(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    for (encode, end) in encodings.into_iter().zip(["\r\n", "\n", "\r\n", "\r"]) {
        let folder = Folder::with(&[]);
        folder.write("a.pl", encode(&"p(é).\n?- p(X).\nq.\n".replace('\n', end)));
        folder
            .run(&["test", "--record", "a.pl"])
            .is(0, "1 test: 1 recorded\n");
        assert_eq!(
            fs::read(folder.path().join("a.pl")).unwrap(),
            encode(&"p(é).\n?- p(X).\n%@ X = é.\nq.\n".replace('\n', end))
        );
        folder.run(&["test", "a.pl"]).is(0, "1 test: 1 passed\n");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn what_cannot_be_recorded_leaves_the_file_alone() {
    let program = "?- missing(X).\n%@ X = 1.\n/** <examples>\n?- atom_concat(*, /, X).\n*/\n";
    let folder = Folder::with(&[("a.pl", program)]);
    let outcome = folder.run(&["test", "--record", "a.pl"]);
    assert_eq!(outcome.status, Some(1));
    assert_contains(&outcome.stdout, "2 tests: 2 failed");
    assert_eq!(
        fs::read_to_string(folder.path().join("a.pl")).unwrap(),
        program
    );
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

#[test]
fn a_broken_query_fails_whatever_its_answers_are() {
    let program = "?- dynamic(p/1).\n%@ true.\n% ?- p(1. % failed\n%@ true.\n\
                   q(\"\n?- p(\n%@ X = 1.\n\").\n";
    check(program, &[], 1);
}

#[test]
fn a_failed_assertion_fails_its_test_even_if_it_is_caught() {
    let tests = "\
        test(failed) :- catch(assertion(fail), _, true).
        test(failed, fail) :- catch(assertion(p(3)), _, fail).
        test(failed, throws(other)) :- catch(assertion(p(3)), _, throw(other)).
        test(passed) :- catch(assertion(p(1)), _, true).";
    check(&unit(tests), &[], 4);
}

#[test]
fn options_for_all_tests_take_effect_or_are_refused() {
    let tests = "test(failed) :- X = f(X).\ntest(failed) :- repeat, fail.";
    let options = ":- set_test_options([occurs_check(true), timeout(0.05)]).\n";
    check(&(options.to_owned() + &unit(tests)), &[], 2);
    let refused = test_program(":- set_test_options([load(never)]).\n", &[]);
    assert_contains(&(refused.stdout + &refused.stderr), "load(never)");
}

#[test]
fn run_tests_fails_if_a_test_could_not_be_loaded() {
    let program = unit("test(good) :- p(1).\ntest(broken) :- p(1) p(2).");
    let outcome = Folder::with(&[("a.pl", &program)]).run(&["run", "a.pl", "-g", "run_tests"]);
    assert_contains(&outcome.stderr, "1 passed, 1 failed");
}
