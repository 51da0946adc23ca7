//! `resolvent.toml`, and warnings that `check` and `run` share.

use std::fs;

use serde_json::json;

use crate::support::{Folder, prolog_files, repository};

#[test]
fn a_project_silences_codes_for_the_files_below_it() {
    let folder = Folder::with(&[
        (
            "resolvent.toml",
            "[diagnostics]\nignore = [\"singleton\"]\n",
        ),
        ("week/a.pl", "p(X) :- gone.\n"),
        ("strict/resolvent.toml", ""),
        ("strict/b.pl", "p(X).\n"),
    ]);
    let found = folder
        .run(&["check", "--json", "week", "strict"])
        .json_lines();
    let found: Vec<_> = found
        .iter()
        .map(|it| json!([it["file"], it["code"]]))
        .collect();
    assert_eq!(
        json!(found),
        json!([["week/a.pl", "undefined"], ["strict/b.pl", "singleton"]])
    );
    assert_eq!(folder.run(&["run", "week/a.pl", "-g", "true"]).stderr, "");
}

#[test]
fn a_faulty_configuration_is_named_once() {
    let problems = |text: &str, status| {
        let folder = Folder::with(&[("resolvent.toml", text), ("a.pl", "a."), ("b.pl", "b.")]);
        let outcome = folder.run(&["check", "--json", "."]);
        assert_eq!(outcome.status, Some(status), "{outcome:?}");
        let found = outcome.json_lines();
        assert!(
            found
                .iter()
                .all(|it| it["file"] == "resolvent.toml" && it["code"] == "configuration")
        );
        json!(
            found
                .iter()
                .map(|it| json!([it["line"], it["severity"]]))
                .collect::<Vec<_>>()
        )
    };
    assert_eq!(
        problems(
            "sandbox = false\n[diagnostics]\nlater = 1\nignore = ['new-code']",
            0
        ),
        json!([[1, "hint"], [3, "hint"], [4, "hint"]])
    );
    assert_eq!(
        problems("[diagnostics]\nignore = 'singleton'", 1),
        json!([[2, "error"]])
    );
    assert_eq!(
        problems("[diagnostics]\nignore = [1]", 1),
        json!([[2, "error"]])
    );
    assert_eq!(problems("\n[diagnostics", 1), json!([[2, "error"]]));
}

#[test]
fn loading_warns_in_the_same_words_and_is_silenced_alike() {
    let text = "\
a(Width, Widht).
b :- not a(1, 2).
a(1, 2).
% resolvent: ignore singleton, discontiguous
b :- a(X, _).
:- style_check(-singleton), style_check(-discontiguous).
a(X, _).
";
    let folder = Folder::with(&[("a.pl", text)]);
    let warnings = |arguments: &[&str]| {
        let lines = folder.run(arguments).json_lines();
        let warnings = lines.iter().filter(|it| it["severity"] == "warning");
        warnings
            .map(|it| json!([it["line"], it["column"], it["code"], it["message"]]))
            .collect::<Vec<_>>()
    };
    let checked = warnings(&["check", "--json", "a.pl"]);
    assert_eq!(checked.len(), 4);
    assert_eq!(checked, warnings(&["run", "--json", "a.pl"]));
}

#[test]
fn each_documented_code_can_be_silenced() {
    let manual = fs::read_to_string(repository().join("docs/diagnostics.md")).unwrap();
    let rows = manual
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    let codes: Vec<_> = rows.collect();
    assert!(codes.len() > 25);
    let configuration = format!("[diagnostics]\nignore = {codes:?}");
    let folder = Folder::with(&[("resolvent.toml", &configuration)]);
    for case in prolog_files("tests/diagnostics") {
        folder.write(
            case.file_name().unwrap().to_str().unwrap(),
            fs::read(&case).unwrap(),
        );
    }
    folder.run(&["check", "."]).is(0, "");
}
