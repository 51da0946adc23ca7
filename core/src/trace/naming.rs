//! Names for the variables of a derivation: as in the source, numbered from the second use on.
//!
//! The variables that have been named are a list on the heap, so backtracking shortens it and the
//! collector moves them. The names lie here in the same order, and are brought in step with that
//! list before each use.

use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHasher};

use super::TERM_BYTES;
use crate::picture::Pairs;
use crate::subsystems::{Machine, Root};
use crate::term::{Atom, Cell};
use crate::text::{Names, WriteOptions};

#[derive(Default)]
pub(super) struct Naming {
    named: Vec<Named>,
    /// How many variables are named after each name of the source.
    uses: FxHashMap<String, usize>,
    pub(super) names: Names,
    /// Whether the collector has moved the variables.
    pub(super) is_stale: bool,
}

struct Named {
    variable: Cell,
    name: String,
    /// The source name that `name` was made from, or `None` if this variable has taken over the
    /// name of an earlier one.
    stem: Option<String>,
}

/// The variables and atoms in as much of a term as would be shown.
pub(super) struct TermSummary {
    pub(super) variables: Vec<Cell>,
    pub(super) atoms: Vec<Atom>,
    /// A hash that variants share, or `None` if the term is too large to be visited whole.
    pub(super) variant_hash: Option<u64>,
}

fn subscript(number: usize) -> String {
    let lower = |digit: char| char::from_u32('₀' as u32 + digit.to_digit(10)?);
    number.to_string().chars().filter_map(lower).collect()
}

/// How many variables are named, and the list of them, newest first.
fn on_heap(m: &Machine) -> (usize, Cell) {
    let root = m.heap.matching(m.root(Root::TraceNames), Atom::TUPLE);
    root.map_or((0, Cell::NIL), |[count, list]| {
        (count.value() as usize, list)
    })
}

impl Naming {
    pub(super) fn sync_with_heap(&mut self, m: &Machine) {
        let (count, mut list) = on_heap(m);
        for named in self.named.drain(count.min(self.named.len())..) {
            self.names.forget(named.variable);
            if let Some(uses) = named.stem.and_then(|stem| self.uses.get_mut(&stem)) {
                *uses -= 1;
            }
        }
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        self.names = Names::default();
        for named in self.named.iter_mut().rev() {
            // The variable is not dereferenced: a bound variable keeps its name, for the unifier.
            let &[variable, older] = m.heap.arguments(list) else {
                break;
            };
            self.names.suggest(variable, &named.name);
            (named.variable, list) = (variable, older);
        }
    }

    pub(super) fn name(&mut self, m: &mut Machine, variable: Cell, stem: &str) {
        let uses = self.uses.entry(stem.to_owned()).or_default();
        let name = match *uses {
            0 => stem.to_owned(),
            earlier => format!("{stem}{}", subscript(earlier)),
        };
        *uses += 1;
        self.add(m, variable, name, Some(stem.to_owned()));
    }

    fn add(&mut self, m: &mut Machine, variable: Cell, name: String, stem: Option<String>) {
        self.names.suggest(variable, &name);
        self.named.push(Named {
            variable,
            name,
            stem,
        });
        let list = m.heap.cons(variable, on_heap(m).1);
        let root = [Cell::count(self.named.len()), list];
        let root = m.heap.compound(Atom::TUPLE, &root);
        m.set_root(Root::TraceNames, root);
    }

    /// Summarises a term, and names those of its variables that have no name yet. The cost is
    /// bounded, as that of its text is.
    pub(super) fn summarize(&mut self, m: &mut Machine, term: Cell) -> TermSummary {
        let (mut variables, mut atoms) = (Vec::new(), Vec::new());
        let (mut pending, mut hasher) = (vec![term], FxHasher::default());
        for _ in 0..TERM_BYTES {
            let Some(part) = pending.pop() else { break };
            let part = m.heap.deref(part);
            let Some(key) = m.heap.key(part) else {
                let known = variables.iter().position(|&seen| seen == part);
                hasher.write_usize(known.unwrap_or(variables.len()) << 3);
                variables.extend(known.is_none().then_some(part));
                if self.names.get(part).is_none() {
                    self.name(m, part, "_G");
                }
                continue;
            };
            hasher.write_u64(key.0);
            atoms.extend(part.as_atom());
            pending.extend(m.heap.arguments(part).iter().take(TERM_BYTES).rev());
        }
        TermSummary {
            variables,
            atoms,
            variant_hash: pending.is_empty().then(|| hasher.finish()),
        }
    }

    pub(super) fn text(&mut self, m: &mut Machine, term: Cell, options: &WriteOptions) -> String {
        self.summarize(m, term);
        let options = WriteOptions {
            summarizes: true,
            ..*options
        };
        m.abridged_text(term, &options, &mut self.names, TERM_BYTES)
    }

    /// The named ones among `variables` that are now bound, with their values.
    pub(super) fn unifier(&mut self, m: &mut Machine, variables: &[Cell]) -> Pairs {
        let mut pairs = Vec::new();
        for &variable in variables {
            let value = m.heap.deref(variable);
            let name = self.names.get(variable).filter(|_| value != variable);
            match name.map(str::to_owned) {
                // A variable that is given a constraint moves, and its name goes with it.
                Some(name) if value.is_variable() && self.names.get(value).is_none() => {
                    self.add(m, value, name, None)
                }
                Some(name) => pairs.push((name, self.text(m, value, &WriteOptions::VALUE))),
                None => {}
            }
        }
        Pairs(pairs)
    }

    pub(super) fn values(&mut self, m: &mut Machine, names: &[String], values: &[Cell]) -> Pairs {
        let pair = |(name, &value): (&String, &Cell)| {
            (name.clone(), self.text(m, value, &WriteOptions::VALUE))
        };
        Pairs(names.iter().zip(values).map(pair).collect())
    }
}
