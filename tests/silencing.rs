//! `resolvent.toml`, and warnings that `check` and `run` share.

use std::fs;

use resolvent_grammar::{Code, Severity, Silencing};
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

/// The severity and silencing that `docs/diagnostics.md` gives to each code in its tables.
fn documented_codes() -> Vec<(String, Severity, Silencing)> {
    let manual = fs::read_to_string(repository().join("docs/diagnostics.md")).unwrap();
    let (_, quick_fixes) = manual.split_once("and for these errors:").unwrap();
    let quick_fixes = quick_fixes.split('.').next().unwrap();
    let (mut section, mut codes) = ("", Vec::new());
    for line in manual.lines() {
        section = line.strip_prefix("## ").unwrap_or(section);
        let Some((name, rest)) = line.strip_prefix("| `").and_then(|it| it.split_once("` |"))
        else {
            continue;
        };
        let severity = match (section, rest.split('|').next().unwrap().trim()) {
            ("Errors", _) | (_, "error") => Severity::Error,
            ("Warnings", _) | (_, "warning") => Severity::Warning,
            (_, "hint") => Severity::Hint,
            _ => panic!("`{name}` has no severity"),
        };
        let silencing = match severity {
            _ if section == "Notices" => Silencing::Never,
            _ if rest.contains("Only a project can silence it") => Silencing::ProjectOnly,
            Severity::Error if !quick_fixes.contains(&format!("`{name}`")) => Silencing::ByHand,
            _ => Silencing::QuickFix,
        };
        codes.push((name.to_owned(), severity, silencing));
    }
    codes
}

#[test]
fn the_manual_describes_each_code_as_it_is() {
    let mut documented = documented_codes();
    let mut actual: Vec<_> = (Code::ALL.iter())
        .map(|code| (code.to_string(), code.severity(), code.silencing()))
        .collect();
    for codes in [&mut documented, &mut actual] {
        codes.sort_by(|a, b| a.0.cmp(&b.0));
    }
    assert_eq!(documented, actual);
}

#[test]
fn a_notice_cannot_be_silenced() {
    let folder = Folder::with(&[
        ("resolvent.toml", "diagnostics.ignore = ['print-message']"),
        (
            "a.pl",
            ":- print_message(warning, format('careful', [])).\n",
        ),
    ]);
    let found = folder.run(&["check", "--json", "a.pl"]).json_lines();
    assert_eq!(found[0]["message"], "`print-message` cannot be silenced");
    folder.run(&["run", "a.pl"]).says("careful");
}

#[test]
fn each_other_documented_code_can_be_silenced() {
    let codes: Vec<_> = (documented_codes().into_iter())
        .filter_map(|(name, _, silencing)| (silencing != Silencing::Never).then_some(name))
        .collect();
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
