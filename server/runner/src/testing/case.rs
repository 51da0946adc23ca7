//! The results of tests.

use resolvent_core::words::one_line;
use serde::{Deserialize, Serialize};

use crate::event::Failure;

/// The result of a plunit test, or of a query with recorded answers.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Case {
    /// The plunit unit of the test. A query has no unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    /// The name of the test, or the text of the query.
    pub name: String,
    /// The values that `forall` chose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instance: Option<String>,
    /// How the test came out.
    pub status: Status,
    /// The file in which the test stands.
    pub file: String,
    /// The line on which the test starts, from 1.
    pub line: u32,
    /// Why the test failed or was skipped, or a warning about a test that passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// What the test should have given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    /// What the test gave.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actual: Option<String>,
    /// The exception that ended the test.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exception: Option<Failure>,
    /// The start of what the test wrote.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub output: String,
    /// How long the test took.
    pub seconds: f64,
}

/// How a test came out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The test gave what it should.
    Passed,
    /// The test gave something else, or could not be run.
    #[default]
    Failed,
    /// The test is blocked, or its condition does not hold.
    Skipped,
    /// The query's answers now stand below it.
    Recorded,
}

/// How many tests came out in each way.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Tally {
    /// The number of tests that passed.
    pub passed: usize,
    /// The number of tests that failed.
    pub failed: usize,
    /// The number of tests that were skipped.
    pub skipped: usize,
    /// The number of queries whose answers were recorded.
    pub recorded: usize,
    /// The number of errors outside any test, as in loading.
    pub errors: usize,
}

impl Case {
    /// The name by which the test is shown within its unit.
    pub fn label(&self) -> String {
        match (&self.unit, &self.instance) {
            (None, _) => format!("?- {}.", one_line(&self.name)),
            (_, Some(instance)) => format!("{} ({instance})", self.name),
            (_, None) => self.name.clone(),
        }
    }
}

impl Tally {
    /// Counts one more test.
    pub fn count(&mut self, status: Status) {
        *match status {
            Status::Passed => &mut self.passed,
            Status::Failed => &mut self.failed,
            Status::Skipped => &mut self.skipped,
            Status::Recorded => &mut self.recorded,
        } += 1;
    }

    /// The number of all tests.
    pub fn tests(&self) -> usize {
        self.passed + self.failed + self.skipped + self.recorded
    }
}
