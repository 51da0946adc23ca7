//! Choosing the notation of a compound term: a list, an operator, or a name with arguments.

use resolvent_grammar::{Fixity, Operator, is_alphanumeric_char};

use super::{Task, Writer, argument_task};
use crate::term::{Atom, Cell, Shape};
use crate::text::names::letters;

impl<'a> Writer<'a> {
    pub(super) fn compound(
        &mut self,
        term: Cell,
        name: Atom,
        arguments: &[Cell],
        priority: u16,
        depth: usize,
    ) {
        let operand = |term, priority| Task::Term {
            term,
            priority,
            depth,
            is_operand: true,
        };
        let bracket_for = |this: &mut Self, operator: Operator| {
            if operator.priority > priority {
                this.open_bracket();
            }
        };
        match (name, arguments) {
            (Atom::DOT, &[head, tail])
                if !self.options.dotted_lists && !self.is_iso_canonical() =>
            {
                self.token("[");
                self.tasks
                    .extend([Task::Tail { tail, depth }, argument_task(head, depth)]);
            }
            (Atom::DICT, _) if let Some(dict) = self.m.heap.as_dict(term) => self.dict(dict, depth),
            (Atom::DOT, &[dict, key, value]) if self.options.summarizes => {
                self.evaluation([dict, key, value], priority, depth)
            }
            (_, &[frames])
                if (self.options.summarizes || self.options.hides_frames)
                    && self.is_continuation(name, frames) =>
            {
                self.token("‹continuation›")
            }
            (Atom::ACCESS, &[dict, key]) => self.access(dict, key, depth),
            (Atom::VAR, &[number])
                if self.options.number_variables
                    && let Shape::Integer(number @ 0..) = self.m.heap.shape(number) =>
            {
                self.token(&letters(number as u64));
            }
            (Atom::VAR, &[name])
                if self.options.number_variables
                    && !self.m.subsystems.flags.iso
                    && let Some(name) = self.variable_name(name) =>
            {
                self.token(name)
            }
            (Atom::CURLY, &[term])
                if !self.options.ignore_operators || self.options.keeps_braces =>
            {
                self.token("{");
                self.tasks.extend([
                    Task::Punctuation("}"),
                    Task::Term {
                        term,
                        priority: 1200,
                        depth,
                        is_operand: false,
                    },
                ]);
            }
            (Atom::NIL | Atom::CURLY, &[block, left])
                if let Some(operator) = self.operator(name, Fixity::Postfix)
                    && self.is_block(name, block) =>
            {
                bracket_for(self, operator);
                self.tasks.extend([
                    argument_task(block, depth),
                    // Without a space, a name and curly brackets would be read as a dict.
                    Task::Punctuation(if name == Atom::CURLY { " " } else { "" }),
                    operand(left, operator.left_priority()),
                ]);
            }
            (_, &[left, right]) if let Some(operator) = self.operator(name, Fixity::Infix) => {
                bracket_for(self, operator);
                self.tasks.extend([
                    operand(right, operator.right_priority()),
                    Task::Infix(name),
                    operand(left, self.left_priority(operator, left)),
                ]);
            }
            (_, &[right])
                if let Some(operator) = self.operator(name, Fixity::Prefix)
                    && !self.is_iso_sign(name, right) =>
            {
                bracket_for(self, operator);
                self.atom(name);
                self.prefix = Some(name);
                if self.syntax.flags.iso && name == Atom::MINUS && self.may_start_with_digit(right)
                {
                    self.open_bracket();
                    self.tasks.push(operand(right, 1200));
                } else {
                    self.tasks.push(operand(right, operator.right_priority()));
                }
            }
            (_, &[left]) if let Some(operator) = self.operator(name, Fixity::Postfix) => {
                bracket_for(self, operator);
                self.tasks.extend([
                    Task::Postfix(name),
                    operand(left, self.left_priority(operator, left)),
                ]);
            }
            _ => {
                self.atom(name);
                self.text.push('(');
                self.tasks.push(Task::Arguments {
                    term,
                    next: 0,
                    depth,
                });
            }
        }
    }

    fn operator(&self, name: Atom, fixity: Fixity) -> Option<Operator> {
        self.syntax
            .get(self.m.atoms.text(name), fixity)
            .filter(|_| !self.options.ignore_operators)
    }

    fn is_iso_canonical(&self) -> bool {
        self.options.ignore_operators && self.m.subsystems.flags.iso
    }

    /// Whether the term is a minus before a number that is not negative, and only the flag `iso` is
    /// set. It is then written as `-(1)`, which the standard and SWI-Prolog read alike.
    fn is_iso_sign(&self, name: Atom, operand: Cell) -> bool {
        self.m.subsystems.flags.iso
            && !self.syntax.flags.iso
            && name == Atom::MINUS
            && self.is_unsigned(operand)
    }

    fn is_unsigned(&self, term: Cell) -> bool {
        let number = self.m.heap.as_number(self.m.heap.deref(term));
        number.is_some_and(|number| !number.is_negative())
    }

    /// Whether the standard brackets the term after a minus, which might otherwise become a sign.
    fn may_start_with_digit(&self, term: Cell) -> bool {
        let is_prefix = |it: Operator| it.specifier.fixity() == Fixity::Prefix;
        self.is_unsigned(term)
            || self
                .principal_operator(term)
                .is_some_and(|it| !is_prefix(it))
    }

    /// The highest priority that `left` may have before an operator without brackets. The standard
    /// gives an operand between two operators to the later one, so it reads `fy 1 yf` as `fy(yf(1))`.
    fn left_priority(&self, operator: Operator, left: Cell) -> u16 {
        let is_open = |it: Operator| it.right_priority() == operator.priority;
        match self.syntax.flags.iso && self.principal_operator(left).is_some_and(is_open) {
            true => operator.priority - 1,
            false => operator.left_priority(),
        }
    }

    /// The operator with which a term is written, if there is one.
    fn principal_operator(&self, term: Cell) -> Option<Operator> {
        match self.m.heap.shape(self.m.heap.deref(term)) {
            Shape::Compound(Atom::DOT, [_, _]) => None,
            Shape::Compound(Atom::VAR, [_]) if self.options.number_variables => None,
            Shape::Compound(name, [_, _]) => self.operator(name, Fixity::Infix),
            Shape::Compound(name, [_]) => (self.operator(name, Fixity::Prefix))
                .or_else(|| self.operator(name, Fixity::Postfix)),
            _ => None,
        }
    }

    fn is_continuation(&self, name: Atom, frames: Cell) -> bool {
        let is_frame = |it| {
            self.m
                .heap
                .functor(it)
                .is_some_and(|it| it.name() == Atom::FRAME)
        };
        name == Atom::CONTINUATION && self.m.heap.items(frames).take(1).all(is_frame)
    }

    /// Whether a term is written in the brackets of the operator `[]` or `{}`.
    fn is_block(&self, name: Atom, term: Cell) -> bool {
        let wanted = match name {
            Atom::NIL => Cell::CONS,
            _ => Cell::functor(Atom::CURLY, 1),
        };
        self.m.heap.functor(self.m.heap.deref(term)) == Some(wanted)
    }

    fn variable_name(&self, term: Cell) -> Option<&'a str> {
        let name = self.m.name_of(term).ok()?;
        (name.starts_with(|first: char| first.is_uppercase() || first == '_')
            && name.chars().all(is_alphanumeric_char))
        .then_some(name)
    }
}
