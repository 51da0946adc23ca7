//! Writing terms, with brackets and spaces just where reading them back needs them.

mod dicts;

use std::rc::Rc;

use resolvent_grammar::{
    Fixity, Operator, Operators, SyntaxFlags, TextKind, atom_needs_quotes, is_alphanumeric_char,
    is_symbol_char, quote, quote_without_escapes,
};

use super::names::{Names, letters};
use super::number_text;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell, Dict, Shape, Tag};

const QUICKLY_WRITTEN_WORDS: usize = 256;
const DIGITS_PER_WORD: usize = 19;

#[derive(Clone, Copy)]
pub(crate) struct WriteOptions {
    pub(crate) quoted: bool,
    pub(crate) ignore_operators: bool,
    /// Writes `[a]` as `'.'(a,[])`.
    pub(crate) dotted_lists: bool,
    /// Writes `'$VAR'(0)` as `A`.
    pub(crate) number_variables: bool,
    /// Writes a space after each comma.
    pub(crate) spaced: bool,
    pub(crate) max_depth: Option<usize>,
    pub(crate) priority: u16,
    /// The module whose operators and flags apply. The default is `user` for what a program writes,
    /// and the query's module for answers and messages.
    pub(crate) module: Option<Atom>,
    /// Syntax flags that override those of the module.
    pub(crate) flags: Option<SyntaxFlags>,
    /// Writes `{a}` as such even if operators are ignored.
    pub(crate) keeps_braces: bool,
    /// The last character that is written as it is. A later one is written in quotes, as an escape
    /// sequence.
    pub(crate) max_char: char,
    /// Quotes a name that has a character beyond Latin-1.
    pub(crate) quotes_wide_names: bool,
    /// Writes `\u0001`, and not `\x1\`.
    pub(crate) unicode_escapes: bool,
    /// Writes for a picture: a look into a dict as in the source, and a continuation as one word.
    pub(crate) summarizes: bool,
    /// Writes a continuation as one word, and all else as usual.
    pub(crate) hides_frames: bool,
}

impl WriteOptions {
    pub(crate) const PLAIN: WriteOptions = WriteOptions {
        quoted: false,
        ignore_operators: false,
        dotted_lists: false,
        number_variables: true,
        spaced: false,
        max_depth: None,
        priority: 1200,
        module: None,
        flags: None,
        keeps_braces: false,
        max_char: char::MAX,
        quotes_wide_names: false,
        unicode_escapes: false,
        summarizes: false,
        hides_frames: false,
    };
    pub(crate) const QUOTED: WriteOptions = WriteOptions {
        quoted: true,
        ..WriteOptions::PLAIN
    };
    /// The options for a value on the right side of `=`.
    pub(crate) const VALUE: WriteOptions = WriteOptions {
        priority: 699,
        ..WriteOptions::QUOTED
    };
}

/// How much of a term its written text shows.
#[derive(PartialEq)]
pub(super) enum Extent {
    Whole,
    WithoutHugeNumbers,
    Cut,
}

/// What is still to be written.
enum Task {
    Term {
        term: Cell,
        priority: u16,
        depth: usize,
        is_operand: bool,
    },
    /// The arguments from this one on, and the closing bracket.
    Arguments {
        term: Cell,
        next: usize,
        depth: usize,
    },
    /// What follows an item of a list.
    Tail {
        tail: Cell,
        depth: usize,
    },
    /// The entries of a dict from this one on, and the closing brace.
    Entries {
        dict: Dict,
        next: usize,
        depth: usize,
    },
    /// A dict's tag, with an ellipsis for its entries.
    Outline(Dict),
    /// The colon after a key.
    Colon,
    Infix(Atom),
    Postfix(Atom),
    Punctuation(&'static str),
}

pub(super) struct Writer<'a> {
    m: &'a Machine,
    options: &'a WriteOptions,
    syntax: Rc<Operators>,
    names: &'a mut Names,
    text: String,
    tasks: Vec<Task>,
    /// The operator just written, if it was a prefix one.
    prefix: Option<Atom>,
    limit: usize,
    extent: Extent,
}

impl<'a> Writer<'a> {
    /// Writes a term, and stops soon after `limit` bytes.
    pub(super) fn write(
        m: &'a Machine,
        term: Cell,
        options: &'a WriteOptions,
        names: &'a mut Names,
        limit: usize,
    ) -> (String, Extent) {
        let mut writer = Writer {
            m,
            options,
            syntax: m.syntax_of(options.module.unwrap_or_else(|| m.display_module())),
            names,
            text: String::new(),
            tasks: Vec::new(),
            prefix: None,
            limit,
            extent: Extent::Whole,
        };
        writer.term(
            m.heap.deref(term),
            options.priority,
            1,
            options.priority < 999,
        );
        while let Some(task) = writer.tasks.pop() {
            // A term that is nested to the left piles up tasks before it gives any text.
            if writer.text.len() > limit || writer.tasks.len() > limit.max(1 << 16) {
                return (writer.text, Extent::Cut);
            }
            writer.perform(task);
        }
        if writer.text.len() > limit {
            writer.extent = Extent::Cut;
        }
        (writer.text, writer.extent)
    }

