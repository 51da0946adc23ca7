//! SWI-Prolog's own tests of portable behaviour, run where Debian's `swi-prolog-test` installs them.
//!
//! `swi_suite/files.tsv` lists the files, each with the number of tests that pass on SWI-Prolog 9.0.4.
//! The figures count against those numbers, so a test that does not even load counts as failing.
//!
//! Every case that does not pass is listed with its reason: in `left-out.tsv` if it tests something
//! that Resolvent does not aim to do, and otherwise in `not-passing.tsv`. A run must match both lists
//! exactly, so that a new failure cannot hide behind a new pass.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::Path;
use std::{fmt, fs};

use serde_json::Value;

use crate::support::{Folder, Outcome};

const INSTALLED: &str = "/usr/lib/swi-prolog/test/Tests";
const MIN_PASSED: usize = 700;
/// The share of the tests that must pass, among those that are not left out.
const MIN_PERCENT: usize = 95;

/// A row of `swi_suite/left-out.tsv`. `*` is every test of the unit.
struct LeftOut {
    file: &'static str,
    unit: &'static str,
    test: &'static str,
    is_used: bool,
}

/// A case that does not pass, as in a row of `swi_suite/not-passing.tsv`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Case {
    file: &'static str,
    /// The line tells apart the tests that share a name.
    line: u64,
    /// `unit:test`, the bare name of a test that is not run, or the file that has a load error.
    name: String,
    /// `failed`, `skipped`, `not run` or `load error`.
    outcome: String,
}

impl fmt::Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, line) = (self.file, self.line);
        write!(formatter, "{file}:{line}: {} ({})", self.name, self.outcome)
    }
}

#[derive(Default)]
struct Results {
    total: usize,
    passed: usize,
    left_out: usize,
    /// The cases that neither pass nor are left out, each with what the run said about it.
    not_passing: BTreeMap<Case, String>,
    /// The ways in which the run differs from the lists.
    mismatches: Vec<String>,
}

#[test]
fn all_but_the_listed_cases_pass() {
    if !Path::new(INSTALLED).is_dir() {
        let missing =
            format!("NOT RUN: {INSTALLED} is missing; install the package swi-prolog-test");
        assert!(std::env::var("CI").as_deref() != Ok("true"), "{missing}");
        return announce(&missing);
    }
    let mut left_out = left_out_rows();
    let mut results = Results::default();
    for [file, count] in rows(include_str!("swi_suite/files.tsv")) {
        results.add_file(file, count.parse().unwrap(), &mut left_out);
    }

    let Results { total, passed, .. } = results;
    let kept = total - results.left_out;
    announce(&format!(
        "SWI-Prolog's tests: of {total}, {passed} pass, {} are left out and {} fail ({:.1}% of those kept pass)",
        results.left_out,
        kept - passed,
        100.0 * passed as f64 / kept as f64
    ));
    for (case, details) in &results.not_passing {
        println!("{case}: {details}");
    }
    results.compare_with_lists(&left_out);
    assert!(
        results.mismatches.is_empty(),
        "the run differs from the lists in tests/swi_suite:\n{}",
        results.mismatches.join("\n")
    );
    assert!(passed >= MIN_PASSED, "fewer than {MIN_PASSED} pass");
    assert!(
        100 * passed >= MIN_PERCENT * kept,
        "fewer than {MIN_PERCENT}% pass"
    );
}

impl Results {
    /// Runs the tests of `file`, of which `count` pass on SWI-Prolog.
    fn add_file(&mut self, file: &'static str, count: usize, rows: &mut [LeftOut]) {
        let path = format!("{INSTALLED}/{file}");
        let scratch = Folder::with(&[]);
        let events = Outcome::of(scratch.path(), &["test", "--json", &path], "").json_lines();
        let ended = events.last().is_some_and(|last| last["event"] == "summary");
        assert!(ended, "the run of {file} broke off");

        let mut not_run = tests_in_source(&path);
        let (mut passed, mut failed, mut left_out) = (0, 0, 0);
        for event in &events {
            let Some(case) = case_of(file, event) else {
                continue;
            };
            if event["event"] == "test" {
                not_run.remove(&case.line);
            }
            let row = rows.iter_mut().find(|row| row.covers(file, event));
            failed += usize::from(case.outcome == "failed");
            match (&*case.outcome, row) {
                ("passed", None) => passed += 1,
                ("passed", Some(_)) => {
                    passed += 1;
                    self.mismatches.push(format!("{case} is in left-out.tsv"));
                }
                ("failed", Some(row)) => {
                    row.is_used = true;
                    left_out += 1;
                }
                _ => {
                    self.not_passing.insert(case, details(event));
                }
            }
        }
        for (line, name) in not_run {
            let case = Case {
                file,
                line,
                name,
                outcome: "not run".into(),
            };
            self.not_passing.insert(case, "it has no result".into());
        }
        // A test with the option `forall` is one clause in the source, but counts once for each instance.
        let run = passed + failed;
        if run < count {
            self.mismatches
                .push(format!("{file}: only {run} of its {count} tests ran"));
        }
        // A condition may let a test run here that SWI-Prolog skips. It must not hide a failure.
        let passed = count.saturating_sub(failed).min(passed);
        self.total += count;
        self.passed += passed;
        self.left_out += (count - passed).min(left_out);
    }

