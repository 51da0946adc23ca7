//! Syntax errors, and the fixes that the reader suggests for them.

use std::fmt;

use crate::Span;
use crate::code::Code;

/// The syntax error of a clause. The reader reports only the first, and skips the clause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SyntaxError {
    /// The kind of mistake.
    pub kind: ErrorKind,
    /// The mistake in plain words.
    pub message: String,
    /// The place of the cause.
    pub span: Span,
    /// The whole clause, which the reader has skipped.
    pub clause: Span,
    /// Whether the text ended before the clause's period, so that more input might complete it.
    pub at_end_of_text: bool,
    /// Suggested fixes, the likeliest first.
    pub fixes: Vec<Fix>,
}

/// A change to the text that corrects a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// What the fix does, as a command such as "Add the period".
    pub title: String,
    /// The text to replace.
    pub span: Span,
    /// The replacement text.
    pub text: String,
}

impl Fix {
    pub(crate) fn new(title: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            span,
            text: text.into(),
        }
    }

    pub(crate) fn insertion(title: impl Into<String>, at: usize, text: impl Into<String>) -> Self {
        Self::new(title, Span::new(at, at), text)
    }
}

impl SyntaxError {
    pub(crate) fn new(kind: ErrorKind, span: Span, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            span,
            clause: span,
            at_end_of_text: false,
            fixes: Vec::new(),
        }
    }

    pub(crate) fn with(mut self, fix: Fix) -> Self {
        self.fixes.push(fix);
        self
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
    /// Whitespace stands between a name and its arguments.
    SpaceBeforeParen,
    /// A quote or block comment is never closed.
    Unterminated,
    /// Typographic quotes stand for straight ones.
    SmartQuotes,
    /// An operator is spelled as in another language.
    OperatorSpelling,
    /// A variable is used as the name of a compound term, as in `Parent(X)`.
    UppercasePredicate,
}

impl ErrorKind {
    /// The code under which an error of this kind is reported.
    pub fn code(self) -> Code {
        match self {
            Self::Syntax => Code::Syntax,
            Self::MissingPeriod => Code::MissingPeriod,
            Self::SpaceBeforeParen => Code::SpaceBeforeParen,
            Self::Unterminated => Code::Unterminated,
            Self::SmartQuotes => Code::SmartQuotes,
            Self::OperatorSpelling => Code::OperatorSpelling,
            Self::UppercasePredicate => Code::UppercasePredicate,
        }
    }
}
