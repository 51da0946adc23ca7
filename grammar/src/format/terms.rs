//! The line breaks within a goal or a fact. Those that the author made between arguments and
//! operands stay, and more are added where a line is too long.

use super::goals::{Bounds, Printer};
use super::page::{INDENT, Place, WIDTH};
use super::shape::{Link, Shape, Term};
use super::spacing::RELATION_PRIORITY;
use crate::lexer::Kind;

/// A term up to this width gains nothing from being broken, and shares a line with other short terms.
pub const SHORT_WIDTH: usize = 16;

impl Printer<'_> {
    /// Whether a term that has been placed was written on one line, and can stay so.
    pub fn fits(&self, term: &Term, bounds: Bounds) -> bool {
        self.page.is_one_line(term)
            && (self.page.fits_at(self.page.column, term, bounds.reserve)
                || self.page.width(term) <= SHORT_WIDTH)
    }

    pub fn term(&mut self, term: &Term, bounds: Bounds) {
        self.page.place(term.first, Place::Next);
        match &term.shape {
            Shape::Word | Shape::Verbatim => self.write(term.first, term.last),
            _ if self.fits(term, bounds) => self.write(term.first, term.last),
            Shape::Items(items) if items.terms.is_empty() => self.write(term.first, term.last),
            Shape::Items(items) => self.brackets(term, items, bounds),
            Shape::Group(inside) => self.group(term, inside, bounds),
            Shape::Prefix(operand) => self.prefix(operand, bounds),
            Shape::Postfix(operand) => {
                let reserve = bounds.reserve + 1 + self.tokens.width(term.last);
                self.term(operand, bounds.reserving(reserve));
                self.page.write(term.last);
            }
            Shape::Chain(Link::Neck, sides) => self.rule(&sides[0], &sides[1], bounds),
            Shape::Chain(link, operands) => self.chain(*link, operands, bounds),
        }
    }

    pub fn write(&mut self, first: usize, last: usize) {
        (first..=last).for_each(|token| self.page.write(token));
    }

    fn group(&mut self, group: &Term, inside: &Term, bounds: Bounds) {
        let is_block = match inside.shape {
            Shape::Chain(Link::Control, _) => true,
            _ if self.tokens.must_start_line(group.last) => true,
            Shape::Chain(Link::Neck, _) => self.tokens.is_spaced(inside.first),
            _ => {
                self.tokens.is(group.first, Kind::OpenCurly)
                    && (self.tokens.starts_line(group.last)
                        || self.tokens.is_spaced(inside.first) && !self.page.is_one_line(inside))
            }
        };
        if is_block {
            return self.block(group, inside);
        }
        self.page.write(group.first);
        let anchor = self.page.column;
        let reserve = bounds.reserve + 1;
        self.term(inside, Bounds { anchor, reserve });
        self.page.write(group.last);
    }

    fn prefix(&mut self, operand: &Term, bounds: Bounds) {
        let operator = operand.first - 1;
        self.page.write(operator);
        let is_keyword = self.tokens.text(operator).starts_with(char::is_alphabetic);
        // The operand starts a new line, as in a declaration of several predicates.
        if operand.goals().is_some() || (is_keyword && self.tokens.starts_line(operand.first)) {
            let column = bounds.anchor + INDENT;
            self.page.place(operand.first, Place::Line(column));
            self.body(operand, column, bounds.reserve);
        } else {
            self.term(operand, bounds);
        }
    }

    fn chain(&mut self, link: Link, operands: &[Term], bounds: Bounds) {
        let is_relation =
            matches!(link, Link::Operator(RELATION_PRIORITY..)) && operands.len() == 2;
        let start = self.page.column;
        let is_qualified = self.tokens.text(operands[0].last + 1) == ":" || link == Link::Access;
        let continuation = if is_qualified || start > WIDTH * 3 / 4 {
            bounds.anchor + INDENT
        } else if is_relation {
            start + INDENT
        } else {
            start
        };
        let mut anchor = bounds.anchor;
        for (index, operand) in operands.iter().enumerate() {
            let reserve = if index + 1 == operands.len() {
                bounds.reserve
            } else {
                1 + self.tokens.width(operand.last + 1)
            };
            if index > 0 {
                let operator = operand.first - 1;
                if self.tokens.starts_line(operator) {
                    self.page.place(operator, Place::Line(continuation));
                    anchor = continuation;
                }
                self.page.write(operator);
                let stays_close = matches!(self.tokens.text(operator), ":" | "/" | "//")
                    && !self.tokens.is_spaced(operator)
                    || (is_relation && !operand.is_word())
                    || matches!(link, Link::Entry | Link::Access);
                let gains_room = !stays_close
                    && !self.page.has_room_for(operand, reserve)
                    && (self.page.fits_at(continuation, operand, reserve)
                        || self.page.column > continuation + SHORT_WIDTH && !operand.is_word());
                if gains_room || self.tokens.starts_line(operand.first) {
                    self.page.place(operand.first, Place::Line(continuation));
                    anchor = continuation;
                }
            }
            self.term(operand, Bounds { anchor, reserve });
        }
    }
}