    fn compare_with_lists(&mut self, left_out: &[LeftOut]) {
        let listed = listed_cases();
        for (case, details) in &self.not_passing {
            if !listed.contains(case) {
                self.mismatches
                    .push(format!("{case} is not in not-passing.tsv: {details}"));
            }
        }
        for case in &listed {
            if !self.not_passing.contains_key(case) {
                self.mismatches.push(format!(
                    "{case} is in not-passing.tsv, but no longer has that outcome"
                ));
            }
        }
        for row in left_out.iter().filter(|row| !row.is_used) {
            self.mismatches.push(format!(
                "{} {}:{} is in left-out.tsv, but does not fail",
                row.file, row.unit, row.test
            ));
        }
    }
}

impl LeftOut {
    fn covers(&self, file: &str, event: &Value) -> bool {
        self.file == file
            && event["unit"] == self.unit
            && (self.test == "*" || event["name"] == self.test)
    }
}

/// The case that an event reports on. `None` unless the event is a test's result or a load error.
fn case_of(file: &'static str, event: &Value) -> Option<Case> {
    let text = |key: &str| event[key].as_str().unwrap_or_default();
    let (name, outcome) = match (text("event"), text("severity")) {
        ("test", _) => (format!("{}:{}", text("unit"), text("name")), text("status")),
        ("message", "error") => (text("file").rsplit('/').next()?.to_owned(), "load error"),
        _ => return None,
    };
    Some(Case {
        file,
        line: event["line"].as_u64().unwrap_or(0),
        name,
        outcome: outcome.to_owned(),
    })
}

fn details(event: &Value) -> String {
    let parts = [
        &event["message"],
        &event["expected"],
        &event["actual"],
        &event["exception"]["error"],
    ];
    let known: Vec<_> = parts.iter().filter_map(|part| part.as_str()).collect();
    known.join(" | ")
}

/// The names of a file's tests, by line. They are found without Resolvent's reader, so that a test
/// that the reader or the loader drops is noticed.
fn tests_in_source(path: &str) -> BTreeMap<u64, String> {
    let bytes = fs::read(path).unwrap();
    let name = |text: &str| Some(text.strip_prefix("test(")?.split([',', ')']).next()?.into());
    (1..)
        .zip(String::from_utf8_lossy(&bytes).lines())
        .filter_map(|(line, text)| Some((line, name(text)?)))
        .collect()
}

fn left_out_rows() -> Vec<LeftOut> {
    rows(include_str!("swi_suite/left-out.tsv"))
        .map(|[file, unit, test, reason]| {
            assert!(
                !reason.is_empty(),
                "{file} {unit} {test} is left out for no reason"
            );
            LeftOut {
                file,
                unit,
                test,
                is_used: false,
            }
        })
        .collect()
}

fn listed_cases() -> BTreeSet<Case> {
    rows(include_str!("swi_suite/not-passing.tsv"))
        .map(|[file, line, name, outcome, reason]| {
            let case = Case {
                file,
                line: line.parse().unwrap(),
                name: name.into(),
                outcome: outcome.into(),
            };
            assert!(!reason.is_empty(), "{case} is listed for no reason");
            case
        })
        .collect()
}

fn rows<const N: usize>(table: &'static str) -> impl Iterator<Item = [&'static str; N]> {
    table.lines().skip(1).map(|line| {
        let cells: Vec<_> = line.split('\t').collect();
        cells
            .try_into()
            .unwrap_or_else(|_| panic!("expected {N} columns in {line:?}"))
    })
}

/// Writes to standard error directly, because the test harness hides `println!` in a test that passes.
fn announce(text: &str) {
    let line = format!("\n{text}\n");
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}
