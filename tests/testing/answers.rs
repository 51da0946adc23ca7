//! Checking and recording the answers below queries.

use std::fs;

use super::check;
use crate::support::{Folder, assert_contains};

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
fn a_broken_query_fails_whatever_its_answers_are() {
    let program = "?- dynamic(p/1).\n%@ true.\n% ?- p(1. % failed\n%@ true.\n\
                   q(\"\n?- p(\n%@ X = 1.\n\").\n";
    check(program, &[], 1);
}
