//! Dicts whose entries are not `Key:Value`.

use super::{FaultContext, syntax};
use crate::lexer::Kind;
use crate::{Fix, SyntaxError};

impl FaultContext<'_> {
    pub(super) fn key_expected(&self) -> SyntaxError {
        let (last, this) = (self.last(), self.show(self.token.span));
        if last.kind == Kind::Comma && self.token.kind.closes() {
            return syntax(
                last.span,
                format!("an entry is missing between `,` and {this}"),
            )
            .with(Fix::new("Remove the comma", last.span, ""));
        }
        self.goal_in_braces().unwrap_or_else(|| {
            let message = format!(
                "the key of a dict must be an atom or a small integer, and {this} is neither"
            );
            syntax(self.token.span, message)
        })
    }

    pub(super) fn colon_expected(&self) -> SyntaxError {
        let span = self.token.span;
        if self.source(span).starts_with(':') {
            let message = format!(
                "{} is read as one name; put a space after the `:` of the key",
                self.show(span)
            );
            return syntax(span, message).with(Fix::insertion("Add a space", span.start + 1, " "));
        }
        self.goal_in_braces().unwrap_or_else(|| {
            let key = self.show(self.last().span);
            syntax(span, format!("a `:` and a value must follow the key {key}"))
        })
    }

    /// Detects a comma that is missing in a grammar rule, as in `noun{plural(N)}`.
    fn goal_in_braces(&self) -> Option<SyntaxError> {
        let open = self.open?;
        let at = self.before.iter().rposition(|&token| token == open)?;
        let is_first_entry = self.before.len() <= at + 2;
        let is_grammar_rule = self.before.iter().any(|it| self.source(it.span) == "-->");
        let tag = self.show(self.before[at.checked_sub(1)?].span);
        (is_first_entry && is_grammar_rule).then(|| {
            let message = format!(
                "a comma is missing between {tag} and `{{`; where they touch, they start a dict of entries `Key:Value`"
            );
            syntax(open.span, message).with(Fix::insertion("Add a comma", open.span.start, ", "))
        })
    }
}
