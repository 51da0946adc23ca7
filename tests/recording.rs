//! What `resolvent test --record` must not write.

use std::fs;

use crate::support::{Folder, assert_contains};

fn contents(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[track_caller]
fn check_refusal(program: &str, status: i32, reason: &str) {
    let folder = Folder::with(&[("a.pl", program), ("broken.pl", "q(1.")]);
    let outcome = folder.run(&["test", "--record", "a.pl"]);
    assert_eq!(contents(&folder, "a.pl"), program);
    assert_eq!(outcome.status, Some(status), "{outcome:?}");
    assert_contains(&outcome.stdout, reason);
}

#[track_caller]
fn check(options: &[&str], program: &str, recorded: &str) {
    let folder = Folder::with(&[("a.pl", program), ("data.pl", "q(2).")]);
    let outcome = folder.run(&[&["test", "--record", "a.pl"], options].concat());
    assert_eq!(contents(&folder, "a.pl"), recorded, "{outcome:?}");
}

#[test]
fn nothing_is_recorded_of_a_program_that_does_not_load() {
    for fault in [
        "p(1.",
        ":- consult(absent).",
        ":- consult(broken).",
        ":- use_module(library(absent)).",
        ":- X is foo + 1, assertz(p(X)).",
        ":- initialization(absent).",
        "atom_length(a, 1).",
    ] {
        let program = format!(":- dynamic p/1.\n{fault}\n?- p(X).\n%@ X = 1.\n?- true.\n");
        check_refusal(&program, 2, "not recorded: the program has an error (");
    }
}

#[test]
fn an_error_in_one_file_protects_the_others() {
    let marks = ":- dynamic p/1.\n?- p(X).\n%@ X = 1.\n";
    for model in ["p(1.", ":- halt.\np(1)."] {
        let folder = Folder::with(&[("model.pl", model), ("marks.pl", marks)]);
        for files in [["model.pl", "marks.pl"], ["marks.pl", "model.pl"]] {
            let outcome = folder.run(&[&["test", "--record"], &files[..]].concat());
            assert_contains(&outcome.stdout, "the program has an error");
            assert_eq!(contents(&folder, "marks.pl"), marks);
        }
    }
}

#[test]
fn what_depends_on_input_is_not_recorded() {
    for query in [
        "read(X)",
        "read(yes)",
        "peek_char(X)",
        "read_line_to_string(user_input, X)",
        "catch(get_char(X), _, true)",
        "repeat, read(X), X == quit",
    ] {
        let program = format!("?- {query}.\n%@ X = 1.\n?- {query}.\n");
        check_refusal(&program, 1, "the query reads input");
    }
    check_refusal(":- read(X), assertz(p(X)).\n?- p(X).\n", 1, "reads input");
    check(
        &[],
        "?- read(X).\n?- X = 1.\n",
        "?- read(X).\n?- X = 1.\n%@ X = 1.\n",
    );
}

#[test]
fn answers_are_not_replaced_after_something_went_wrong() {
    let with_answers = |text: &str| format!(":- dynamic q/1.\n{text}\n%@ X = 1.\n");
    let loading = with_answers("?- consult(broken), q(X).");
    check_refusal(&loading, 2, "met an error (broken.pl:1:");
    for (text, reason) in [
        ("?- exists_file('gone.txt'), X = 1.", "gone.txt was not"),
        ("?- catch(consult(gone), _, true), q(X).", "gone.pl was not"),
        ("?- catch(see('gone.txt'), _, fail).", "gone.txt was not"),
        (":- catch([gone], _, true).\n?- q(X).", "gone.pl was not"),
        (":- fail, assertz(q(1)).\n?- q(X).", "a.pl:2: the directive"),
        ("?- halt.", "halt(0)"),
    ] {
        check_refusal(&with_answers(text), 1, reason);
    }
    check(
        &[],
        "?- exists_file(gone).\n",
        "?- exists_file(gone).\n%@ false.\n",
    );
    check(
        &[],
        "?- [data], q(X).\n%@ X = 1.\np(Lone).\n",
        "?- [data], q(X).\n%@ X = 2.\np(Lone).\n",
    );
}

#[test]
fn a_limit_costs_no_recorded_answer() {
    let answers: Vec<_> = (1..=40).map(|it| format!("%@ N = {it}")).collect();
    for (query, end) in [("between(1, 40, N)", "."), ("between(1, inf, N)", " ; ...")] {
        let program = format!("?- {query}.\n{}{end}\n", answers.join(" ;\n"));
        check(&[], &program, &program);
        let shortened = format!("?- {query}.\n%@ N = 1 ; ...\n");
        check(&["--limit", "1"], &program, &shortened);
    }
    let endless = "?- X = 1 ; repeat, fail.\n%@ X = 1 ; X = 2.\n";
    check(&["--timeout", "1"], endless, endless);
}

#[test]
fn nothing_is_written_where_it_would_change_the_program() {
    for quote in ['"', '\'', '`'] {
        for inside in ["b", "%@ b\n"] {
            let program = format!("?- X = 1. p({quote}a\n{inside}{quote}).\n");
            check_refusal(&program, 1, "inside a quoted text");
        }
    }
    check_refusal("?- X = '/*'. /* a\n*/\np. % */\n", 1, "end of the comment");
    let plain = ":- set_prolog_flag(character_escapes, false).\n?- X = 1. p('a\\', 'b\nc').\n";
    check_refusal(plain, 1, "inside a quoted text");
    let closing = "/** <examples>\n?- X = 1.\n%@ X = 2. */\np.\n";
    check_refusal(closing, 1, "end of the comment");
    check(
        &[],
        "% ?- true. ?- X = 1,\n%    Y = 2.\n",
        "% ?- true. ?- X = 1,\n%    Y = 2.\n%@ X = 1, Y = 2.\n",
    );
    check(
        &[],
        "p('/*').\n?- atom_concat(*, /, _), X = \"*/\" /* a.b\n*/.\n",
        "p('/*').\n?- atom_concat(*, /, _), X = \"*/\" /* a.b\n*/.\n%@ X = \"*/\".\n",
    );
}

#[test]
fn a_file_that_changes_meanwhile_keeps_that_change() {
    let edit = "open('a.pl', append, _S), format(_S, '% new~n', []), close(_S).";
    for neck in [":-", "?-"] {
        let program = format!("{neck} {edit}\n?- X = 1.\n");
        let folder = Folder::with(&[("a.pl", &program)]);
        let outcome = folder.run(&["test", "--record", "a.pl"]);
        assert_contains(&outcome.stdout, "not recorded: cannot write a.pl");
        outcome.says("changed in the meantime");
        assert_eq!(contents(&folder, "a.pl"), program + "% new\n");
    }
}

#[test]
fn a_file_with_two_names_is_recorded_once() {
    let folder = Folder::with(&[("a.pl", "?- X = 1.\n?- X = 2.\n")]);
    fs::hard_link(folder.path().join("a.pl"), folder.path().join("b.pl")).unwrap();
    folder
        .run(&["test", "--record", "a.pl", "./a.pl"])
        .is(0, "2 tests: 2 recorded\n");
    assert_eq!(
        contents(&folder, "b.pl"),
        "?- X = 1.\n%@ X = 1.\n?- X = 2.\n%@ X = 2.\n"
    );
}

#[test]
fn an_answer_is_kept_if_the_program_hides_a_refusal_of_the_sandbox() {
    for goal in ["open(log, write, _)", "getenv('HOME', _)", "shell(true)"] {
        let program = format!("?- catch({goal}, _, fail).\n%@ true.\n");
        let folder = Folder::with(&[("a.pl", &program)]);
        let outcome = folder.run(&["test", "--record", "--sandbox", "a.pl"]);
        assert_eq!(contents(&folder, "a.pl"), program);
        assert_contains(&outcome.stdout, "the sandbox refused");
    }
}
