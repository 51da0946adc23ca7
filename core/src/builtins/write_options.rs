//! The options of `write_term/2`.

use resolvent_grammar::{SyntaxFlags, is_alphanumeric_char, is_symbol_char};

use super::options::unsupported;
use crate::exception::{Outcome, domain_error, mismatch};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell, Tag};
use crate::text::{Names, WriteOptions};

/// How an attributed variable is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AttributeStyle {
    Ignore,
    Dots,
    Write,
    Portray,
}

impl AttributeStyle {
    pub(super) const NAMED: &[(&str, AttributeStyle)] = &[
        ("ignore", AttributeStyle::Ignore),
        ("dots", AttributeStyle::Dots),
        ("write", AttributeStyle::Write),
        ("portray", AttributeStyle::Portray),
    ];

    pub(super) fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

/// What a list of options asks for.
pub(super) struct WriteRequest {
    pub(super) options: WriteOptions,
    names: Names,
    attributes: AttributeStyle,
    portray: bool,
    portray_goal: Option<Cell>,
    allows_cycles: bool,
    /// Whether the text goes on from what the stream has, and so may need a space first.
    is_partial: bool,
    full_stop: bool,
    new_line: bool,
}

impl Machine {
    pub(super) fn write_request(&mut self, list: Cell) -> Outcome<WriteRequest> {
        self.write_request_from(self.subsystems.flags.write_attributes, list)
    }

    /// Whether the flag `write_attributes` changes how the term is written.
    pub(super) fn shows_attributes(&self, term: Cell) -> bool {
        self.subsystems.flags.write_attributes != AttributeStyle::Ignore
            && attributed_variables(self, term).next().is_some()
    }

    fn write_request_from(
        &mut self,
        attributes: AttributeStyle,
        list: Cell,
    ) -> Outcome<WriteRequest> {
        let mut request = WriteRequest {
            options: WriteOptions::PLAIN,
            names: Names::default(),
            attributes,
            portray: false,
            portray_goal: None,
            allows_cycles: true,
            is_partial: false,
            full_stop: false,
            new_line: false,
        };
        let (mut number_variables, mut changes) = (None, Vec::new());
        self.take_options(list, "write_option", |m, name, value| {
            match name {
                "numbervars" => number_variables = Some(m.boolean(value)?),
                "back_quotes" | "character_escapes" => changes.push(m.syntax_change(name, value)?),
                _ => return request.apply(m, name, value),
            }
            Ok(true)
        })?;
        let options = &mut request.options;
        options.number_variables =
            number_variables.unwrap_or(request.portray || request.portray_goal.is_some());
        if !changes.is_empty() {
            let flags = self
                .subsystems
                .syntaxes
                .flags(options.module.unwrap_or(Atom::USER));
            options.flags = Some(changed(flags, &changes));
        }
        Ok(request)
    }

    /// The text that `write_term/2` writes if it has no hook to call.
    pub(super) fn text_with_options(&mut self, term: Cell, list: Cell) -> Outcome<String> {
        self.write_request_from(AttributeStyle::Ignore, list)?
            .text(self, term, None)
    }

