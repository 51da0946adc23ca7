//! The events of a run. Text, `--json` and the editor all read this one stream.

use std::ops::Range;

use indexmap::IndexMap;
use resolvent_core as core;
use ropey::Rope;
use serde::{Deserialize, Serialize};

use crate::lines::{self, Unit};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Event {
    Query { text: String },
    Output { stream: Stream, text: String },
    Message(Message),
    Answer(Answer),
    Done(Done),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stream {
    Stdout,
    Stderr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Hint,
}

/// A stretch of a file. Lines and columns count from 1, columns in code points.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

impl Place {
    pub fn new(file: String, text: &Rope, span: &Range<usize>) -> Self {
        let (line, column) = lines::line_and_column(text, span.start, Unit::CodePoint);
        let (end_line, end_column) = lines::line_and_column(text, span.end, Unit::CodePoint);
        Self {
            file,
            line: line + 1,
            column: column + 1,
            end_line: end_line + 1,
            end_column: end_column + 1,
        }
    }

    /// The place of a part of `text`, which is what stands at this place.
    pub fn narrowed(&self, text: &str, part: &Range<usize>) -> Self {
        let inner = Self::new(self.file.clone(), &Rope::from_str(text), part);
        let shift = |line: u32, column: u32| match line {
            1 => (self.line, self.column + column - 1),
            _ => (self.line + line - 1, column),
        };
        let (line, column) = shift(inner.line, inner.column);
        let (end_line, end_column) = shift(inner.end_line, inner.end_column);
        Self {
            line,
            column,
            end_line,
            end_column,
            ..inner
        }
    }

    /// The byte offsets in the text of its file.
    pub fn span(&self, text: &Rope) -> Range<usize> {
        let offset = |line: u32, column: u32| {
            lines::offset(
                text,
                line.saturating_sub(1),
                column.saturating_sub(1),
                Unit::CodePoint,
            )
        };
        let start = offset(self.line, self.column);
        start..offset(self.end_line, self.end_column).max(start)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Message {
    pub severity: Severity,
    pub code: String,
    pub message: String,
    #[serde(flatten)]
    pub place: Option<Place>,
}

/// Variable names with their values, in the order of the source.
pub type Bindings = IndexMap<String, String>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Answer {
    pub bindings: Bindings,
    pub residual: Vec<String>,
}

impl Answer {
    /// The goals that spell the answer out; there is at least one.
    pub fn goals(&self) -> Vec<String> {
        let equations = self
            .bindings
            .iter()
            .map(|(name, value)| format!("{name} = {value}"));
        let mut goals: Vec<_> = equations.chain(self.residual.iter().cloned()).collect();
        if goals.is_empty() {
            goals.push("true".to_owned());
        }
        goals
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Done {
    #[serde(flatten)]
    pub ending: Ending,
    pub answers: usize,
    /// Unknown when the run had to be killed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inferences: Option<u64>,
    pub seconds: f64,
}

/// Why a query gives no further answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Ending {
    Exhausted,
    Limit,
    Timeout,
    Cancelled,
    Halted { exit_status: i32 },
    Error(Box<Failure>),
}

/// An exception that nothing caught.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Failure {
    /// The term that was thrown.
    pub error: String,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    #[serde(flatten)]
    pub place: Option<Place>,
}

pub fn bindings(bindings: Vec<core::Binding>) -> Bindings {
    bindings
        .into_iter()
        .map(|binding| (binding.name, binding.value))
        .collect()
}

impl From<core::Console> for Stream {
    fn from(console: core::Console) -> Self {
        match console {
            core::Console::Output => Self::Stdout,
            core::Console::Error => Self::Stderr,
        }
    }
}

impl From<core::Location> for Place {
    fn from(location: core::Location) -> Self {
        Self {
            file: location.file.display().to_string(),
            line: location.line,
            column: location.column,
            end_line: location.end_line,
            end_column: location.end_column,
        }
    }
}

impl From<core::Message> for Message {
    fn from(message: core::Message) -> Self {
        Self {
            severity: match message.severity {
                core::Severity::Error => Severity::Error,
                _ => Severity::Warning,
            },
            code: message.code.to_string(),
            message: message.text,
            place: message.location.map(Place::from),
        }
    }
}

impl From<core::Answer> for Answer {
    fn from(answer: core::Answer) -> Self {
        Self {
            bindings: bindings(answer.bindings),
            residual: answer.residual,
        }
    }
}

impl From<core::Uncaught> for Failure {
    fn from(uncaught: core::Uncaught) -> Self {
        Self {
            error: uncaught.term,
            message: uncaught.message,
            goal: uncaught.goal,
            place: uncaught.location.map(Place::from),
        }
    }
}

impl From<core::Stop> for Ending {
    fn from(stop: core::Stop) -> Self {
        match stop {
            core::Stop::Error(uncaught) => Self::Error(Box::new((*uncaught).into())),
            core::Stop::Halted(exit_status) => Self::Halted { exit_status },
            core::Stop::Interrupted(core::Interruption::Timeout) => Self::Timeout,
            _ => Self::Cancelled,
        }
    }
}
