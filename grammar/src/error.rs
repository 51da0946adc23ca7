//! What the reader reports about a broken clause.

use std::fmt;

use crate::Span;

/// The one error of a broken clause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SyntaxError {
    /// The kind of mistake.
    pub kind: ErrorKind,
    /// The mistake in plain words.
    pub message: String,
    /// The place of the cause.
    pub span: Span,
    /// The text that was skipped.
    pub clause: Span,
    /// The text ended before the clause's period, so more input might complete it.
    pub at_end_of_text: bool,
}

impl SyntaxError {
    pub(crate) fn new(kind: ErrorKind, span: Span, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            span,
            clause: span,
            at_end_of_text: false,
        }
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for SyntaxError {}

/// The mistakes that the reader can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Any mistake without a kind of its own.
    Syntax,
    /// A clause lacks its final period.
    MissingPeriod,
    /// Layout stands between a name and its arguments.
    SpaceBeforeParen,
    /// A quote or block comment is never closed.
    Unterminated,
    /// Typographic quotes stand for straight ones.
    SmartQuotes,
    /// An operator is spelled as in another language.
    OperatorSpelling,
    /// A variable has arguments.
    UppercasePredicate,
}

impl ErrorKind {
    /// The stable name of this kind in diagnostics.
    pub fn code(self) -> &'static str {
        match self {
            Self::Syntax => "syntax",
            Self::MissingPeriod => "missing-period",
            Self::SpaceBeforeParen => "space-before-paren",
            Self::Unterminated => "unterminated",
            Self::SmartQuotes => "smart-quotes",
            Self::OperatorSpelling => "operator-spelling",
            Self::UppercasePredicate => "uppercase-predicate",
        }
    }
}
