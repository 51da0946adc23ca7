//! The operator pass: turns runs of primaries into a tree by the shunting-yard method.
//!
//! Operands and operators wait on two stacks, which all open brackets share. A finished argument
//! stays on the operand stack until its bracket closes. `operators` takes the names, `brackets` the
//! brackets and separators, `notations` dicts and quasi-quotations, and `iso` has the stricter rules
//! of the standard.

mod brackets;
mod iso;
mod notations;
mod operators;

use std::borrow::Cow;

use crate::lexer::{Kind, LexError, Lexer, Token};
use crate::quoted::unquote;
use crate::tree::Data;
use crate::{Clause, NodeId, Operator, Operators, Span, Specifier, number};

/// Why reading stopped, and at which token. `diagnosis` turns it into a `SyntaxError`.
#[derive(Debug)]
pub(crate) struct Fault {
    pub kind: FaultKind,
    pub token: Token,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum FaultKind {
    OperatorExpected,
    TermExpected,
    /// The token is an operator that cannot share an operand with the operator at this span.
    Clash(Span),
    /// The token is a separator after the tail of a list.
    AfterTail,
    /// The token closes something other than what is open.
    Bracket,
    /// The token stands where a key of a dict must.
    KeyExpected,
    /// The token follows a key of a dict.
    ColonExpected,
    /// The token is a key that its dict has already.
    DuplicateKey,
    /// A mistake that needs no context to describe, with its message.
    Described(&'static str),
    Escape(Span),
    LexError(LexError),
}

type Step<T = ()> = Result<T, Box<Fault>>;

fn fail<T>(kind: FaultKind, token: Token) -> Step<T> {
    Err(Box::new(Fault { kind, token }))
}

const NOT: Operator = Operator {
    priority: 900,
    specifier: Specifier::Fy,
};

/// The operands that a reader has room for at first.
const USUAL_OPERANDS: usize = 16;

/// Working memory, which a reader keeps from one clause to the next.
#[derive(Default)]
pub(crate) struct Stacks<'t> {
    operands: Vec<Operand>,
    pending: Vec<Pending<'t>>,
    frames: Vec<Frame<'t>>,
}

struct Operand {
    node: NodeId,
    priority: u16,
    /// The operand's text, including any parentheses around it.
    span: Span,
}

/// An operator that waits for its last operand.
struct Pending<'t> {
    name: Cow<'t, str>,
    token: Token,
    operator: Operator,
}

/// An open bracket, with the heights of the stacks when it opened.
struct Frame<'t> {
    bracket: Bracket<'t>,
    span: Span,
    operands: usize,
    pending: usize,
    /// The priority of the postfix operator `[]` or `{}`, if the bracket is a use of it.
    block: Option<u16>,
}

enum Bracket<'t> {
    Parentheses,
    Curly,
    Arguments(Cow<'t, str>),
    Items,
    Tail,
    /// A dict, with the colon of its latest entry. The frame's first operand is the tag.
    Dict(Span),
    /// The arguments of `Dict.name(...)`, with the dot.
    Function(Cow<'t, str>, Span),
    /// The parentheses of `Dict.(Key)`, with the dot.
    Key(Span),
    Quotation,
}

/// What the current run ends with. A run is a clause, an argument, a list item or a bracketed term.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Last {
    /// The start of the run, or an infix operator.
    Gap,
    /// A prefix operator, which is an atom after all if no operand follows.
    Prefix,
    /// The sign of the number that comes next.
    Minus,
    /// The atom `not`, which is an operator after all if an operand follows.
    Not,
    Operand,
    /// The start of an entry of a dict. In this state and those below, `notations` takes the token.
    EntryStart,
    /// The sign of the key that comes next.
    KeyMinus,
    Key,
    /// The dot of `Dict.Key`.
    Dot,
}

pub(crate) struct Builder<'r, 't> {
    text: &'t str,
    operators: &'r Operators,
    stacks: &'r mut Stacks<'t>,
    clause: Clause<'t>,
    last: Last,
    /// The latest dot of an access.
    dot: Span,
    /// Where the latest sign of a number starts.
    sign: usize,
}

impl<'r, 't> Builder<'r, 't> {
    pub fn new(text: &'t str, operators: &'r Operators, stacks: &'r mut Stacks<'t>) -> Self {
        stacks.operands.clear();
        stacks.operands.reserve(USUAL_OPERANDS);
        stacks.pending.clear();
        stacks.frames.clear();
        Self {
            text,
            operators,
            stacks,
            clause: Clause::empty(),
            last: Last::Gap,
            dot: Span::default(),
            sign: 0,
        }
    }

