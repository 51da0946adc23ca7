//! Finding where a broken clause ends, so that the clauses after it are still read.
//!
//! The clause is scanned again from its start, this time expecting mistakes: a quote that runs over
//! lines may be unclosed, and a period may be missing or misplaced.

use crate::builder::{Fault, FaultKind};
use crate::characters::{first_line, is_layout, is_line_end};
use crate::diagnosis::{self, FaultContext, indentation};
use crate::lexer::{Kind, LexError, Lexer, Token, starts_with_period};
use crate::{ErrorKind, Fix, Span, SyntaxError};

/// Looking ahead no further than this keeps recovery linear.
const MAX_HEAD_TOKENS: usize = 200;

/// The error for the clause at the lexer's offset. Its `clause` is the text to skip.
pub(crate) fn recover(
    lexer: &mut Lexer<'_>,
    fault: &Fault,
    comments: &mut Vec<Span>,
) -> SyntaxError {
    let start = lexer.offset;
    let mut scan = Scan {
        lexer,
        comments,
        tokens: Vec::new(),
        open: Vec::new(),
    };
    let (error, end) = scan.examine(fault);
    let text = scan.lexer.text;
    // Recovery may guess at an earlier end, but more text could still prove the guess wrong.
    let ran_out = matches!(fault.token.kind, UNCLOSED_QUOTE | Kind::EndOfText);
    SyntaxError {
        clause: Span::new(start, end.unwrap_or(text.len())),
        at_end_of_text: ran_out || end.is_none(),
        ..error
    }
}

struct Scan<'s, 't> {
    lexer: &'s mut Lexer<'t>,
    comments: &'s mut Vec<Span>,
    /// The tokens before the fault, and the brackets among them that are still open.
    tokens: Vec<Token>,
    open: Vec<Token>,
}

impl Scan<'_, '_> {
    /// The error, and the end of the clause unless the text ends first.
    fn examine(&mut self, fault: &Fault) -> (SyntaxError, Option<usize>) {
        let text = self.lexer.text;
        if let Some((error, end)) = foreign_comment(text, self.lexer.offset) {
            return (error, Some(end));
        }
        let token = loop {
            let token = self.next_token();
            if token.kind == UNCLOSED_QUOTE {
                return (diagnosis::unclosed_quote(text, token), self.skip(token).end);
            }
            if token.span.start >= fault.token.span.start || token.kind.ends_clause() {
                break token;
            }
            if token.kind.opens() {
                self.open.push(token);
            } else if token.kind.closes() {
                self.open.pop();
            }
            self.tokens.push(token);
        };
        let context = FaultContext {
            text,
            before: &self.tokens,
            open: self.open.last().copied(),
            token: fault.token,
            iso: self.lexer.flags.iso,
        };
        if let Some(error) = doubled_period(&context) {
            return (error, Some(fault.token.span.end));
        }
        if let Some(error) = missing_period(&context, fault.kind) {
            let end = error.span.end;
            return (context.comment_for_remainder().unwrap_or(error), Some(end));
        }
        let error = context.describe(fault.kind);
        let skipped = self.skip(token);
        if let Some(quote) = skipped.unclosed_quote
            && error.kind == ErrorKind::Syntax
            && !text[token.span.start..quote.span.start].contains(is_line_end)
        {
            return (diagnosis::unclosed_quote(text, quote), skipped.end);
        }
        if token.kind == Kind::Period && skipped.end != Some(token.span.end) {
            let message =
                "this period ends the clause inside brackets; use a comma to separate terms";
            let error = SyntaxError::new(ErrorKind::Syntax, token.span, message);
            let fix = Fix::new("Write a comma", token.span, ",");
            return (error.with(fix), skipped.end);
        }
        (error, skipped.end)
    }

