//! Names, and applying those that are operators by their priorities.

use std::borrow::Cow;

use super::{Builder, FaultKind, Last, Pending, Step, fail};
use crate::lexer::{Kind, Token};
use crate::tree::Data;
use crate::{Fixity, Operator, Span};

impl<'t> Builder<'_, 't> {
    pub fn name(&mut self, token: Token) -> Step {
        if self.last >= Last::EntryStart {
            return self.continue_notation(token);
        }
        let name = self.name_of(token)?;
        // Between a gap and a comma or a closing bracket, a name is an atom, whether or not it is an operator.
        if self.last == Last::Gap
            && !self.is_iso()
            && matches!(
                self.text.as_bytes().get(token.span.end),
                Some(b',' | b')' | b']')
            )
        {
            self.push(Data::Atom(name), token.span, 0);
            return Ok(());
        }
        let [prefix, infix, postfix] = self.operators.definitions(&name);
        if self.after_operand() {
            match (infix, postfix) {
                _ if self.is_iso() && name == "," => self.begin_operand(token)?,
                (Some(operator), None) => return self.infix(name, token, operator),
                (Some(operator), _) if self.operand_follows(token) => {
                    return self.infix(name, token, operator);
                }
                (_, Some(operator)) => return self.postfix(name, token, operator),
                _ if self.begins_notation(token) => return self.begin_notation(token),
                _ => self.begin_operand(token)?,
            }
        }
        if self.is_iso() {
            // Only a prefix operator that the standard lacks leaves this state, as in `table - 1`.
            if let (Some(operator), Last::Prefix) = (infix, self.last)
                && self.operand_follows(token)
            {
                return self.infix(name, token, operator);
            }
            if self.takes_iso_name(&name, token) {
                return Ok(());
            }
        }
        let source = &self.text[token.span.range()];
        if source == "-" && self.text[token.span.end..].starts_with(|c: char| c.is_ascii_digit()) {
            (self.last, self.sign) = (Last::Minus, token.span.start);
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
                if source == "not" && !self.is_iso() && !self.entries_follow(token) {
                    self.last = Last::Not;
                }
            }
        }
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

    pub(super) fn infix(&mut self, name: Cow<'t, str>, token: Token, operator: Operator) -> Step {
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

    pub(super) fn take_left_operand(&mut self, token: Token, operator: Operator) -> Step {
        self.end_operand(token)?;
        if self.is_iso() {
            self.prepare_iso_left_operand(operator)?;
        } else {
            self.reduce(operator.left_priority())?;
        }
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
    pub(super) fn waiting(&self) -> Option<&Pending<'t>> {
        let floor = self.stacks.frames.last().map_or(0, |frame| frame.pending);
        self.stacks.pending[floor..].last()
    }

    /// Applies the waiting operators of the current run whose priority is at most `limit`.
    pub(super) fn reduce(&mut self, limit: u16) -> Step {
        while self
            .waiting()
            .is_some_and(|pending| pending.operator.priority <= limit)
        {
            self.apply_waiting()?;
        }
        Ok(())
    }

    /// Applies the newest operator that waits.
    #[inline(always)]
    pub(super) fn apply_waiting(&mut self) -> Step {
        let Some(Pending {
            name,
            token,
            operator,
        }) = self.stacks.pending.pop()
        else {
            return Ok(());
        };
        let operands = &self.stacks.operands;
        let last = operands.len() - 1;
        if operands[last].priority > operator.right_priority() {
            self.refuse_bare_operator()?;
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
        Ok(())
    }
}