    /// A syntax flag's name and value, which an option gives it for one term.
    pub(super) fn syntax_change(&self, name: &str, value: Cell) -> Outcome<SyntaxChange> {
        let mut names = SyntaxFlags::NAMES.into_iter();
        let name = names.find(|&it| it == name).unwrap_or("syntax_flag");
        let flags = SyntaxFlags::default().with(name, self.name_of(value)?);
        let word = flags.and_then(|flags| flags.get(name));
        Ok((name, word.ok_or_else(|| domain_error(name, value))?))
    }
}

pub(super) type SyntaxChange = (&'static str, &'static str);

pub(super) fn changed(flags: SyntaxFlags, changes: &[SyntaxChange]) -> SyntaxFlags {
    let change =
        |flags: SyntaxFlags, (name, value): &SyntaxChange| flags.with(name, value).unwrap_or(flags);
    changes.iter().fold(flags, change)
}

impl WriteRequest {
    fn apply(&mut self, m: &mut Machine, name: &str, value: Cell) -> Outcome {
        let options = &mut self.options;
        match name {
            "quoted" => options.quoted = m.boolean(value)?,
            "ignore_ops" => options.ignore_operators = m.boolean(value)?,
            "no_lists" | "dotlists" => options.dotted_lists = m.boolean(value)?,
            "brace_terms" => options.keeps_braces = m.boolean(value)?,
            "quote_non_ascii" => options.quotes_wide_names = m.boolean(value)?,
            "character_escapes_unicode" => options.unicode_escapes = m.boolean(value)?,
            "max_depth" => options.max_depth = Some(m.natural(value)?).filter(|&depth| depth > 0),
            "priority" => match m.integer(value)? {
                priority @ 0..=1200 => options.priority = priority as u16,
                _ => return Err(domain_error("operator_priority", value)),
            },
            "spacing" => {
                let choices = [("standard", false), ("next_argument", true)];
                options.spaced = m.choice(value, "spacing", &choices)?
            }
            "module" => options.module = Some(m.atom_of(value)?),
            "variable_names" => name_variables(m, value, &mut self.names)?,
            "attributes" => {
                self.attributes = m.choice(value, "attributes", AttributeStyle::NAMED)?
            }
            "portray" | "portrayed" => self.portray = m.boolean(value)?,
            "portray_goal" if m.heap.functor(value).is_none() => {
                return Err(mismatch("callable", value));
            }
            "portray_goal" => self.portray_goal = Some(value),
            "cycles" => self.allows_cycles = m.boolean(value)?,
            "partial" => self.is_partial = m.boolean(value)?,
            "fullstop" => self.full_stop = m.boolean(value)?,
            "nl" => self.new_line = m.boolean(value)?,
            // No term is a blob, so the two ways to write one come to the same.
            "blobs" => m.choice(value, "blobs", &[("default", ()), ("portray", ())])?,
            "float_format" | "max_text" | "truncated" => {
                return Err(unsupported(m, "write_option", name, value));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// What `'$write_portrayed'/4` is to call for the parts of `term`, if anything is.
    /// `list` holds the options, and `module` is where they were written.
    pub(super) fn hooks(
        &self,
        m: &mut Machine,
        term: Cell,
        module: Atom,
        list: Cell,
    ) -> Option<Cell> {
        let portrays_attributes = self.attributes == AttributeStyle::Portray
            && attributed_variables(m, term).next().is_some();
        let hook = match self.portray_goal {
            Some(goal) => {
                let goal = m.heap.compound(Atom::COLON, &[module.into(), goal]);
                let list = m.heap.compound(Atom::COLON, &[module.into(), list]);
                m.term("goal", &[goal, list])
            }
            None if self.portray && m.has_portray() => m.atom("portray"),
            None if portrays_attributes => m.atom("none"),
            None => return None,
        };
        Some(m.term("hooks", &[hook, Cell::boolean(portrays_attributes)]))
    }

    /// The text of the term. `previous` is the character that it is to follow.
    pub(super) fn text(
        mut self,
        m: &Machine,
        term: Cell,
        previous: Option<char>,
    ) -> Outcome<String> {
        if !self.allows_cycles
            && self.options.max_depth.is_none()
            && !m.heap.cycle_entries(term).is_empty()
        {
            return Err(domain_error("cyclic_term", term));
        }
        if matches!(
            self.attributes,
            AttributeStyle::Dots | AttributeStyle::Write
        ) {
            self.name_attributed(m, term)?;
        }
        let mut text = m.named_term_text(term, &self.options, &mut self.names)?;
        if self.is_partial
            && let (Some(last), Some(next)) = (previous, text.chars().next())
            && would_merge(last, next)
        {
            text.insert(0, ' ');
        }
        if self.full_stop {
            text += if text.ends_with(is_symbol_char) {
                " ."
            } else {
                "."
            };
        }
        text += match (self.new_line, self.full_stop) {
            (true, _) => "\n",
            (false, true) => " ",
            (false, false) => "",
        };
        Ok(text)
    }

    /// Makes the attributes of each variable part of its name.
    fn name_attributed(&mut self, m: &Machine, term: Cell) -> Outcome<()> {
        let options = WriteOptions {
            priority: 1200,
            ..self.options
        };
        let mut renamed = Vec::new();
        for variable in attributed_variables(m, term) {
            let name = m.named_term_text(variable, &options, &mut self.names)?;
            let inside = match self.attributes {
                AttributeStyle::Dots => "...".to_owned(),
                _ => m.named_term_text(m.attributes(variable), &options, &mut self.names)?,
            };
            renamed.push((variable, format!("{name}{{{inside}}}")));
        }
        for (variable, name) in renamed {
            self.names.forget(variable);
            self.names.suggest(variable, &name);
        }
        Ok(())
    }
}

fn attributed_variables(m: &Machine, term: Cell) -> impl Iterator<Item = Cell> {
    let variables = m.heap.variables(term).into_iter();
    variables.filter(|&it| it.is(Tag::Attributed) && m.attributes(it) != Cell::NIL)
}

/// Whether a token that starts with `next` would read differently right after `last`.
fn would_merge(last: char, next: char) -> bool {
    let is_name = is_alphanumeric_char(last) || is_symbol_char(last) || last == '\'';
    is_alphanumeric_char(last) && is_alphanumeric_char(next)
        || is_symbol_char(last) && is_symbol_char(next)
        || is_name && next == '('
        || last == next && "'\"`".contains(next)
        || last.is_ascii_digit() && next == '\''
}

fn name_variables(m: &Machine, equations: Cell, names: &mut Names) -> Outcome<()> {
    for equation in m.list_items(equations)? {
        let [name, variable] = m
            .heap
            .matching(equation, Atom::EQUAL)
            .ok_or_else(|| mismatch("variable_name", equation))?;
        let name = m.name_of(name)?;
        if variable.is_variable() {
            names.suggest(variable, name);
        }
    }
    Ok(())
}
