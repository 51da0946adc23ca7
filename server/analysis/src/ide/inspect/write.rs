//! Writes the terms of a unifier in the manner of `writeq/1`, cut to a length that a hover can show.

use resolvent_grammar::{Fixity, Notation, Operators, is_alphanumeric_char, is_symbol_char};

use super::term_store::{Term, TermId, Terms};
use crate::model::terms::quoted;

const MAX_CHARS: usize = 60;
const ARGUMENT_PRIORITY: u16 = 999;

pub(crate) fn write(terms: &Terms, term: TermId, operators: &Operators) -> String {
    let mut writer = Writer {
        terms,
        operators,
        text: String::new(),
        depth: 0,
    };
    writer.term(term, 699);
    if let Some((cut, _)) = writer.text.char_indices().nth(MAX_CHARS) {
        writer.text.replace_range(cut.., "…");
    }
    writer.text
}

struct Writer<'a> {
    terms: &'a Terms,
    operators: &'a Operators,
    text: String,
    depth: usize,
}

impl Writer<'_> {
    fn is_full(&self) -> bool {
        self.text.chars().nth(MAX_CHARS).is_some()
    }

    fn term(&mut self, term: TermId, priority: u16) {
        if self.is_full() {
            return;
        }
        // Descending into a left operand writes nothing, so the depth needs a bound of its own.
        if self.depth > MAX_CHARS {
            return self.text.push('…');
        }
        self.depth += 1;
        match self.terms.get(term) {
            Term::Variable { name: text, .. } | Term::Number(_, text) | Term::String(text) => {
                self.token(text)
            }
            Term::Compound(name, arguments) => self.compound(name, arguments, priority),
        }
        self.depth -= 1;
    }

    fn compound(&mut self, name: &str, arguments: &[TermId], priority: u16) {
        let operator = match arguments {
            [_, _] => self.operators.get(name, Fixity::Infix),
            [_] => self
                .operators
                .get(name, Fixity::Prefix)
                .or(self.operators.get(name, Fixity::Postfix)),
            _ => None,
        };
        match (name, arguments, operator) {
            (_, [], _) => self.token(&quoted(name)),
            (".", &[first, rest], _) => self.list(first, rest),
            (_, &[tag, ref entries @ ..], _) if name == Notation::Dict.name() => {
                self.term(tag, 0);
                self.enclosed('{', '}', |writer| {
                    for (index, &entry) in entries.iter().enumerate().take(MAX_CHARS) {
                        writer.text.push_str(if index == 0 { "" } else { "," });
                        writer.term(entry, ARGUMENT_PRIORITY);
                    }
                });
            }
            (_, &[key, value], _) if name == Notation::Entry.name() => {
                self.term(key, 0);
                self.token(":");
                self.term(value, ARGUMENT_PRIORITY);
            }
            ("{}", &[inner], _) => self.enclosed('{', '}', |writer| writer.term(inner, 1200)),
            (.., Some(operator)) if operator.priority > priority => {
                self.enclosed('(', ')', |writer| writer.compound(name, arguments, 1200));
            }
            (_, &[left, right], Some(operator)) => {
                self.term(left, operator.left_priority());
                match name {
                    "," | "|" => self.text.push_str(name),
                    _ if name.starts_with(is_alphanumeric_char) => {
                        self.text.push_str(&format!(" {} ", quoted(name)))
                    }
                    _ => self.token(&quoted(name)),
                }
                self.term(right, operator.right_priority());
            }
            (_, &[operand], Some(operator)) if operator.specifier.fixity() == Fixity::Postfix => {
                self.term(operand, operator.left_priority());
                self.token(&quoted(name));
            }
            (_, &[operand], Some(operator)) => {
                self.token(&quoted(name));
                let start = self.text.len();
                self.term(operand, operator.right_priority());
                // Without a space, `- 1` would read as a number, and `- (a,b)` as a term of two
                // arguments.
                if self.text[start..]
                    .starts_with(|first: char| first == '(' || first.is_ascii_digit())
                {
                    self.text.insert(start, ' ');
                }
            }
            _ => {
                self.token(&quoted(name));
                for (index, &argument) in arguments.iter().enumerate().take(MAX_CHARS) {
                    self.text.push(if index == 0 { '(' } else { ',' });
                    self.term(argument, ARGUMENT_PRIORITY);
                }
                self.text.push(')');
            }
        }
    }

    fn list(&mut self, first: TermId, mut rest: TermId) {
        self.text.push('[');
        self.term(first, ARGUMENT_PRIORITY);
        while !self.is_full() {
            match self.terms.get(rest) {
                Term::Compound(name, cell) if name == "." && cell.len() == 2 => {
                    self.text.push(',');
                    self.term(cell[0], ARGUMENT_PRIORITY);
                    rest = cell[1];
                }
                Term::Compound(name, none) if name == "[]" && none.is_empty() => break,
                _ => {
                    self.text.push('|');
                    self.term(rest, ARGUMENT_PRIORITY);
                    break;
                }
            }
        }
        self.text.push(']');
    }

    fn enclosed(&mut self, open: char, close: char, inner: impl FnOnce(&mut Self)) {
        self.text.push(open);
        inner(self);
        self.text.push(close);
    }

    /// Keeps apart two tokens that would be read as one.
    fn token(&mut self, token: &str) {
        let joins =
            |class: fn(char) -> bool| self.text.ends_with(class) && token.starts_with(class);
        if joins(is_alphanumeric_char) || joins(is_symbol_char) {
            self.text.push(' ');
        }
        self.text.push_str(token);
    }
}
