//! Writing dicts and their dot notation.

use resolvent_grammar::{Fixity, is_alphanumeric_char};

use super::{Task, Writer, argument_task};
use crate::term::{Atom, Cell, Dict, Shape};

impl Writer<'_> {
    pub(super) fn dict(&mut self, dict: Dict, depth: usize) {
        self.tasks.extend([
            Task::Entries {
                dict,
                next: 0,
                depth,
            },
            Task::Punctuation("{"),
        ]);
        self.tag(dict);
    }

    pub(super) fn tag(&mut self, dict: Dict) {
        let tag = self.m.heap.deref(dict.tag(&self.m.heap));
        let is_unnamed = |name: &str| name.starts_with('_');
        if self.options.summarizes
            && tag.is_variable()
            && self.names.get(tag).is_none_or(is_unnamed)
        {
            return self.token("_");
        }
        let Some(atom) = tag.as_atom() else {
            // The tag is never cut off, since `...{}` would not look like a dict.
            return self.tasks.push(tight_task(tag, 0));
        };
        // Without quotes, the brace would be the operand of a prefix operator, or a syntax error.
        let name = self.m.atoms.text(atom);
        let is_no_tag = matches!(name, "!" | ";" | "[]" | "{}")
            || self.syntax.get(name, Fixity::Prefix).is_some();
        match self.options.quoted && is_no_tag {
            true => self.quoted(name, '\''),
            false => self.atom(atom),
        }
    }

    pub(super) fn entries(&mut self, dict: Dict, next: usize, depth: usize) {
        if next == dict.size() {
            return self.text.push('}');
        }
        self.text
            .push_str(if next == 0 { "" } else { self.comma() });
        let (key, value) = dict.entry(&self.m.heap, next);
        self.tasks.extend([
            Task::Entries {
                dict,
                next: next + 1,
                depth,
            },
            argument_task(value, depth),
            Task::Colon,
            argument_task(key, 0),
        ]);
    }

    /// Writes the goal `'.'(Dict, Key, Value)` as `Value=Dict.Key`.
    pub(super) fn evaluation(
        &mut self,
        [dict, key, value]: [Cell; 3],
        priority: u16,
        depth: usize,
    ) {
        if priority < 700 {
            self.open_bracket();
        }
        self.access(dict, key, depth);
        // The dict's entries would push the key out of sight.
        if let (Some(dict), Some(task)) = (
            self.m.heap.as_dict(self.m.heap.deref(dict)),
            self.tasks.last_mut(),
        ) {
            *task = Task::Outline(dict);
        }
        self.tasks
            .extend([Task::Infix(Atom::EQUAL), tight_task(value, depth)]);
    }

    pub(super) fn access(&mut self, dict: Cell, key: Cell, depth: usize) {
        let is_word = |name| self.m.atoms.text(name).starts_with(is_alphanumeric_char);
        let needs_brackets = match self.m.heap.shape(key) {
            Shape::Variable | Shape::Integer(0..) => false,
            Shape::Atom(name) => !is_word(name) && !self.is_quoted(name),
            Shape::Compound(name, _) => {
                !is_word(name) || self.syntax.is_operator(self.m.atoms.text(name))
            }
            _ => true,
        };
        self.tasks
            .extend(needs_brackets.then_some(Task::Punctuation(")")));
        self.tasks.extend([
            argument_task(key, depth),
            Task::Punctuation(if needs_brackets { ".(" } else { "." }),
            tight_task(dict, depth),
        ]);
    }
}

/// The task for a term that gets brackets if it is written with an operator.
fn tight_task(term: Cell, depth: usize) -> Task {
    Task::Term {
        term,
        priority: 0,
        depth,
        is_operand: true,
    }
}
