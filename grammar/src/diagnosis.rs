//! Puts the reason why reading stopped into words for a student, and places it at the cause.

use crate::builder::Problem;
use crate::characters::{first_line, is_invisible, is_line_end, is_symbol_char};
use crate::lexer::{Flaw, Kind, Token};
use crate::{ErrorKind, Span, SyntaxError};

pub(crate) const MISSING_PERIOD: &str = "this clause needs a period at its end";

/// Operators from other languages, and what Prolog writes for them.
const SPELLINGS: &[(&[&str], &str)] = &[
    (&["<=", "≤"], "`=<` for \"less than or equal\""),
    (&["=>", "≥"], "`>=` for \"greater than or equal\""),
    (
        &["!=", "<>", "/=", "=/=", "~=", "≠"],
        "`\\=` for \"does not unify\" and `=\\=` for unequal numbers",
    ),
    (&["!=="], "`\\==` for \"not identical\""),
    (&["==="], "`==` for \"identical\""),
    (&["&&", "&", "and", "∧"], "a comma for \"and\""),
    (&["||", "or", "∨"], "`;` for \"or\""),
    (&["<-", "←", ":–", ":−"], "`:-` between a head and its body"),
    (&["–", "−"], "the plain hyphen `-` for \"minus\""),
];

/// The surroundings of the token at which reading stopped.
pub(crate) struct Scene<'s> {
    pub text: &'s str,
    /// The tokens of the clause before `token`.
    pub before: &'s [Token],
    /// The innermost bracket that is open.
    pub open: Option<Token>,
    pub token: Token,
}

