//! The events of a run. Text output, `--json` and the editors all read this one stream.

use std::ops::Range;

use indexmap::IndexMap;
use resolvent_core as core;
use resolvent_grammar::{Code, Severity};
use ropey::Rope;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::lines::{self, Unit};

/// One thing that happens in a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Event {
    /// A query begins.
    Query {
        /// The query as it was asked.
        text: String,
    },
    /// The program has written something.
    Output {
        /// The stream that the program wrote to.
        stream: Stream,
        /// What the program wrote.
        text: String,
    },
    /// The engine or the runner has something to tell the user.
    Message(Message),
    /// The query has an answer.
    Answer(Answer),
    /// The query has ended, or has paused at its limit of answers.
    Done(Done),
}

/// One of the two standard output streams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stream {
    /// `user_output`
    Stdout,
    /// `user_error`
    Stderr,
}

/// Tells serde how a [`Severity`] is spelled, which the grammar crate need not know.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Severity", rename_all = "lowercase")]
enum SeverityName {
    Error,
    Warning,
    Hint,
}

fn serialize_code<S: Serializer>(code: &Code, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(code.name())
}

fn deserialize_code<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Code, D::Error> {
    let name = String::deserialize(deserializer)?;
    Code::from_name(&name).ok_or_else(|| de::Error::custom(format!("unknown code `{name}`")))
}

/// A range in a file. Lines and columns count from 1, and columns count code points.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The path of the file.
    pub file: String,
    /// The line on which the range starts.
    pub line: u32,
    /// The column of the first character.
    pub column: u32,
    /// The line on which the range ends.
    pub end_line: u32,
    /// The column after the last character.
    pub end_column: u32,
}

impl Place {
    /// The place of a range of bytes in `text`, which is the text of `file`.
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

    /// The place of the bytes `part` of `text`, where `text` is what stands at this place.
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

    /// The range of bytes that this place covers in `text`, which is the text of its file.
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

/// An error, warning or hint that does not end the run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Message {
    /// How serious the message is.
    #[serde(with = "SeverityName")]
    pub severity: Severity,
    /// The kind of message.
    #[serde(
        serialize_with = "serialize_code",
        deserialize_with = "deserialize_code"
    )]
    pub code: Code,
    /// The sentence for the user.
    pub message: String,
    /// The source text that the message is about.
    #[serde(flatten)]
    pub place: Option<Place>,
}

impl Message {
    /// A message that has the severity of its code, and no place.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self {
            severity: code.severity(),
            code,
            message: message.into(),
            place: None,
        }
    }
}

/// Variable names with their values, in the order of the source.
pub type Bindings = IndexMap<String, String>;

/// One solution of a query.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Answer {
    /// The values of the query's variables.
    pub bindings: Bindings,
    /// The constraints and delayed goals that are still pending.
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

/// The end of a query, with its totals.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Done {
    /// Why the query gives no further answer.
    #[serde(flatten)]
    pub ending: Ending,
    /// How many answers the query has given.
    pub answers: usize,
    /// How many inferences the query took. A run that had to be killed cannot tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inferences: Option<u64>,
    /// How long the query ran, without the pauses between requests for answers.
    pub seconds: f64,
}

/// Why a query gives no further answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Ending {
    /// There are no more answers.
    Exhausted,
    /// Enough answers have been given, though there may be more.
    Limit,
    /// The time limit was reached.
    Timeout,
    /// The user stopped the query, or nobody reads its events any more.
    Cancelled,
    /// The program called `halt`.
    Halted {
        /// The status that the program asked for.
        exit_status: i32,
    },
    /// The query raised an exception that nothing caught.
    Error(Box<Failure>),
}

/// An exception that nothing caught.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Failure {
    /// The term that was thrown.
    pub error: String,
    /// The exception as a sentence for the user.
    pub message: String,
    /// The innermost goal of the user's that was running.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    /// Where that goal stands.
    #[serde(flatten)]
    pub place: Option<Place>,
}

/// The engine's bindings in the form that events have.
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
            severity: message.severity,
            code: message.code,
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