    /// The start of a text, cut just beyond the limit if the text is longer.
    fn clipped<'t>(&self, text: &'t str) -> &'t str {
        &text[..text.ceil_char_boundary(self.limit.saturating_add(1))]
    }

    fn number(&mut self, term: Cell) {
        let words = if term.is(Tag::Boxed) {
            self.m.heap.box_cells(term).len()
        } else {
            0
        };
        // Even the first digits of such a number would take long to find.
        if words > QUICKLY_WRITTEN_WORDS && words * DIGITS_PER_WORD > self.limit {
            self.token("‹a huge number›");
            self.extent = Extent::WithoutHugeNumbers;
        } else if let Some(number) = self.m.heap.as_number(term) {
            self.token(&number_text(&number));
        }
    }

    fn perform(&mut self, task: Task) {
        match task {
            Task::Term {
                term,
                priority,
                depth,
                is_operand,
            } => {
                let term = self.m.heap.deref(term);
                match self.names.get(term).map(str::to_owned) {
                    Some(name) => self.token(&name),
                    None if self.is_too_deep(depth) => self.token("..."),
                    None => self.term(term, priority, depth, is_operand),
                }
            }
            Task::Arguments { term, next, depth } => match self.m.heap.arguments(term).get(next) {
                None => self.text.push(')'),
                Some(&argument) => {
                    self.text
                        .push_str(if next == 0 { "" } else { self.comma() });
                    self.tasks.extend([
                        Task::Arguments {
                            term,
                            next: next + 1,
                            depth,
                        },
                        argument_task(argument, depth),
                    ]);
                }
            },
            Task::Tail { tail, depth } => self.tail(self.m.heap.deref(tail), depth),
            Task::Entries { dict, next, depth } => self.entries(dict, next, depth),
            Task::Outline(dict) => {
                self.tasks.push(Task::Punctuation("{…}"));
                self.tag(dict);
            }
            Task::Colon => {
                self.token(":");
                // As after a prefix operator, a bracket gets a space before it.
                self.prefix = Some(Atom::COLON);
            }
            Task::Infix(Atom::COMMA) => self.text.push_str(self.comma()),
            Task::Infix(Atom::BAR) => self.text.push('|'),
            Task::Infix(name) => {
                let start = self.text.len();
                self.atom(name);
                // An operator that needs a space before it gets one after it too.
                if self.text[start..].starts_with(' ') {
                    self.text.push(' ');
                }
            }
            Task::Postfix(name) => self.atom(name),
            Task::Punctuation(text) => self.text.push_str(text),
        }
    }

    fn is_continuation(&self, name: Atom, frames: Cell) -> bool {
        let is_frame = |it| {
            self.m
                .heap
                .functor(it)
                .is_some_and(|it| it.name() == Atom::FRAME)
        };
        self.m.atoms.text(name) == "call_continuation"
            && self.m.heap.items(frames).take(1).all(is_frame)
    }

    fn is_too_deep(&self, depth: usize) -> bool {
        self.options.max_depth.is_some_and(|limit| depth > limit)
    }

    fn is_iso_canonical(&self) -> bool {
        self.options.ignore_operators && self.m.subsystems.flags.iso
    }

    /// Whether the term is a minus before a number that is not negative. ISO reads even `- 1` as a
    /// number, so it cannot be written as an operator.
    fn is_iso_sign(&self, name: Atom, operand: Cell) -> bool {
        self.m.subsystems.flags.iso
            && name == Atom::MINUS
            && self
                .m
                .heap
                .as_number(operand)
                .is_some_and(|number| !number.is_negative())
    }

    fn comma(&self) -> &'static str {
        if self.options.spaced { ", " } else { "," }
    }

    /// Writes a token, with a space first if it would otherwise run into the one before.
    fn token(&mut self, token: &str) {
        let prefix = self.prefix.take();
        if let (Some(last), Some(next)) = (self.text.chars().next_back(), token.chars().next()) {
            // The name of a variable in a trace may end in a subscript.
            let merges = (is_alphanumeric_char(last)
                || matches!(last, '₀'..='₉') && self.options.quoted)
                && is_alphanumeric_char(next)
                || is_symbol_char(last) && is_symbol_char(next)
                || self.options.quoted && next == '\'' && (last == '\'' || last.is_ascii_digit());
            let changes_meaning = prefix.is_some() && (next == '(' || next == '{')
                || prefix == Some(Atom::MINUS) && next.is_ascii_digit();
            if merges || changes_meaning {
                self.text.push(' ');
            }
        }
        self.text.push_str(token);
    }

    fn flags(&self) -> SyntaxFlags {
        self.options.flags.unwrap_or(self.syntax.flags)
    }

    fn quoted(&mut self, text: &str, mark: char) {
        let (text, mut token) = (self.clipped(text), String::new());
        if !self.flags().character_escapes {
            quote_without_escapes(text, mark, &mut token);
        } else if self.options.max_char == char::MAX && !self.options.unicode_escapes {
            quote(text, mark, &mut token);
        } else {
            token.push(mark);
            token.extend(text.chars().map(|character| self.escaped(character, mark)));
            token.push(mark);
        }
        self.token(&token);
    }

    /// How a character is written between two `mark`s.
    fn escaped(&self, character: char, mark: char) -> String {
        let mut usual = String::new();
        quote(character.encode_utf8(&mut [0; 4]), mark, &mut usual);
        let usual = &usual[1..usual.len() - 1];
        match u32::from(character) {
            _ if character <= self.options.max_char && !usual.starts_with("\\x") => {
                usual.to_owned()
            }
            code if !self.options.unicode_escapes => format!("\\x{code:X}\\"),
            code @ ..=0xFFFF => format!("\\u{code:04X}"),
            code => format!("\\U{code:08X}"),
        }
    }

    fn has_wide_character(&self, name: &str) -> bool {
        let max = match self.options.quotes_wide_names {
            true => self.options.max_char.min('\u{ff}'),
            false => self.options.max_char,
        };
        max != char::MAX && name.chars().any(|character| character > max)
    }

    fn is_quoted(&self, atom: Atom) -> bool {
        let name = self.clipped(self.m.atoms.text(atom));
        let is_capitalized_name = || {
            self.flags().var_prefix
                && name.starts_with(char::is_uppercase)
                && name.chars().all(is_alphanumeric_char)
        };
        self.options.quoted
            && (atom_needs_quotes(name) && !is_capitalized_name() || self.has_wide_character(name))
    }

    fn atom(&mut self, atom: Atom) {
        let name = self.clipped(self.m.atoms.text(atom));
        if self.is_quoted(atom) {
            self.quoted(name, '\'')
        } else {
            self.token(name)
        }
    }

    fn open_bracket(&mut self) {
        self.token("(");
        self.tasks.push(Task::Punctuation(")"));
    }

    fn term(&mut self, term: Cell, priority: u16, depth: usize, is_operand: bool) {
        match self.m.heap.shape(term) {
            Shape::Variable => {
                let name = self.names.of_variable(term);
                self.token(&name);
            }
            Shape::Integer(_) | Shape::Big | Shape::Float(_) => self.number(term),
            Shape::String(text) if self.options.quoted => {
                let is_back_quoted = self.flags().back_quotes == TextKind::String;
                self.quoted(text, if is_back_quoted { '`' } else { '"' })
            }
            Shape::String(text) => {
                self.prefix = None;
                self.text.push_str(self.clipped(text));
            }
            Shape::Atom(atom) => {
                if is_operand && self.syntax.is_operator(self.m.atoms.text(atom)) {
                    self.open_bracket();
                }
                self.atom(atom);
            }
            Shape::Compound(name, arguments) => {
                self.compound(term, name, arguments, priority, depth + 1)
            }
        }
    }

    fn operator(&self, name: Atom, fixity: Fixity) -> Option<Operator> {
        self.syntax
            .get(self.m.atoms.text(name), fixity)
            .filter(|_| !self.options.ignore_operators)
    }

    fn compound(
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
                self.token(&letters(number as usize));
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
                    operand(left, operator.left_priority()),
                ]);
            }
            (_, &[right])
                if let Some(operator) = self.operator(name, Fixity::Prefix)
                    && !self.is_iso_sign(name, right) =>
            {
                bracket_for(self, operator);
                self.atom(name);
                self.prefix = Some(name);
                self.tasks.push(operand(right, operator.right_priority()));
            }
            (_, &[left]) if let Some(operator) = self.operator(name, Fixity::Postfix) => {
                bracket_for(self, operator);
                self.tasks
                    .extend([Task::Postfix(name), operand(left, operator.left_priority())]);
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

    fn tail(&mut self, tail: Cell, depth: usize) {
        if tail == Cell::NIL {
            self.text.push(']');
        } else if tail.is(Tag::List)
            && self.names.get(tail).is_none()
            && !self.is_too_deep(depth + 1)
        {
            let cells = self.m.heap.arguments(tail);
            self.text.push_str(self.comma());
            self.tasks.extend([
                Task::Tail {
                    tail: cells[1],
                    depth: depth + 1,
                },
                argument_task(cells[0], depth + 1),
            ]);
        } else {
            self.text.push('|');
            self.tasks
                .extend([Task::Punctuation("]"), argument_task(tail, depth + 1)]);
        }
    }
}

fn argument_task(term: Cell, depth: usize) -> Task {
    Task::Term {
        term,
        priority: 999,
        depth,
        is_operand: false,
    }
}
