//! Test results as people and programs read them.

mod json;
mod junit;
mod text;

use std::io;
use std::path::PathBuf;

use resolvent_core::words::{abridge, one_line};
use resolvent_runner::event::Event;
use resolvent_runner::testing::{Case, Tally};

pub use json::JsonReport;
pub use junit::JunitReport;
pub use text::TextReport;

const MAX_GOAL_CHARS: usize = 100;

/// One form of the results of `resolvent test`.
pub trait Report {
    fn begin_suite(&mut self, files: &[PathBuf]) -> io::Result<()>;

    /// Takes output or a message that belongs to no test.
    fn event(&mut self, event: &Event) -> io::Result<()>;

    fn case(&mut self, case: &Case) -> io::Result<()>;

    fn end_suite(&mut self, files: &[PathBuf], tally: &Tally) -> io::Result<()>;

    fn finish(&mut self, total: &Tally) -> io::Result<()>;
}

fn suite_name(files: &[PathBuf]) -> String {
    let names: Vec<_> = files
        .iter()
        .map(|file| file.display().to_string())
        .collect();
    names.join(" + ")
}

/// What is known about a failure, as headings with their texts.
fn details(case: &Case) -> Vec<(&'static str, String)> {
    let exception = case.exception.as_ref();
    let place = exception.and_then(|failure| {
        let place = failure.place.as_ref()?;
        let goal = failure.goal.as_deref().map(one_line);
        let goal = goal
            .map(|goal| format!(", in {}", abridge(&goal, MAX_GOAL_CHARS)))
            .unwrap_or_default();
        Some(format!(
            "{}:{}:{}{goal}",
            place.file, place.line, place.column
        ))
    });
    let term = exception
        .map(|failure| failure.error.clone())
        .filter(|term| Some(term) != case.actual.as_ref());
    [
        ("expected", case.expected.clone()),
        ("actual", case.actual.clone()),
        ("error", exception.map(|failure| failure.message.clone())),
        ("term", term),
        ("at", place),
    ]
    .into_iter()
    .filter_map(|(heading, text)| Some((heading, text?)))
    .collect()
}
