//! Runs plunit tests and checks recorded answers, for `resolvent test` and for editors.

mod answers;
mod capture;
mod incidents;
mod records;
pub mod report;
mod steps;
mod suites;
mod supervisor;
mod unloaded;

use std::path::{Path, PathBuf};
use std::time::Duration;

use resolvent_core::Settings;
use serde::{Deserialize, Serialize};

use crate::runner::Files;
use crate::runner::event::Failure;

pub use records::{Edit, SourceFile};
pub use suites::{find_suites, holds_tests, with_subject};
pub use supervisor::{Progress, run_suite};

/// For each test, unless the user says otherwise.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// How to run the tests of some files that are loaded together.
#[derive(Clone)]
pub struct Suite {
    pub files: Vec<PathBuf>,
    pub settings: Settings,
    pub access: Files,
    /// For each step: loading a file, a test, a setup.
    pub timeout: Duration,
    /// Present if the answers are to be recorded.
    pub record: Option<AnswerLimit>,
    /// Present for an editor, which gets new answers as edits.
    pub only: Option<Selection>,
    /// See [`crate::runner::Client::file_read`].
    pub file_read: fn(&Path, bool),
}

/// How many answers to record for each query; 0 is all.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum AnswerLimit {
    Given(usize),
    /// It does not shorten a longer list that is recorded already.
    Default(usize),
}

impl AnswerLimit {
    pub fn new(given: Option<usize>, default: usize) -> Self {
        given.map_or(Self::Default(default), Self::Given)
    }
}

/// Some of the tests in one file of a suite.
#[derive(Clone, Serialize, Deserialize)]
pub struct Selection {
    pub file: PathBuf,
    /// Where the tests and the goals of the queries begin, from 1; `None` is all.
    pub lines: Option<Vec<u32>>,
}

impl Selection {
    fn holds(&self, file: &Path, line: u32) -> bool {
        self.file == file
            && self
                .lines
                .as_ref()
                .is_none_or(|lines| lines.contains(&line))
    }
}

/// What came of a plunit test, or of a query with recorded answers.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Case {
    /// A query has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    /// For a query, its text.
    pub name: String,
    /// The values that `forall` chose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instance: Option<String>,
    pub status: Status,
    pub file: String,
    pub line: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actual: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exception: Option<Failure>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub output: String,
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Passed,
    #[default]
    Failed,
    Skipped,
    Recorded,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    pub recorded: usize,
    /// Errors outside any test, as in loading.
    pub errors: usize,
}

impl Case {
    /// The name within its unit.
    pub fn label(&self) -> String {
        match (&self.unit, &self.instance) {
            (None, _) => format!("?- {}.", resolvent_core::words::one_line(&self.name)),
            (_, Some(instance)) => format!("{} ({instance})", self.name),
            (_, None) => self.name.clone(),
        }
    }
}

impl Tally {
    pub fn count(&mut self, status: Status) {
        *match status {
            Status::Passed => &mut self.passed,
            Status::Failed => &mut self.failed,
            Status::Skipped => &mut self.skipped,
            Status::Recorded => &mut self.recorded,
        } += 1;
    }

    pub fn tests(&self) -> usize {
        self.passed + self.failed + self.skipped + self.recorded
    }
}