    /// Skips from `token`, which has just been scanned, to the end of the clause.
    fn skip(&mut self, mut token: Token) -> Skipped {
        let text = self.lexer.text;
        let mut depth = self.open.len();
        let mut unclosed_quote = None;
        let end = loop {
            match token.kind {
                Kind::EndOfText => break None,
                Kind::Period if depth == 0 || !self.brackets_close_later() => {
                    break Some(token.span.end);
                }
                UNCLOSED_QUOTE => {
                    // The rest of the line may be prose, with periods and percent signs of its own.
                    unclosed_quote.get_or_insert(token);
                    let line = first_line(&text[token.span.end..]);
                    if let Some(length) = length_with_final_period(line) {
                        break Some(token.span.end + length);
                    }
                    self.lexer.offset = token.span.end + line.len();
                }
                kind if kind.opens() => depth += 1,
                kind if kind.closes() => depth = depth.saturating_sub(1),
                _ => {}
            }
            token = self.next_token();
        };
        Skipped {
            end,
            unclosed_quote,
        }
    }

    /// Whether the text up to the next period closes a bracket that it did not open.
    fn brackets_close_later(&self) -> bool {
        let mut lexer = self.lexer.clone();
        let mut depth = 0_usize;
        loop {
            let token = lexer.next_token(|_| {});
            let starts_clause =
                token.kind.starts_term() && indentation(lexer.text, token) == Some(0);
            match token.kind {
                Kind::Period | Kind::EndOfText | Kind::Invalid(_) => return false,
                _ if starts_clause || is_runaway_quote(lexer.text, token) => return false,
                kind if kind.opens() => depth += 1,
                kind if kind.closes() && depth == 0 => return true,
                kind if kind.closes() => depth -= 1,
                _ => {}
            }
        }
    }

    fn next_token(&mut self) -> Token {
        let token = self.lexer.next_token(|span| self.comments.push(span));
        if !is_runaway_quote(self.lexer.text, token) {
            return token;
        }
        self.lexer.offset = token.span.start + 1;
        Token {
            kind: UNCLOSED_QUOTE,
            span: Span::new(token.span.start, self.lexer.offset),
        }
    }
}

/// The error for a comment that starts with `//`, `#` or `--`, and the end of its line.
fn foreign_comment(text: &str, start: usize) -> Option<(SyntaxError, usize)> {
    let rest = &text[start..];
    let mark = ["//", "# ", "-- "]
        .into_iter()
        .find(|it| rest.starts_with(it))?
        .trim_end();
    let span = Span::new(start, start + mark.len());
    let message = format!("a comment starts with `%` in Prolog, not with `{mark}`");
    let error = SyntaxError::new(ErrorKind::Syntax, span, message);
    Some((
        error.with(Fix::new("Write `%`", span, "%")),
        start + first_line(rest).len(),
    ))
}

/// Two periods that end a line are one name, so they would join two clauses.
fn doubled_period(context: &FaultContext<'_>) -> Option<SyntaxError> {
    let span = context.token.span;
    let rest = first_line(&context.text[span.end..]).trim_start();
    let is_doubled = &context.text[span.range()] == ".."
        && context.open.is_none()
        && !context.before.is_empty()
        && (rest.is_empty() || rest.starts_with('%'));
    is_doubled.then(|| {
        let second = Span::new(span.start + 1, span.end);
        SyntaxError::new(
            ErrorKind::Syntax,
            second,
            "a clause ends with just one period",
        )
        .with(Fix::new("Remove this period", second, ""))
    })
}

