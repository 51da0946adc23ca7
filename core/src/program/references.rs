//! Numbers that refer to clauses, for `clause/3` and `erase/1`.

use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use super::{Clause, PredicateId, Program};

/// The numbers that have been given out. A reference does not keep its clause alive, and its number
/// is never used again.
#[derive(Default)]
pub(super) struct References {
    clauses: FxHashMap<usize, (PredicateId, Weak<Clause>)>,
    numbers: FxHashMap<*const Clause, usize>,
    next: usize,
    prune_at: usize,
}

impl References {
    pub(super) fn bytes(&self) -> usize {
        self.clauses.capacity() * size_of::<(usize, (PredicateId, Weak<Clause>))>()
            + self.numbers.capacity() * size_of::<(*const Clause, usize)>()
    }
}

impl Program {
    /// The number that refers to the clause.
    pub(crate) fn reference_to(&mut self, predicate: PredicateId, clause: &Rc<Clause>) -> usize {
        let References {
            clauses,
            numbers,
            next,
            prune_at,
        } = &mut self.references;
        if clauses.len() >= *prune_at {
            clauses.retain(|_, (_, clause)| clause.strong_count() > 0);
            numbers.retain(|_, number| clauses.contains_key(number));
            *prune_at = 2 * clauses.len() + 1024;
        }
        *numbers.entry(Rc::as_ptr(clause)).or_insert_with(|| {
            *next += 1;
            clauses.insert(*next, (predicate, Rc::downgrade(clause)));
            *next
        })
    }

    /// The clause that a number refers to; `None` if it has been erased.
    pub(crate) fn referred_clause(&self, number: usize) -> Option<(PredicateId, Rc<Clause>)> {
        let (predicate, clause) = self.references.clauses.get(&number)?;
        Some((
            *predicate,
            clause.upgrade().filter(|clause| !clause.is_erased())?,
        ))
    }
}
