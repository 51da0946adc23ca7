//! The operator pass: turns runs of primaries into a tree by the shunting-yard method.
//!
//! Operands and operators wait on two stacks, which all open brackets share. A finished argument
//! stays on the operand stack until its bracket closes.

mod notations;

use std::borrow::Cow;

use crate::lexer::{Kind, LexError, Lexer, Token};
use crate::quoted::unquote;
use crate::tree::Data;
use crate::{Clause, Fixity, NodeId, Operator, Operators, Span, Specifier, number};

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
    Number(&'static str),
    Escape(Span),
    LexError(LexError),
}

type Step<T = ()> = Result<T, Box<Fault>>;

fn fail<T>(kind: FaultKind, token: Token) -> Step<T> {
    Err(Box::new(Fault { kind, token }))
}

const COMMA: Operator = Operator {
    priority: 1000,
    specifier: Specifier::Xfy,
};
const BAR: Operator = Operator {
    priority: 1100,
    specifier: Specifier::Xfy,
};
const NOT: Operator = Operator {
    priority: 900,
    specifier: Specifier::Fy,
};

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
}

impl<'r, 't> Builder<'r, 't> {
    pub fn new(text: &'t str, operators: &'r Operators, stacks: &'r mut Stacks<'t>) -> Self {
        stacks.operands.clear();
        stacks.pending.clear();
        stacks.frames.clear();
        Self {
            text,
            operators,
            stacks,
            clause: Clause::empty(),
            last: Last::Gap,
            dot: Span::default(),
        }
    }

