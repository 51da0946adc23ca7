//! Reading a text clause by clause.

use std::iter;

use lalrpop_util::ParseError;

use crate::builder::{Builder, Fault, FaultKind, Stacks};
use crate::clauses::ClauseParser;
use crate::lexer::{Kind, Lexer, Token};
use crate::recovery::recover;
use crate::{Clause, ErrorKind, Operators, Span, SyntaxError};

/// Reads the clauses of a text, one at a time, so that each can change the operators for the next.
pub struct Reader<'t> {
    lexer: Lexer<'t>,
    comments: Vec<Span>,
    stacks: Stacks<'t>,
}

impl<'t> Reader<'t> {
    /// Starts at the beginning of `text`.
    pub fn new(text: &'t str) -> Self {
        Self::at(text, 0)
    }

    /// Starts at a byte offset. Spans stay relative to `text`.
    pub fn at(text: &'t str, offset: usize) -> Self {
        Self {
            lexer: Lexer::at(text, text.ceil_char_boundary(offset)),
            comments: Vec::new(),
            stacks: Stacks::default(),
        }
    }

    /// The next clause, or the one error of a broken clause, which is skipped. `None` at the end.
    pub fn next_clause(
        &mut self,
        operators: &Operators,
    ) -> Option<Result<Clause<'t>, SyntaxError>> {
        self.read(operators, true)
    }

    /// Like [`Reader::next_clause`], but the end of the text may stand for the period.
    pub fn next_term(&mut self, operators: &Operators) -> Option<Result<Clause<'t>, SyntaxError>> {
        self.read(operators, false)
    }

    /// The offset just after the last clause that was read or skipped.
    pub fn offset(&self) -> usize {
        self.lexer.offset
    }

    /// Continues at `offset` without reading what lies before it.
    pub fn skip_to(&mut self, offset: usize) {
        self.lexer.offset = self.lexer.text.ceil_char_boundary(offset);
    }

    /// The comments passed so far, in order. A line comment does not include its line end.
    pub fn comments(&self) -> &[Span] {
        &self.comments
    }

    fn read(
        &mut self,
        operators: &Operators,
        needs_period: bool,
    ) -> Option<Result<Clause<'t>, SyntaxError>> {
        let Self {
            lexer,
            comments,
            stacks,
        } = self;
        lexer.flags = operators.flags;
        let first = lexer.next_token(|span| comments.push(span));
        if first.kind == Kind::EndOfText {
            return None;
        }
        let mut builder = Builder::new(lexer.text, operators, stacks);
        let mut last = first;
        let rest = iter::from_fn(|| {
            if last.kind.ends_clause() {
                return None;
            }
            last = lexer.next_token(|span| comments.push(span));
            Some(last)
        });
        let fault =
            match ClauseParser::new().parse(&mut builder, iter::once(first).chain(rest).map(Ok)) {
                Ok(()) if last.kind == Kind::Period || !needs_period => {
                    return Some(Ok(builder.into_clause()));
                }
                Ok(()) => Fault {
                    kind: FaultKind::OperatorExpected,
                    token: last,
                },
                Err(ParseError::User { error }) => *error,
                Err(_) => Fault {
                    kind: FaultKind::Bracket,
                    token: last,
                },
            };
        Some(Err(self.skip_clause(first, &fault)))
    }

    #[cold]
    fn skip_clause(&mut self, first: Token, fault: &Fault) -> SyntaxError {
        self.forget_comments_from(first.span.start);
        self.lexer.restart_at(first.span.start);
        let error = recover(&mut self.lexer, fault, &mut self.comments);
        self.lexer.restart_at(error.clause.end);
        self.forget_comments_from(error.clause.end);
        error
    }

    fn forget_comments_from(&mut self, offset: usize) {
        self.comments.truncate(
            self.comments
                .partition_point(|comment| comment.start < offset),
        );
    }
}

/// Reads a text that holds exactly one term. The final period is optional.
pub fn parse_term<'t>(text: &'t str, operators: &Operators) -> Result<Clause<'t>, SyntaxError> {
    let mut reader = Reader::new(text);
    let Some(result) = reader.next_term(operators) else {
        let error = SyntaxError::new(
            ErrorKind::Syntax,
            Span::new(0, text.len()),
            "a term is expected, but the text is empty",
        );
        return Err(SyntaxError {
            at_end_of_text: true,
            ..error
        });
    };
    let clause = result?;
    let next = reader.lexer.next_token(|_| {});
    if next.kind == Kind::EndOfText {
        return Ok(clause);
    }
    let error = SyntaxError::new(
        ErrorKind::Syntax,
        next.span,
        "only one term is expected, but more text follows its period",
    );
    Err(SyntaxError {
        clause: Span::new(clause.span().start, text.len()),
        ..error
    })
}
