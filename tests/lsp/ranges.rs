//! Folding ranges and selection ranges.

use serde_json::{Value, json};

use super::editing;

/// Asserts the folds, each written as its first and last line, from 1, and its kind.
#[track_caller]
fn check_folds(text: &str, expected: &[&str]) {
    let (mut editor, _folder) = editing(text);
    let folds = editor.document_request("foldingRange", json!({}));
    let describe = |fold: &Value| {
        let line = |key: &str| fold[key].as_u64().unwrap() + 1;
        let kind = fold["kind"].as_str().unwrap_or("code");
        format!("{}-{} {kind}", line("startLine"), line("endLine"))
    };
    assert_eq!(
        folds
            .as_array()
            .unwrap()
            .iter()
            .map(describe)
            .collect::<Vec<_>>(),
        expected
    );
}

/// Asserts the selections outwards from `place`. The last one, which is the whole file, is left out
/// of `expected`.
#[track_caller]
fn check_selection(text: &str, place: &str, expected: &[&str]) {
    let (mut editor, _folder) = editing(text);
    let params = json!({ "positions": [editor.position(place)] });
    let result = editor.document_request("selectionRange", params);
    let steps = std::iter::successors(result.get(0), |step| step.get("parent"));
    let found: Vec<_> = steps.map(|step| step["range"].clone()).collect();
    let expected: Vec<_> = expected
        .iter()
        .chain([&text])
        .map(|it| editor.range(it))
        .collect();
    assert_eq!(found, expected);
}

#[test]
fn predicates_clauses_brackets_comments_and_imports_fold() {
    check_folds(
        "% one\n% two\n:- use_module(library(lists)).\n:- use_module(library(apply)).\n\
         p(1).\np(X) :-\n    (   X > 1\n    ->  true\n    ),\n    q.\nq. % three\n/* four\n*/\n",
        &[
            "1-2 comment",
            "3-4 imports",
            "5-10 code",
            "6-10 code",
            "7-8 code",
            "12-13 comment",
        ],
    );
}

#[test]
fn conditions_and_test_units_fold() {
    check_folds(
        ":- if(true).\na.\n:- else.\nb.\n:- endif.\n\
         :- begin_tests(u).\ntest(a) :-\n    a.\ntest(b).\n:- end_tests(u).\n",
        &["1-2 region", "3-5 region", "6-10 region", "7-8 code"],
    );
}

#[test]
fn a_broken_clause_folds_and_folds_do_not_cross() {
    check_folds(
        "p :-\n    f([a\n       b\n      c], [d,\n      e]).\n",
        &["1-5 code", "2-5 code", "4-5 code"],
    );
    check_folds(
        "p :-\n    [a,\n     b,\n     c] = [d,\n     e].\n",
        &["1-5 code", "2-3 code", "4-5 code"],
    );
}

#[test]
fn a_selection_grows_by_terms() {
    let rule = "p('🙂') :- a, q(X, [Yy+1]), b.";
    check_selection(
        &format!("p(0).\n{rule}\nr.\n"),
        "Y$y",
        &[
            "Yy",
            "Yy+1",
            "[Yy+1]",
            "X, [Yy+1]",
            "q(X, [Yy+1])",
            "a, q(X, [Yy+1]), b",
            &rule[..rule.len() - 1],
            rule,
            &format!("p(0).\n{rule}"),
        ],
    );
}

#[test]
fn a_selection_grows_in_broken_text_and_in_comments() {
    check_selection(
        "p :- [one two].\n",
        "t$wo",
        &["two", "one two", "[one two]", "p :- [one two]."],
    );
    check_selection(
        "% ?- go(Far).\n",
        "F$ar",
        &["Far", "go(Far)", "?- go(Far).", "% ?- go(Far)."],
    );
}

#[test]
fn a_deep_term_has_few_steps() {
    let (mut editor, _folder) = editing(&format!(
        "{}x{}.\n",
        "f(".repeat(50_000),
        ")".repeat(50_000)
    ));
    let params = json!({ "positions": [editor.position("x")] });
    let result = editor.document_request("selectionRange", params);
    assert_eq!(
        std::iter::successors(result.get(0), |step| step.get("parent")).count(),
        50
    );
}