    pub fn into_clause(self) -> Clause<'t> {
        self.clause
    }

    pub fn name(&mut self, token: Token) -> Step {
        if self.last >= Last::EntryStart {
            return self.continue_notation(token);
        }
        let name = self.name_of(token)?;
        let [prefix, infix, postfix] = self.operators.definitions(&name);
        if self.after_operand() {
            match (infix, postfix) {
                (Some(operator), None) => return self.infix(name, token, operator),
                (Some(operator), _) if self.operand_follows(token) => {
                    return self.infix(name, token, operator);
                }
                (_, Some(operator)) => return self.postfix(name, token, operator),
                _ if self.begins_notation(token) => return self.begin_notation(token),
                _ => self.begin_operand(token)?,
            }
        }
        let source = &self.text[token.span.range()];
        if source == "-" && self.text[token.span.end..].starts_with(|c: char| c.is_ascii_digit()) {
            self.last = Last::Minus;
            return Ok(());
        }
        if let Some(operator) = infix
            && self.last == Last::Prefix
            && self.takes_prefix_as_operand(token, prefix)
        {
            return self.infix(name, token, operator);
        }
        // A word before entries is a tag, as in `table{a:1}`. A symbol is not, as in `\+{m:g}`.
        let is_tag = |builder: &Self| {
            source.starts_with(|c: char| c == '\'' || c.is_alphabetic())
                && builder.entries_follow(token)
        };
        match prefix {
            // Quotes make an operator an atom wherever that reading is possible.
            Some(operator)
                if (!source.starts_with('\'') || self.is_plain_operand(self.peek(token)))
                    && !is_tag(self) =>
            {
                self.stacks.pending.push(Pending {
                    name,
                    token,
                    operator,
                });
                self.last = Last::Prefix;
            }
            _ => {
                self.push(Data::Atom(name), token.span, 0);
                if source == "not" && !self.entries_follow(token) {
                    self.last = Last::Not;
                }
            }
        }
        Ok(())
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
                span.start -= usize::from(negative);
                Data::Number(
                    number::value(source, form, negative)
                        .or_else(|why| fail(FaultKind::Number(why), token))?,
                )
            }
            Kind::Text if source.starts_with('"') => Data::DoubleQuoted(self.unquoted(token)?),
            Kind::Text => Data::BackQuoted(self.unquoted(token)?),
            _ => Data::Variable(source),
        };
        Ok((data, span))
    }

    pub fn comma(&mut self, token: Token) -> Step {
        match self.stacks.frames.last().map(|frame| &frame.bracket) {
            Some(Bracket::Arguments(_) | Bracket::Items | Bracket::Function(..)) => {
                self.end_run(token)
            }
            Some(&Bracket::Dict(colon)) => self.end_entry(colon, token),
            Some(Bracket::Tail) => fail(FaultKind::AfterTail, token),
            _ => self.infix(",".into(), token, COMMA),
        }
    }

    pub fn bar(&mut self, token: Token) -> Step {
        match self
            .stacks
            .frames
            .last_mut()
            .map(|frame| &mut frame.bracket)
        {
            Some(bracket @ Bracket::Items) => {
                *bracket = Bracket::Tail;
                self.end_run(token)
            }
            Some(Bracket::Tail) => fail(FaultKind::AfterTail, token),
            _ => self.infix(
                "|".into(),
                token,
                self.operators.get("|", Fixity::Infix).unwrap_or(BAR),
            ),
        }
    }

    pub fn open(&mut self, token: Token) -> Step {
        if self.last >= Last::EntryStart {
            return self.continue_notation(token);
        }
        if self.last == Last::Operand && self.begins_notation(token) {
            return self.begin_notation(token);
        }
        if self.last == Last::Operand
            && let Some((bracket, operator)) = self.block_operator(token)
        {
            self.take_left_operand(token, operator)?;
            self.push_frame(bracket, token.span);
            if let Some(frame) = self.stacks.frames.last_mut() {
                frame.block = Some(operator.priority);
            }
            return Ok(());
        }
        let mut span = token.span;
        let bracket = match token.kind {
            Kind::Functor => {
                let name = self.name_of(token)?;
                // In `a-(b)` the name is an operator, and the parentheses hold its operand.
                if self.after_operand()
                    && let Some(operator) = self.operators.get(&name, Fixity::Infix)
                {
                    self.infix(name, token, operator)?;
                    span = Span::new(span.end, span.end + 1);
                    Bracket::Parentheses
                } else {
                    Bracket::Arguments(name)
                }
            }
            Kind::OpenList => Bracket::Items,
            Kind::OpenCurly => Bracket::Curly,
            Kind::OpenQuotation => Bracket::Quotation,
            _ => Bracket::Parentheses,
        };
        self.begin_operand(token)?;
        self.push_frame(bracket, span);
        Ok(())
    }

    /// The postfix operator that lets this bracket follow an operand, as in `Array[1]`.
    fn block_operator(&self, token: Token) -> Option<(Bracket<'t>, Operator)> {
        let (bracket, name) = match token.kind {
            Kind::OpenList => (Bracket::Items, "[]"),
            Kind::OpenCurly => (Bracket::Curly, "{}"),
            _ => return None,
        };
        Some((bracket, self.operators.get(name, Fixity::Postfix)?))
    }

    /// Applies a block operator to the two newest operands. `a[1]` is `[]([1], a)`, and `a[]` is `[](a)`.
    fn apply_block(&mut self, name: &'static str, priority: u16, is_empty: bool) {
        let first = self.stacks.operands.len() - 2;
        let [operand, block] = [first, first + 1].map(|at| self.stacks.operands[at].span);
        if is_empty {
            self.stacks.operands.pop();
            self.clause.pop();
        } else {
            self.stacks.operands.swap(first, first + 1);
        }
        let bracket = Span::new(block.start, block.start + 1);
        let data = self.compound(name.into(), bracket, first);
        self.push(data, Span::new(operand.start, block.end), priority);
    }

    fn push_frame(&mut self, bracket: Bracket<'t>, span: Span) {
        let Stacks {
            operands,
            pending,
            frames,
        } = &mut *self.stacks;
        frames.push(Frame {
            bracket,
            span,
            operands: operands.len(),
            pending: pending.len(),
            block: None,
        });
        self.last = Last::Gap;
    }

    pub fn close(&mut self, token: Token) -> Step {
        if let Some(&Frame {
            bracket: Bracket::Dict(colon),
            ..
        }) = self.stacks.frames.last()
        {
            return self.close_dict(colon, token);
        }
        let height = self.stacks.operands.len();
        let empty = self.last == Last::Gap
            && self
                .stacks
                .frames
                .last()
                .is_some_and(|frame| frame.operands == height);
        if !empty {
            self.end_run(token)?;
        }
        let Some(frame) = self.stacks.frames.pop() else {
            return fail(FaultKind::Bracket, token);
        };
        let span = Span::new(frame.span.start, token.span.end);
        let data = match frame.bracket {
            Bracket::Parentheses | Bracket::Key(_) | Bracket::Quotation if empty => {
                return fail(FaultKind::TermExpected, token);
            }
            Bracket::Items if empty => Data::Atom("[]".into()),
            Bracket::Curly if empty => Data::Atom("{}".into()),
            Bracket::Parentheses => {
                let inside = &mut self.stacks.operands[frame.operands];
                (inside.priority, inside.span) = (0, span);
                self.last = Last::Operand;
                return Ok(());
            }
            Bracket::Curly => self.compound("{}".into(), span, frame.operands),
            Bracket::Arguments(name) => self.compound(name, frame.span, frame.operands),
            Bracket::Items | Bracket::Tail => Data::List {
                children: self.take_operands(frame.operands),
                has_tail: matches!(frame.bracket, Bracket::Tail),
            },
            _ => return self.close_notation(frame, token),
        };
        self.push(data, span, 0);
        if let Some(priority) = frame.block {
            let is_list = token.kind == Kind::CloseList;
            self.apply_block(if is_list { "[]" } else { "{}" }, priority, empty);
        }
        Ok(())
    }

    pub fn finish(&mut self, token: Token) -> Step {
        self.end_run(token)?;
        self.clause.span = self.stacks.operands[0].span;
        if token.kind == Kind::Period {
            self.clause.span.end = token.span.end;
        }
        Ok(())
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
        self.last = Last::Gap;
        Ok(())
    }

    /// Whether the infix operator `token` has the prefix operator before it as its left operand,
    /// as in `- = x`, and is not the start of that operator's operand, as in `- - x` or `dynamic
    /// mod/2`.
    fn takes_prefix_as_operand(&self, token: Token, prefix: Option<Operator>) -> bool {
        let Some(before) = self.waiting() else {
            return false;
        };
        if prefix.is_some_and(|prefix| prefix.priority <= before.operator.right_priority()) {
            return false;
        }
        self.operand_follows(token)
    }

    /// Whether an operand can start after `token`. An infix operator can begin an operand as a prefix
    /// operator, or as an atom that has nothing to apply to.
    fn operand_follows(&self, token: Token) -> bool {
        let next = self.peek(token);
        if next.kind != Kind::Name {
            return next.kind.starts_term();
        }
        let [prefix, infix, _] = self.operators.definitions(&self.text[next.span.range()]);
        infix.is_none() || prefix.is_some() || !self.peek(next).kind.starts_term()
    }

    /// Whether `token` starts a term and cannot be an infix operator.
    fn is_plain_operand(&self, token: Token) -> bool {
        match token.kind {
            Kind::Name => self
                .operators
                .get(&self.text[token.span.range()], Fixity::Infix)
                .is_none(),
            kind => kind.starts_term(),
        }
    }

    fn infix(&mut self, name: Cow<'t, str>, token: Token, operator: Operator) -> Step {
        self.take_left_operand(token, operator)?;
        self.stacks.pending.push(Pending {
            name,
            token,
            operator,
        });
        self.last = Last::Gap;
        Ok(())
    }

    fn postfix(&mut self, name: Cow<'t, str>, token: Token, operator: Operator) -> Step {
        self.take_left_operand(token, operator)?;
        let first = self.stacks.operands.len() - 1;
        let span = Span::new(self.stacks.operands[first].span.start, token.span.end);
        let data = self.compound(name, token.span, first);
        self.push(data, span, operator.priority);
        Ok(())
    }

    fn take_left_operand(&mut self, token: Token, operator: Operator) -> Step {
        self.end_operand(token)?;
        self.reduce(operator.left_priority())?;
        if let Some(before) = self.waiting()
            && operator.priority > before.operator.right_priority()
        {
            return fail(FaultKind::Clash(before.token.span), token);
        }
        match self.stacks.operands.last() {
            Some(left) if left.priority > operator.left_priority() => {
                fail(FaultKind::Clash(self.clause.name_span(left.node)), token)
            }
            _ => Ok(()),
        }
    }

    /// The newest operator that waits in the current run.
    fn waiting(&self) -> Option<&Pending<'t>> {
        let floor = self.stacks.frames.last().map_or(0, |frame| frame.pending);
        self.stacks.pending[floor..].last()
    }

    /// Applies the waiting operators of the current run whose priority is at most `limit`.
    fn reduce(&mut self, limit: u16) -> Step {
        while self
            .waiting()
            .is_some_and(|pending| pending.operator.priority <= limit)
            && let Some(Pending {
                name,
                token,
                operator,
            }) = self.stacks.pending.pop()
        {
            let operands = &self.stacks.operands;
            let last = operands.len() - 1;
            if operands[last].priority > operator.right_priority() {
                let span = self.clause.name_span(operands[last].node);
                return fail(
                    FaultKind::Clash(token.span),
                    Token {
                        kind: Kind::Name,
                        span,
                    },
                );
            }
            let first = last - usize::from(operator.specifier.fixity() == Fixity::Infix);
            let span = Span::new(
                token.span.start.min(operands[first].span.start),
                operands[last].span.end,
            );
            let data = self.compound(name, token.span, first);
            self.push(data, span, operator.priority);
        }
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
        unquote(
            &self.text[token.span.range()],
            self.operators.flags.character_escapes,
        )
        .or_else(|bad| {
            fail(
                FaultKind::Escape(Span::new(start + bad.span.start, start + bad.span.end)),
                token,
            )
        })
    }
}
