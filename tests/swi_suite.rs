//! SWI-Prolog's own tests of portable behaviour, run where Debian's `swi-prolog-test` installs them.
//!
//! `swi_suite/files.tsv` lists the files, each with the number of tests that pass on SWI-Prolog 9.0.4.
//! The figures count against those numbers, so a test that does not even load counts as failing.

use std::io::Write;
use std::path::Path;

use serde_json::Value;

use crate::support::{Folder, Outcome};

const INSTALLED: &str = "/usr/lib/swi-prolog/test/Tests";
const MIN_PASSED: usize = 700;
/// Of the tests that are not left out.
const MIN_PERCENT: usize = 95;

/// A row of `swi_suite/left-out.tsv`. `*` is every test of the unit.
struct LeftOut {
    file: &'static str,
    unit: &'static str,
    test: &'static str,
    is_used: bool,
}

#[derive(Default)]
struct Figures {
    total: usize,
    passed: usize,
    left_out: usize,
    failures: Vec<String>,
}

#[test]
fn enough_of_the_tests_pass() {
    if !Path::new(INSTALLED).is_dir() {
        let missing =
            format!("NOT RUN: {INSTALLED} is missing; install the package swi-prolog-test");
        assert!(std::env::var("CI").as_deref() != Ok("true"), "{missing}");
        return announce(&missing);
    }
    let mut left_out: Vec<_> = rows(include_str!("swi_suite/left-out.tsv"))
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
        .collect();
    let mut figures = Figures::default();
    for [file, count] in rows(include_str!("swi_suite/files.tsv")) {
        figures.add(file, count.parse().unwrap(), &mut left_out);
    }

    let Figures { total, passed, .. } = figures;
    let kept = total - figures.left_out;
    announce(&format!(
        "SWI-Prolog's tests: of {total}, {passed} pass, {} are left out and {} fail ({:.1}% of those kept pass)",
        figures.left_out,
        kept - passed,
        100.0 * passed as f64 / kept as f64
    ));
    figures
        .failures
        .iter()
        .for_each(|failure| println!("{failure}"));
    for row in left_out.iter().filter(|row| !row.is_used) {
        announce(&format!(
            "need not be left out: {} {} {}",
            row.file, row.unit, row.test
        ));
    }
    assert!(passed >= MIN_PASSED, "fewer than {MIN_PASSED} pass");
    assert!(
        100 * passed >= MIN_PERCENT * kept,
        "fewer than {MIN_PERCENT}% pass"
    );
}

impl Figures {
    /// A test that passes counts as passed, even if a row would leave it out.
    fn add(&mut self, file: &str, count: usize, rows: &mut [LeftOut]) {
        let path = format!("{INSTALLED}/{file}");
        let scratch = Folder::with(&[]);
        let events = Outcome::of(scratch.path(), &["test", "--json", &path], "").json_lines();
        let ended = events.last().is_some_and(|last| last["event"] == "summary");
        assert!(ended, "the run of {file} broke off");

        let (mut passed, mut left_out) = (0, 0);
        for event in &events {
            let text = |key: &str| event[key].as_str().unwrap_or_default();
            let name = match (text("event"), text("status"), text("severity")) {
                ("test", "passed", _) => {
                    passed += 1;
                    continue;
                }
                ("test", "failed", _) => text("name"),
                ("message", _, "error") => "while loading",
                _ => continue,
            };
            let fits = |row: &&mut LeftOut| {
                (row.file, row.unit) == (file, text("unit")) && ["*", name].contains(&row.test)
            };
            if let Some(row) = rows.iter_mut().find(fits) {
                row.is_used = true;
                left_out += 1;
            } else {
                self.failures.push(describe(file, name, event));
            }
        }
        // A condition may let a test run here that SWI-Prolog skips. It must not hide a failure.
        let failed = events.iter().filter(|it| it["status"] == "failed").count();
        let passed = count.saturating_sub(failed).min(passed);
        self.total += count;
        self.passed += passed;
        self.left_out += (count - passed).min(left_out);
    }
}

fn describe(file: &str, name: &str, event: &Value) -> String {
    let parts = [
        &event["message"],
        &event["expected"],
        &event["actual"],
        &event["exception"]["error"],
    ];
    let known: Vec<_> = parts.iter().filter_map(|part| part.as_str()).collect();
    format!("{file}:{}: {name}: {}", event["line"], known.join(" | "))
}

fn rows<const N: usize>(table: &'static str) -> impl Iterator<Item = [&'static str; N]> {
    table.lines().skip(1).map(|line| {
        let cells: Vec<_> = line.split('\t').collect();
        cells
            .try_into()
            .unwrap_or_else(|_| panic!("expected {N} columns in {line:?}"))
    })
}

/// The test harness hides what `println!` writes in a test that passes, but not this.
fn announce(text: &str) {
    let line = format!("\n{text}\n");
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}
