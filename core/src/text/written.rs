//! The text of a term: whole, abridged or canonical, and with its cycles cut.

use resolvent_grammar::{atom_needs_quotes, quote};

use super::writer::{Extent, Writer};
use super::{Names, WriteOptions};
use crate::exception::{Outcome, too_large};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

impl Machine {
    pub(crate) fn term_text(&self, term: Cell, options: &WriteOptions) -> Outcome<String> {
        self.named_term_text(term, options, &mut Names::default())
    }

    /// The text of a term, with these names for its variables. A cyclic term is written as
    /// `@(Template, Substitutions)`.
    pub(crate) fn named_term_text(
        &self,
        term: Cell,
        options: &WriteOptions,
        names: &mut Names,
    ) -> Outcome<String> {
        let options = &WriteOptions {
            module: options.module.or(Some(Atom::USER)),
            ..*options
        };
        let cycles = if options.max_depth.is_some() {
            Vec::new()
        } else {
            self.heap.cycle_entries(term)
        };
        if cycles.is_empty() {
            return self.definition_text(term, options, names);
        }
        cycles
            .iter()
            .zip(1..)
            .for_each(|(&entry, number)| names.suggest(entry, &format!("_S{number}")));
        let options = WriteOptions {
            priority: 699,
            ..*options
        };
        let template = names.get(self.heap.deref(term)).map(str::to_owned);
        let template = template.map_or_else(|| self.definition_text(term, &options, names), Ok)?;
        let equation = |(&entry, number): (&Cell, usize)| {
            Ok(format!(
                "_S{number}={}",
                self.definition_text(entry, &options, names)?
            ))
        };
        Ok(format!(
            "@({template},[{}])",
            cycles
                .iter()
                .zip(1..)
                .map(equation)
                .collect::<Outcome<Vec<_>>>()?
                .join(",")
        ))
    }

    /// Writes the term itself even if it has a name. Any cycle in it must pass through a named term.
    pub(crate) fn definition_text(
        &self,
        term: Cell,
        options: &WriteOptions,
        names: &mut Names,
    ) -> Outcome<String> {
        let (text, extent) =
            Writer::write(self, term, options, names, self.settings.memory_limit / 4);
        if extent == Extent::Whole {
            Ok(text)
        } else {
            Err(too_large("the text of the term"))
        }
    }

    /// At most about `bytes` of the text of any term, and an ellipsis if there is more.
    pub(crate) fn abridged_text(
        &self,
        term: Cell,
        options: &WriteOptions,
        names: &mut Names,
        bytes: usize,
    ) -> String {
        match Writer::write(self, term, options, names, bytes) {
            (text, Extent::Cut) => format!("{}…", &text[..text.floor_char_boundary(bytes)]),
            (text, _) => text,
        }
    }

    pub(crate) fn canonical_text(&self, term: Cell, max_char: char) -> Outcome<String> {
        let mut names = Names::lettered("", Vec::new());
        for variable in self.heap.singletons(term) {
            names.suggest(variable, "_");
        }
        self.named_term_text(
            term,
            &WriteOptions {
                ignore_operators: true,
                max_char,
                number_variables: false,
                ..WriteOptions::QUOTED
            },
            &mut names,
        )
    }

    /// The text `name/arity` of a functor, for messages.
    pub(crate) fn indicator_text(&self, functor: Cell) -> String {
        let (name, mut text) = (self.atoms.text(functor.name()), String::new());
        if atom_needs_quotes(name) {
            quote(name, '\'', &mut text)
        } else {
            text.push_str(name)
        }
        format!("{text}/{}", functor.arity())
    }
}
