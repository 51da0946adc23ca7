//! Quotes that are typographic, never closed, or closed too early.

use super::FaultContext;
use crate::characters::{is_line_end, is_smart_quote};
use crate::lexer::{Kind, Token};
use crate::{ErrorKind, Fix, Span, SyntaxError};

/// A fix for a quote is offered only if the quoted text ends within this many bytes.
const MAX_QUOTED_BYTES: usize = 1000;

pub(crate) fn unclosed_quote(text: &str, quote: Token) -> SyntaxError {
    let Span { start, end } = quote.span;
    let (mark, line) = (&text[start..end], rest_of_line(text, end));
    if let Some((at, closer)) = closing_mark(line) {
        let span = Span::new(end + at, end + at + closer.len_utf8());
        let fix = Fix::new(format!("Close the text with {mark}"), span, mark);
        if is_typographic(closer) {
            return SyntaxError::new(ErrorKind::SmartQuotes, span, TYPOGRAPHIC).with(fix);
        }
        if !mark.starts_with(closer) {
            let message = format!("this {mark} has no partner; the text is closed with {closer}");
            return SyntaxError::new(ErrorKind::Unterminated, quote.span, message).with(fix);
        }
    }
    let message = format!(
        "this {mark} has no partner; close the text with {mark}, and write \\{mark} for one inside it"
    );
    let error = SyntaxError::new(ErrorKind::Unterminated, quote.span, message);
    // After a word, the quote is an apostrophe, or closes a text that was never opened.
    let opens = !text[..start].ends_with(char::is_alphanumeric);
    let closer = [", [", ",[", "),", ").", ") "]
        .into_iter()
        .filter_map(|after| line.find(after))
        .min()
        .or_else(|| line.trim_end().strip_suffix([',', '.', ')']).map(str::len));
    match closer.filter(|&at| opens && at > 0) {
        Some(at) => error.with(Fix::insertion(
            format!("Close the text with {mark}"),
            end + at,
            mark,
        )),
        None => error,
    }
}

const TYPOGRAPHIC: &str = "Prolog does not read typographic quotes; use the straight ones, ' or \"";

impl FaultContext<'_> {
    /// The error for the typographic quote that `span` starts with.
    pub(super) fn smart_quotes(&self, span: Span) -> SyntaxError {
        let error = SyntaxError::new(ErrorKind::SmartQuotes, span, TYPOGRAPHIC);
        let opener = self.source(span).chars().next().unwrap_or_default();
        let start = span.start + opener.len_utf8();
        let line = rest_of_line(self.text, start);
        let Some((at, closer)) = closing_mark(line) else {
            return error;
        };
        if self.text[..span.start].ends_with(char::is_alphanumeric) {
            return error;
        }
        let mark = if "“”„‟«»″＂".contains(opener) {
            "\""
        } else {
            "'"
        };
        // A mark that is escaped already must not be escaped twice.
        let escaped = format!("\\{mark}");
        let inside = line[..at]
            .replace(&escaped, mark)
            .replace(&mark.repeat(2), mark)
            .replace(mark, &escaped);
        let whole = Span::new(span.start, start + at + closer.len_utf8());
        error.with(Fix::new(
            "Use straight quotes",
            whole,
            format!("{mark}{inside}{mark}"),
        ))
    }

    /// Detects a fault that a quote in the previous token caused: an apostrophe that ends an atom
    /// early, or an accent or guillemet, which reads as a symbol and so fails only at the next
    /// word.
    pub(super) fn misplaced_quote(&self) -> Option<SyntaxError> {
        let (last, source) = (self.last(), self.source(self.last().span));
        if source.starts_with(is_typographic) {
            return Some(self.smart_quotes(last.span));
        }
        let is_apostrophe = last.kind == Kind::Name
            && self.gap().is_empty()
            && source
                .strip_suffix('\'')
                .is_some_and(|inside| inside.ends_with(char::is_alphabetic))
            && self
                .source(self.token.span)
                .starts_with(char::is_alphabetic);
        is_apostrophe.then(|| {
            let span = Span::new(last.span.end - 1, last.span.end);
            let message = "this ' closes the text too early; write \\' for an apostrophe inside it";
            SyntaxError::new(ErrorKind::Unterminated, span, message).with(Fix::new(
                "Write \\'",
                span,
                "\\'",
            ))
        })
    }
}

fn is_typographic(c: char) -> bool {
    is_smart_quote(c) || "´«»‹›′″＇＂".contains(c)
}

fn rest_of_line(text: &str, start: usize) -> &str {
    let near = &text[start..text.floor_char_boundary(start + MAX_QUOTED_BYTES)];
    near.split(is_line_end).next().unwrap_or(near)
}

/// The first quote of any kind that stands where a term can end.
fn closing_mark(line: &str) -> Option<(usize, char)> {
    line.char_indices().find(|&(at, c)| {
        let after = line[at + c.len_utf8()..].trim_start();
        (is_typographic(c) || matches!(c, '\'' | '"'))
            && (after.is_empty() || after.starts_with([',', ')', ']', '|', '.', ';']))
    })
}
