//! What is reported about a file, and how it can be mended.

use resolvent_grammar::{Code, Severity, SyntaxError, Warning};

use super::span::Span;

/// One fault in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The place of the fault.
    pub span: Span,
    /// How serious the fault is.
    pub severity: Severity,
    /// The kind of fault.
    pub code: Code,
    /// The fault in plain words.
    pub message: String,
    /// Another place in the file that has a part in the fault, with words that say which part.
    pub related: Option<(Span, String)>,
    /// The ways to mend the fault, the likeliest first. `Analysis::fixes` tells which may be
    /// offered.
    pub fixes: Vec<Fix>,
}

/// A way to mend a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// What the fix does, in words for a menu.
    pub title: String,
    /// The spans to replace, each with its new text. No two overlap.
    pub edits: Vec<(Span, String)>,
}

impl Diagnostic {
    /// The diagnostic for a byte that is not valid in the file's encoding.
    pub fn bad_byte(span: Span, message: String) -> Self {
        Self::new(span, Code::Encoding, message)
    }

    /// A diagnostic with the severity of its code.
    pub(crate) fn new(span: Span, code: Code, message: impl Into<String>) -> Self {
        Self {
            span,
            severity: code.severity(),
            code,
            message: message.into(),
            related: None,
            fixes: Vec::new(),
        }
    }

    pub(crate) fn of_error(error: &SyntaxError) -> Self {
        Self::new(error.span.range(), error.kind.code(), &error.message)
            .with_fixes(error.fixes.iter().map(|fix| Fix::from_reader(fix, 0)))
    }

    /// The diagnostic for a warning of the reader, whose spans count from `base`.
    pub(crate) fn from_warning(warning: Warning, base: usize) -> Self {
        let span = base + warning.span.start..base + warning.span.end;
        Self::new(span, warning.code, warning.message)
            .with_fixes(warning.fixes.iter().map(|fix| Fix::from_reader(fix, base)))
    }

    /// The same diagnostic, for a case that is less serious than its code says.
    pub(crate) fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    pub(crate) fn with_fixes(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes);
        self
    }

    pub(crate) fn with_related(self, span: Span, part: impl Into<String>) -> Self {
        Self {
            related: Some((span, part.into())),
            ..self
        }
    }
}

impl Fix {
    pub(crate) fn new(title: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            edits: vec![(span, text.into())],
        }
    }

    /// The fix that replaces a name or an operator.
    pub(crate) fn replacement(span: Span, text: &str) -> Self {
        Self::new(format!("Write `{}`", text.trim()), span, text)
    }

    pub(crate) fn with_edit(mut self, span: Span, text: impl Into<String>) -> Self {
        self.edits.push((span, text.into()));
        self
    }

    fn from_reader(fix: &resolvent_grammar::Fix, base: usize) -> Self {
        Self::new(
            &fix.title,
            base + fix.span.start..base + fix.span.end,
            &fix.text,
        )
    }
}
