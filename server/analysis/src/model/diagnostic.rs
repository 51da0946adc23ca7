//! What is reported about a file, and how it can be mended.

use resolvent_grammar::{SyntaxError, Warning};

use super::Span;

/// Every code that `check` or loading can report.
pub const CODES: &[&str] = &[
    "syntax",
    "missing-period",
    "space-before-paren",
    "unterminated",
    "smart-quotes",
    "operator-spelling",
    "uppercase-predicate",
    "redefines-builtin",
    "missing-library",
    "missing-file",
    "singleton",
    "discontiguous",
    "undefined",
    "wrong-arity",
    "unbound-arithmetic",
    "unevaluated-arithmetic",
    "self-assignment",
    "left-recursion",
    "unreachable-clause",
    "stray-clause",
    "wrong-neck",
    "format-arguments",
    "nonstandard-operator",
    "encoding",
    "too-large",
    "configuration",
    "load-error",
    "import-conflict",
    "directive-failed",
    "unknown-option",
    "redefined",
    "repeating-calls",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Hint,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub span: Span,
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    /// Another place in the file that has a part in it, and which part.
    pub related: Option<(Span, String)>,
    /// The likeliest first. [`super::Analysis::fixes`] tells which may be offered.
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    /// Each replaces a span by a text. No two overlap.
    pub edits: Vec<(Span, String)>,
}

impl Diagnostic {
    /// For a byte that is not valid in the file's encoding.
    pub fn bad_byte(span: Span, message: String) -> Self {
        Self::warning(span, "encoding", message)
    }

    pub(super) fn error(span: Span, code: &'static str, message: impl Into<String>) -> Self {
        Self {
            span,
            severity: Severity::Error,
            code,
            message: message.into(),
            related: None,
            fixes: Vec::new(),
        }
    }

    pub(super) fn warning(span: Span, code: &'static str, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(span, code, message)
        }
    }

    pub(super) fn hint(span: Span, code: &'static str, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Hint,
            ..Self::error(span, code, message)
        }
    }

    pub(super) fn of_error(error: &SyntaxError) -> Self {
        Self::error(error.span.range(), error.kind.code(), &error.message)
            .with(error.fixes.iter().map(|fix| Fix::of_reader(fix, 0)))
    }

    /// The spans of `warning` count from `base`.
    pub(super) fn of_warning(warning: Warning, base: usize) -> Self {
        let span = base + warning.span.start..base + warning.span.end;
        Self::warning(span, warning.code, warning.message)
            .with(warning.fixes.iter().map(|fix| Fix::of_reader(fix, base)))
    }

    pub(super) fn with(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes);
        self
    }

    pub(super) fn beside(self, span: Span, part: impl Into<String>) -> Self {
        Self {
            related: Some((span, part.into())),
            ..self
        }
    }
}

impl Fix {
    pub(super) fn new(title: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            edits: vec![(span, text.into())],
        }
    }

    /// Replaces a name or an operator.
    pub(super) fn writing(span: Span, text: &str) -> Self {
        Self::new(format!("Write `{}`", text.trim()), span, text)
    }

    pub(super) fn and(mut self, span: Span, text: impl Into<String>) -> Self {
        self.edits.push((span, text.into()));
        self
    }

    fn of_reader(fix: &resolvent_grammar::Fix, base: usize) -> Self {
        Self::new(
            &fix.title,
            base + fix.span.start..base + fix.span.end,
            &fix.text,
        )
    }
}
