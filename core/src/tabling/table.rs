//! One table: the answers of a goal, and the calls that wait for them.

use std::rc::Rc;

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::delays::Literal;
use crate::machine::Continuation;
use crate::term::{AtomMarks, Cell};
use crate::variants::{VariantId, VariantSet};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Status {
    #[default]
    Empty,
    /// The table is being filled, and has this position among the incomplete tables.
    Incomplete(usize),
    Complete,
}

#[derive(Default)]
pub(super) struct Table {
    pub(super) status: Status,
    pub(super) answers: VariantSet,
    pub(super) consumers: Vec<Consumer>,
    /// The number of leading consumers that have seen all the answers.
    pub(super) served: usize,
    pub(super) is_queued: bool,
    /// Whether the goal has no variables and is known to be true, so that no work can add to it.
    pub(super) is_settled: bool,
    pub(super) is_incremental: bool,
    /// Whether something that an incremental table rests on has changed.
    pub(super) is_stale: bool,
    /// How often the table has been abolished. This is part of its handle, so that no caller goes
    /// on to read the new answers.
    pub(super) generation: u16,
    pub(super) extras: Option<Box<Extras>>,
}

/// The parts that most tables do without.
#[derive(Default)]
pub(super) struct Extras {
    /// The answers that a better one has superseded, or that have turned out to be false.
    pub(super) removed: FixedBitSet,
    /// The keys of a mode-directed table, and the best answer for each.
    pub(super) keys: VariantSet,
    pub(super) best: Vec<Option<VariantId>>,
    /// For each answer that is not known to be true, the conjunctions of which one must hold.
    pub(super) conditions: FxHashMap<VariantId, Vec<Box<[Literal]>>>,
    /// The incremental tables that have called this one.
    pub(super) dependents: FxHashSet<usize>,
    /// The bytes of `conditions` and `dependents`.
    pub(super) bytes: usize,
}

/// A suspended call, which goes on with each answer of a table or, for a negation, with none.
#[derive(Clone)]
pub(super) struct Consumer {
    pub(super) continuation: Rc<Continuation>,
    /// The handle of the table that the continuation finds answers for.
    pub(super) owner: Cell,
    /// The literals that were delayed before the call.
    pub(super) delays: Box<[Literal]>,
    pub(super) answers_seen: usize,
}

impl Consumer {
    pub(super) fn bytes(&self) -> usize {
        size_of::<Consumer>() + self.continuation.bytes() + size_of_val(&*self.delays)
    }
}

impl Table {
    pub(super) fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    pub(super) fn is_removed(&self, answer: VariantId) -> bool {
        (self.extras.as_ref()).is_some_and(|it| it.removed.contains(answer as usize))
    }

    pub(super) fn is_conditional(&self, answer: VariantId) -> bool {
        (self.extras.as_ref()).is_some_and(|it| it.conditions.contains_key(&answer))
    }

    /// The answers that are not known to be true, in no particular order.
    pub(super) fn conditional_answers(&self) -> impl Iterator<Item = VariantId> {
        self.extras
            .iter()
            .flat_map(|it| it.conditions.keys().copied())
    }

    pub(super) fn has_true_answer(&self) -> bool {
        let others = |it: &Extras| it.conditions.len() + it.removed.count_ones(..);
        self.answers.len() > self.extras.as_deref().map_or(0, others)
    }

    /// The bytes that the table holds, apart from its consumers.
    pub(super) fn bytes(&self) -> usize {
        self.answers.size() + self.extras.as_ref().map_or(0, |it| it.bytes)
    }

    pub(super) fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.answers.mark_atoms(marks);
        self.extras.iter().for_each(|it| it.keys.mark_atoms(marks));
        (self.consumers.iter()).for_each(|it| it.continuation.mark_atoms(marks));
    }
}