/// Tells from the layout that a new clause began although no period ended the broken one. The
/// error's span is the last token of the broken clause.
fn missing_period(context: &FaultContext<'_>, kind: FaultKind) -> Option<SyntaxError> {
    let &FaultContext {
        text,
        before,
        token,
        ..
    } = context;
    let (first, last) = (*before.first()?, *before.last()?);
    let source = |token: Token| &text[token.span.range()];
    let margin = indentation(text, first).unwrap_or(0);
    let at_margin = |token| indentation(text, token).is_some_and(|width| width <= margin);
    let missing =
        |token: Token, message| SyntaxError::new(ErrorKind::MissingPeriod, token.span, message);
    let for_separator = |separator: Token| {
        matches!(source(separator), "," | ";").then(|| {
            let message =
                "a new clause starts on the next line, so this one must end with a period";
            missing(separator, message).with(Fix::new("Write a period", separator.span, "."))
        })
    };
    if context.open.is_some() {
        return None;
    }
    match kind {
        FaultKind::OperatorExpected
            if source(token) == "."
                && last.kind.closes()
                && starts_with_word(&text[token.span.end..]) =>
        {
            let message = "a period ends a clause only if a space or a new line follows it";
            Some(missing(token, message).with(Fix::insertion("Add a space", token.span.end, " ")))
        }
        FaultKind::OperatorExpected if starts_with_word(source(token)) || source(token) == "?-" => {
            // If the author does not indent goals, a line at the margin is no sign of a new clause.
            let is_flush = before[1..]
                .iter()
                .any(|&it| it.kind.starts_term() && at_margin(it));
            let starts_clause = match token_after_term(context).map(source) {
                _ if source(token) == "?-" => at_margin(token),
                Some(":-" | "-->") => last.kind.closes() || indentation(text, token).is_some(),
                // The same name starts another fact, unless it reads like the body of a recursive
                // rule.
                next if source(token) == source(first) && context.is_after_head() => {
                    let is_ground = before.iter().all(|it| it.kind != Kind::Variable);
                    at_margin(token) || last.kind.closes() && is_ground && next != Some(",")
                }
                next => {
                    at_margin(token) && (starts_rule(text, token) || !is_flush && next != Some(","))
                }
            };
            starts_clause.then(|| diagnosis::missing_period(text, last))
        }
        FaultKind::Clash(_) if matches!(source(token), ":-" | "-->") => {
            if at_margin(token) {
                return for_separator(last).or_else(|| Some(diagnosis::missing_period(text, last)));
            }
            let head = before
                .iter()
                .rposition(|&token| indentation(text, token).is_some())?;
            let separator = before[head.checked_sub(1)?];
            for_separator(separator).filter(|_| at_margin(before[head]))
        }
        _ => None,
    }
}

/// The token after the name at the fault and its arguments.
fn token_after_term(context: &FaultContext<'_>) -> Option<Token> {
    let mut depth = usize::from(context.token.kind.opens());
    context.after().take(MAX_HEAD_TOKENS).find(|token| {
        let is_outside = depth == 0;
        depth =
            (depth + usize::from(token.kind.opens())).saturating_sub(token.kind.closes().into());
        is_outside
    })
}

/// Whether the line that `token` starts holds the neck of a rule.
fn starts_rule(text: &str, token: Token) -> bool {
    let line = first_line(&text[token.span.start..]);
    line.contains(":-") || line.contains("-->")
}

struct Skipped {
    end: Option<usize>,
    unclosed_quote: Option<Token>,
}

const UNCLOSED_QUOTE: Kind = Kind::Invalid(LexError::UnclosedQuote);

/// Whether `token` is quoted text over several lines whose closing quote looks like an opening one.
fn is_runaway_quote(text: &str, token: Token) -> bool {
    let source = &text[token.span.range()];
    let Some(quote) = source
        .chars()
        .next()
        .filter(|c| matches!(c, '\'' | '"' | '`'))
    else {
        return false;
    };
    if !source.contains(is_line_end) {
        return false;
    }
    let after = &text[token.span.end..];
    let next = after.trim_start_matches(is_layout);
    let ends_a_term = next.is_empty()
        || next.starts_with([',', ')', ']', '}', '|', ';'])
        || starts_with_period(next);
    !ends_a_term || first_line(after).matches(quote).count() % 2 == 1
}

/// The length of `line` up to a period that only layout or a comment follows.
fn length_with_final_period(line: &str) -> Option<usize> {
    line.match_indices('.').map(|(at, _)| at + 1).find(|&end| {
        let rest = line[end..].trim_start_matches(is_layout);
        rest.is_empty() || rest.starts_with('%')
    })
}

fn starts_with_word(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '\'')
}
