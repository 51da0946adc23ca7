//! What has changed in the incremental predicates since the tables last asked.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Clause, PredicateId};

/// The list keeps erased clauses alive. Beyond this many bytes, all of a predicate counts as changed.
const MAX_LISTED_BYTES: usize = 1 << 19;

pub(crate) enum Change {
    /// These clauses have been added or erased.
    Clauses(Vec<Rc<Clause>>),
    Whole,
}

#[derive(Default)]
pub(crate) struct Changes {
    by_predicate: FxHashMap<PredicateId, Change>,
    bytes: usize,
}

impl Changes {
    /// Notes a change to one clause or, without one, to anything in a predicate.
    pub(super) fn note(&mut self, id: PredicateId, clause: Option<&Rc<Clause>>) {
        self.bytes = self.bytes.saturating_add(clause.map_or(0, |it| it.bytes()));
        let change = self
            .by_predicate
            .entry(id)
            .or_insert(Change::Clauses(Vec::new()));
        match (&mut *change, clause) {
            (Change::Clauses(clauses), Some(clause)) if self.bytes <= MAX_LISTED_BYTES => {
                clauses.push(Rc::clone(clause))
            }
            _ => *change = Change::Whole,
        }
    }

    pub(crate) fn take(&mut self) -> FxHashMap<PredicateId, Change> {
        std::mem::take(self).by_predicate
    }
}
