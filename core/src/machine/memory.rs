//! Counting the memory that a program uses, and holding it to its limit.

use super::Machine;
use super::choice::Choice;
use crate::exception::{Outcome, out_of_memory, too_large};
use crate::term::Cell;

/// The part of the limit by which the program may grow outside the heap before it is looked at.
const UNSEEN_PART: usize = 128;
/// The part of the limit that is lent to the handler of a `resource_error`.
const RESERVE_PART: usize = 4;
/// Calls between two censuses, at the least.
const CENSUS_INTERVAL: u64 = 1 << 18;
/// What the heap keeps in reserve and a library takes to load, which no `stack_limit` should deny.
const LEAST_ROOM: usize = 1 << 20;
/// What an entry of a hash table costs, with its share of the empty ones.
const ENTRY_BYTES: usize = 48;

#[derive(Default)]
pub(super) struct Budget {
    /// What the latest census found in the places that are slow to count.
    counted: usize,
    /// What has been made outside the heap since. Some of it may be gone again.
    grown: usize,
    census_at_inferences: u64,
    /// The limit since it was last passed. What filled the memory may outlast the exception, and
    /// the handler needs room to remove that.
    raised_limit: Option<usize>,
}

impl Machine {
    pub(crate) fn memory_in_use(&self) -> usize {
        let cells = self.heap.len() + self.stack_top() + self.trail.len();
        cells * size_of::<Cell>()
            + self.choices.len() * size_of::<Choice>()
            + self.globals.len() * ENTRY_BYTES
            + self.bag_bytes()
            + self.atoms.bytes()
            + self.program.bytes()
            + self.sources.bytes()
            + self.stores.bytes()
            + self.tables.bytes()
            + self.budget.counted
    }

    /// Lets the stacks take so many bytes, beside what else is in use. They have no limit of their own.
    pub(crate) fn limit_stacks(&mut self, bytes: usize) {
        let stacks = (self.heap.len() + self.stack_top() + self.trail.len()) * size_of::<Cell>();
        let limit = bytes.saturating_add(self.memory_in_use() - stacks + LEAST_ROOM);
        self.settings.memory_limit = limit.min(self.flags.memory_ceiling);
        self.request_collection();
    }

    /// For a built-in that is about to make something of a size that the program chose.
    pub(crate) fn check_room(&self, cells: usize) -> Outcome<()> {
        if cells.saturating_mul(size_of::<Cell>()) > self.settings.memory_limit {
            Err(too_large("the result"))
        } else {
            Ok(())
        }
    }

    /// For a built-in that keeps something outside the heap, where no poll would notice it.
    #[inline]
    pub(crate) fn note_growth(&mut self, bytes: usize) {
        self.budget.grown += bytes;
        if self.has_grown_much() {
            self.request_look_at_limits();
            self.interrupt_at = 0;
        }
    }

    fn has_grown_much(&self) -> bool {
        self.budget.grown > self.settings.memory_limit / UNSEEN_PART
    }

    pub(super) fn take_census_if_due(&mut self) {
        if self.has_grown_much() || self.inferences() >= self.budget.census_at_inferences {
            self.take_census();
        }
    }

    fn take_census(&mut self) {
        self.budget.counted = self.syntaxes.bytes()
            + self.program.index_bytes()
            + self.streams.bytes()
            + self.flags.bytes();
        self.budget.grown = 0;
        let effort = self.program.ids().count() + self.streams.open.len();
        self.budget.census_at_inferences = self.inferences() + CENSUS_INTERVAL + 16 * effort as u64;
    }

    /// The most that may be in use just now.
    pub(super) fn memory_allowed(&self) -> usize {
        self.budget
            .raised_limit
            .unwrap_or(self.settings.memory_limit)
    }

    /// Going on with less room than this would mean collecting all the time.
    pub(super) fn is_nearly_full(&self) -> bool {
        self.memory_in_use() > self.memory_allowed() - self.memory_allowed() / 16
    }

    /// For when garbage has just been collected.
    pub(super) fn enforce_memory_limit(&mut self) -> Outcome<()> {
        let limit = self.settings.memory_limit;
        if self.budget.raised_limit.is_some() || self.is_nearly_full() {
            self.take_census();
        }
        if self.is_nearly_full() {
            let raised = self.memory_in_use().max(limit) + limit / RESERVE_PART;
            self.budget.raised_limit.get_or_insert(raised);
            // The handler will find the heap full of garbage, and the stacks far too long.
            self.request_collection();
            return Err(out_of_memory());
        }
        if self.memory_in_use() < limit - limit / 8 {
            self.budget.raised_limit = None;
        }
        Ok(())
    }
}