    pub fn into_clause(self) -> Clause<'t> {
        self.clause
    }

    pub fn leaf(&mut self, token: Token) -> Step {
        if self.last >= Last::EntryStart {
            return self.continue_notation(token);
        }
        let (data, span) = self.leaf_data(token)?;
        self.begin_operand(token)?;
        self.push(data, span, 0);
        Ok(())
    }

    #[inline(always)]
    fn leaf_data(&self, token: Token) -> Step<(Data<'t>, Span)> {
        let source = &self.text[token.span.range()];
        let mut span = token.span;
        let data = match token.kind {
            Kind::Invalid(lex_error) => return fail(FaultKind::LexError(lex_error), token),
            Kind::Number(form) => {
                let negative = matches!(self.last, Last::Minus | Last::KeyMinus);
                if negative {
                    span.start = self.sign;
                }
                Data::Number(
                    number::value(source, form, negative)
                        .or_else(|why| fail(FaultKind::Described(why), token))?,
                )
            }
            Kind::Text if source.starts_with('"') => Data::DoubleQuoted(self.unquoted(token)?),
            Kind::Text if self.is_iso() => return fail(iso::BACK_QUOTES, token),
            Kind::Text => Data::BackQuoted(self.unquoted(token)?),
            _ => Data::Variable(source),
        };
        Ok((data, span))
    }

    pub fn finish(&mut self, token: Token) -> Step {
        self.end_run(token)?;
        self.clause.span = self.stacks.operands[0].span;
        if token.kind == Kind::Period {
            self.clause.span.end = token.span.end;
        }
        Ok(())
    }

    fn is_iso(&self) -> bool {
        self.operators.flags.iso
    }

    fn after_operand(&self) -> bool {
        matches!(self.last, Last::Operand | Last::Not)
    }

    fn begin_operand(&mut self, token: Token) -> Step {
        if self.last == Last::Operand {
            return fail(FaultKind::OperatorExpected, token);
        }
        if self.last == Last::Not
            && let Some(Operand { span, .. }) = self.stacks.operands.pop()
        {
            self.clause.pop();
            self.clause.nonstandard_nots.push(span);
            let token = Token {
                kind: Kind::Name,
                span,
            };
            self.stacks.pending.push(Pending {
                name: "not".into(),
                token,
                operator: NOT,
            });
            self.last = Last::Gap;
        }
        Ok(())
    }

    fn end_operand(&mut self, token: Token) -> Step {
        if self.last == Last::Prefix
            && let Some(prefix) = self.stacks.pending.pop()
        {
            self.push(Data::Atom(prefix.name), prefix.token.span, 0);
        }
        match self.last {
            Last::Operand | Last::Not => Ok(()),
            Last::EntryStart => fail(FaultKind::KeyExpected, token),
            Last::Key => fail(FaultKind::ColonExpected, token),
            _ => fail(FaultKind::TermExpected, token),
        }
    }

    fn end_run(&mut self, token: Token) -> Step {
        self.end_operand(token)?;
        self.reduce(u16::MAX)?;
        if self.is_iso() {
            self.check_iso_argument()?;
        }
        self.last = Last::Gap;
        Ok(())
    }

    fn compound(&mut self, name: Cow<'t, str>, name_span: Span, first: usize) -> Data<'t> {
        Data::Compound {
            name,
            name_span,
            children: self.take_operands(first),
        }
    }

    fn take_operands(&mut self, first: usize) -> std::ops::Range<usize> {
        self.clause.push_children(
            self.stacks
                .operands
                .drain(first..)
                .map(|operand| operand.node),
        )
    }

    fn push(&mut self, data: Data<'t>, span: Span, priority: u16) {
        let node = self.clause.push(data, span);
        self.stacks.operands.push(Operand {
            node,
            priority,
            span,
        });
        self.last = Last::Operand;
    }

    fn peek(&self, after: Token) -> Token {
        Lexer::at(self.text, after.span.end)
            .with_flags(self.operators.flags)
            .next_token(|_| {})
    }

    fn name_of(&self, token: Token) -> Step<Cow<'t, str>> {
        match self.text.as_bytes()[token.span.start] {
            b'\'' => self.unquoted(token),
            b'[' => Ok("[]".into()),
            b'{' => Ok("{}".into()),
            _ => Ok(self.text[token.span.range()].into()),
        }
    }

    fn unquoted(&self, token: Token) -> Step<Cow<'t, str>> {
        let start = token.span.start;
        if self.is_iso() {
            self.check_iso_quoted(token)?;
        }
        unquote(&self.text[token.span.range()], self.operators.flags).or_else(|bad| {
            fail(
                FaultKind::Escape(Span::new(start + bad.span.start, start + bad.span.end)),
                token,
            )
        })
    }
}