impl Scene<'_> {
    pub fn describe(&self, problem: Problem) -> SyntaxError {
        let span = self.token.span;
        match problem {
            Problem::OperatorExpected => self
                .misspelled_operator()
                .unwrap_or_else(|| self.operator_expected()),
            Problem::TermExpected => self
                .misspelled_operator()
                .unwrap_or_else(|| self.term_expected()),
            Problem::Clash(other) => self.clash(other),
            Problem::AfterTail => syntax(
                span,
                "only one term, the rest of the list, may follow the `|` of a list",
            ),
            Problem::Bracket => self.wrong_bracket(),
            Problem::Number(message) => syntax(span, message),
            Problem::Escape(escape) => syntax(
                escape,
                format!(
                    "{} is not a valid escape sequence; write `\\\\` for a backslash",
                    self.show(escape)
                ),
            ),
            Problem::Flaw(flaw) => self.flaw(flaw),
        }
    }

    fn operator_expected(&self) -> SyntaxError {
        let (token, last) = (self.token, self.last());
        if token.kind == Kind::EndOfText {
            return SyntaxError::new(ErrorKind::MissingPeriod, last.span, MISSING_PERIOD);
        }
        let (source, last_source) = (self.source(token.span), self.source(last.span));
        let (this, previous) = (self.show(token.span), self.show(last.span));
        let gap = &self.text[last.span.end.min(token.span.start)..token.span.start];
        let after_name = matches!(last.kind, Kind::Variable | Kind::Name);
        if gap.is_empty()
            && ((after_name && source.starts_with('{'))
                || (source == "." && last.kind == Kind::Variable))
        {
            return syntax(
                token.span,
                "this is the syntax of dicts, which are not supported",
            );
        }
        match (last.kind, token.kind) {
            _ if gap.contains(is_line_end) && !source.starts_with(is_symbol_char) => syntax(
                last.span,
                format!("a comma is missing after {previous}, before {this} on a later line"),
            ),
            (Kind::Variable, Kind::OpenParen) if gap.is_empty() => SyntaxError::new(
                ErrorKind::UppercasePredicate,
                last.span,
                format!(
                    "{previous} is a variable, so it cannot take arguments; start the name with a lowercase letter"
                ),
            ),
            (Kind::Name, Kind::OpenParen) if last_source != "!" => SyntaxError::new(
                ErrorKind::SpaceBeforeParen,
                Span::new(last.span.start, token.span.end),
                format!("remove the space between {previous} and the `(` of its arguments"),
            ),
            _ if source == "." => syntax(
                token.span,
                "a period ends a clause only if a space or a new line follows it",
            ),
            _ if source.starts_with(is_symbol_char) => syntax(
                token.span,
                format!(
                    "{this} is not an operator that can follow a term; symbols that touch are read as one name, and a new operator needs op/3 or its library"
                ),
            ),
            _ => syntax(
                token.span,
                format!("a comma or an operator is missing between {previous} and {this}"),
            ),
        }
    }

    fn term_expected(&self) -> SyntaxError {
        let (token, last) = (self.token, self.last());
        let (this, previous) = (self.show(token.span), self.show(last.span));
        if self.before.is_empty() {
            return syntax(token.span, format!("a clause cannot start with {this}"));
        }
        match token.kind {
            Kind::EndOfText if last.kind == Kind::Comma => SyntaxError::new(
                ErrorKind::MissingPeriod,
                last.span,
                "the last clause must end with a period, not a comma",
            ),
            Kind::EndOfText => syntax(
                last.span,
                format!("the text ends where a term must follow {previous}"),
            ),
            _ if last.kind == Kind::Functor => {
                syntax(token.span, format!("an argument is missing before {this}"))
            }
            _ => syntax(
                last.span,
                format!("a term is missing between {previous} and {this}"),
            ),
        }
    }

    fn clash(&self, other: Span) -> SyntaxError {
        let span = self.token.span;
        // `=>` is a real operator, so it is a slip only when it meets the neck of a rule.
        if self.source(other) == ":-" {
            if let Some(error) = self.spelling(span) {
                return error;
            }
            if self.source(span) == ":-" {
                return syntax(
                    span,
                    "a clause can have only one `:-`; a period may be missing before this rule",
                );
            }
        }
        let (first, second) = (self.show(other), self.show(span));
        syntax(
            span,
            format!(
                "the priorities of {first} and {second} clash; add parentheses to show which applies first"
            ),
        )
    }

    fn wrong_bracket(&self) -> SyntaxError {
        let this = self.show(self.token.span);
        let Some(open) = self.open else {
            return syntax(
                self.token.span,
                format!("this {this} has no opening bracket to match it"),
            );
        };
        let (opener, closer) = match open.kind {
            Kind::OpenList => ('[', ']'),
            Kind::OpenCurly => ('{', '}'),
            _ => ('(', ')'),
        };
        let start = if open.kind == Kind::Functor {
            open.span.end
        } else {
            open.span.start
        };
        let limit = if self.token.kind.closes() {
            &this
        } else {
            "end of the clause"
        };
        syntax(
            Span::new(start, start + 1),
            format!("this `{opener}` is not closed: a `{closer}` is missing before the {limit}"),
        )
    }

    fn flaw(&self, flaw: Flaw) -> SyntaxError {
        let span = self.token.span;
        match flaw {
            Flaw::UnclosedQuote => unclosed_quote(self.text, self.token),
            Flaw::UnclosedComment => SyntaxError::new(
                ErrorKind::Unterminated,
                Span::new(span.start, span.start + 2),
                "this comment is never closed with `*/`",
            ),
            Flaw::SmartQuotes => SyntaxError::new(
                ErrorKind::SmartQuotes,
                span,
                "Prolog does not read typographic quotes; use the straight ones, ' or \"",
            ),
            Flaw::Character => {
                let c = self.source(span).chars().next().unwrap_or_default();
                let what = if is_invisible(c) {
                    "invisible character"
                } else {
                    "character"
                };
                syntax(
                    span,
                    format!(
                        "the {what} U+{:04X} is allowed only in quotes and comments",
                        u32::from(c)
                    ),
                )
            }
        }
    }

    fn misspelled_operator(&self) -> Option<SyntaxError> {
        // `!=` and `||` are two tokens each.
        let Span { start, end } = self.token.span;
        let with_next = ["!==", "!="]
            .into_iter()
            .find(|spelling| self.text[start..].starts_with(spelling));
        match with_next {
            Some(spelling) => self.spelling(Span::new(start, start + spelling.len())),
            None if self.token.kind == Kind::Bar => {
                self.spelling(Span::new(self.last().span.start, end))
            }
            None => self.spelling(self.token.span),
        }
    }

    fn spelling(&self, span: Span) -> Option<SyntaxError> {
        let source = self.source(span);
        let (_, advice) = SPELLINGS
            .iter()
            .find(|(spellings, _)| spellings.contains(&source))?;
        Some(SyntaxError::new(
            ErrorKind::OperatorSpelling,
            span,
            format!("Prolog writes {advice}, not `{source}`"),
        ))
    }

    fn last(&self) -> Token {
        self.before.last().copied().unwrap_or(self.token)
    }

    fn source(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    /// The source in back quotes, cut if it is long.
    fn show(&self, span: Span) -> String {
        let source = self.source(span);
        let shown = first_line(&source[..source.floor_char_boundary(40)]);
        let cut = if shown.len() < source.len() {
            "…"
        } else {
            ""
        };
        format!("`{shown}{cut}`")
    }
}

pub(crate) fn unclosed_quote(text: &str, quote: Token) -> SyntaxError {
    let mark = &text[quote.span.range()];
    let message = format!(
        "this {mark} has no partner; close the text with {mark}, and write \\{mark} for one inside it"
    );
    SyntaxError::new(ErrorKind::Unterminated, quote.span, message)
}

fn syntax(span: Span, message: impl Into<String>) -> SyntaxError {
    SyntaxError::new(ErrorKind::Syntax, span, message)
}
