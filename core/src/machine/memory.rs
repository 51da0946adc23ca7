//! Counting the memory that a program uses, and holding it to its limit.

use super::{Hooks, Machine};
use crate::exception::{Outcome, out_of_memory, too_large};
use crate::term::Cell;

/// Growth outside the heap forces a check once it exceeds the memory limit divided by this.
const UNCHECKED_GROWTH_DIVISOR: usize = 128;
/// The handler of a `resource_error` is lent the memory limit divided by this.
const RESERVE_DIVISOR: usize = 4;
/// The fewest calls between two censuses. A census counts the memory that is slow to count.
const CENSUS_INTERVAL: u64 = 1 << 18;
/// The bytes that the heap keeps in reserve and that a library takes to load, which no
/// `stack_limit` should deny.
const MIN_ROOM: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Budget {
    /// The bytes that the latest census found in the places that are slow to count.
    pub(super) counted: usize,
    /// The bytes allocated outside the heap since that census. Some of them may be free again.
    grown: usize,
    census_at_inferences: u64,
    /// The higher limit that applies after the real one was passed. What filled the memory may
    /// outlast the exception, and the handler needs room to remove that.
    raised_limit: Option<usize>,
}

impl<S: Hooks> Machine<S> {
    /// The bytes in the heap, the stack and the trail.
    pub(super) fn stack_bytes(&self) -> usize {
        (self.heap.len() + self.stack_top() + self.trail.len()) * size_of::<Cell>()
    }

    /// Lets the stacks take this many bytes beside what else is in use, within a `ceiling` on the
    /// whole. They have no limit of their own.
    pub(crate) fn limit_stacks(&mut self, bytes: usize, ceiling: usize) {
        let limit = bytes.saturating_add(self.memory_in_use() - self.stack_bytes() + MIN_ROOM);
        self.settings.memory_limit = limit.min(ceiling);
        self.request_collection();
    }

    /// Raises an error if this many cells could never fit. A built-in asks before it makes
    /// something of a size that the program chose.
    pub(crate) fn check_room(&self, cells: usize) -> Outcome<()> {
        if cells.saturating_mul(size_of::<Cell>()) > self.settings.memory_limit {
            Err(too_large("the result"))
        } else {
            Ok(())
        }
    }

    /// Counts what a built-in keeps outside the heap, where no poll would notice it.
    #[inline]
    pub(crate) fn note_growth(&mut self, bytes: usize) {
        self.budget.grown += bytes;
        if self.has_grown_much() {
            self.request_limit_check();
            self.interrupt_at = 0;
        }
    }

    fn has_grown_much(&self) -> bool {
        self.budget.grown > self.settings.memory_limit / UNCHECKED_GROWTH_DIVISOR
    }

    pub(super) fn take_census_if_due(&mut self) {
        if self.has_grown_much() || self.inferences() >= self.budget.census_at_inferences {
            self.take_census();
        }
    }

    fn take_census(&mut self) {
        let census = self.subsystems.census();
        self.budget.counted = self.program.index_bytes() + census.bytes;
        self.budget.grown = 0;
        let effort = self.program.ids().count() + census.effort;
        self.budget.census_at_inferences = self.inferences() + CENSUS_INTERVAL + 16 * effort as u64;
    }

    /// The most bytes that may be in use just now.
    pub(super) fn memory_allowed(&self) -> usize {
        self.budget
            .raised_limit
            .unwrap_or(self.settings.memory_limit)
    }

    /// Whether so little room is left that going on would mean collecting all the time.
    pub(super) fn is_nearly_full(&self) -> bool {
        self.memory_in_use() > self.memory_allowed() - self.memory_allowed() / 16
    }

    /// Raises an error if memory is nearly full. Garbage must just have been collected.
    pub(super) fn enforce_memory_limit(&mut self) -> Outcome<()> {
        let limit = self.settings.memory_limit;
        if self.budget.raised_limit.is_some() || self.is_nearly_full() {
            self.take_census();
        }
        if self.is_nearly_full() {
            let raised = self.memory_in_use().max(limit) + limit / RESERVE_DIVISOR;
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
