//! Choice points, frames and the trail, as seen from outside the inner loop.

use super::run::COPIED_AT_ONCE;
use super::{Hooks, Machine};
use crate::bytecode::{Address, FRAME_LINKS};
use crate::exception::Outcome;
use crate::term::{Atom, Cell, Tag, append};

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) alternative: Address,
    pub(super) continuation: Address,
    pub(super) frame: usize,
    /// The stack is protected up to here. The saved registers are its last words.
    pub(super) stack: usize,
    /// The length of the heap in bytes.
    pub(super) heap: u64,
    pub(super) trail: usize,
    pub(super) saved: u32,
    /// The number of registers that must still be saved before anything overwrites them.
    pub(super) unsaved: u32,
}

impl Choice {
    pub(super) fn saved_range(&self) -> std::ops::Range<usize> {
        self.stack - self.saved as usize..self.stack
    }
}

impl<S: Hooks> Machine<S> {
    pub(crate) fn choice_level(&self) -> usize {
        self.choices.len()
    }

    /// The first free word of the stack.
    pub(crate) fn stack_top(&self) -> usize {
        self.frame
            .max(self.choices.last().map_or(0, |choice| choice.stack))
    }

    #[inline]
    pub(super) fn reserve_stack(&mut self, end: usize) {
        if end > self.stack.len() {
            self.grow_stack(end);
        }
    }

    #[cold]
    pub(super) fn grow_stack(&mut self, end: usize) {
        // The stack grows in small steps, because filling the new part makes it resident.
        let length = end + end / 8 + 1024;
        self.stack.reserve_exact(length - self.stack.len());
        self.stack.resize(length, Cell(0));
    }

    /// The frame and the continuation that the clause of `frame` returns to.
    pub(super) fn caller(&self, frame: usize) -> (usize, Address) {
        (
            self.stack[frame - 1].0 as usize,
            Address::from_cell(self.stack[frame - 2]),
        )
    }

    pub(super) fn push_frame(&mut self, slots: &[Cell]) {
        let start = self.stack_top();
        let end = start + slots.len() + FRAME_LINKS;
        self.reserve_stack(end);
        let links = [self.continuation.to_cell(), Cell(self.frame as u64)];
        for (word, value) in self.stack[start..end]
            .iter_mut()
            .zip(slots.iter().rev().chain(&links))
        {
            *word = *value;
        }
        self.frame = end;
    }

    pub(super) fn pop_frame(&mut self) {
        (self.frame, self.continuation) = self.caller(self.frame);
    }

    /// Makes a choice point that restores the first `registers` registers.
    pub(super) fn push_choice(&mut self, alternative: Address, registers: usize) {
        self.choices.push(Choice {
            alternative,
            continuation: self.continuation,
            frame: self.frame,
            stack: self.stack_top(),
            heap: Cell::variable(self.heap.len()).0,
            trail: self.trail.len(),
            saved: 0,
            unsaved: registers as u32,
        });
        self.trail_below = Cell::variable(self.heap.len()).0;
        self.save_registers();
    }

    /// Completes the newest choice point. No frame is ever made above an incomplete one.
    pub(super) fn save_registers(&mut self) {
        let level = self.choices.len() - 1;
        let Choice {
            stack: start,
            unsaved,
            ..
        } = self.choices[level];
        if unsaved > 0 {
            let end = start + unsaved as usize;
            self.reserve_stack(end + COPIED_AT_ONCE);
            self.stack[start..end].copy_from_slice(&self.registers[..unsaved as usize]);
            self.choices[level] = Choice {
                stack: end,
                saved: unsaved,
                unsaved: 0,
                ..self.choices[level]
            };
        }
    }

    /// Removes choice points without running their cleanup handlers.
    pub(super) fn drop_choices(&mut self, level: usize) {
        self.choices.truncate(level);
        let newest = self.choices.last().map_or(0, |choice| choice.heap);
        self.trail_below = newest.max(self.frozen);
    }

    pub(crate) fn cut(&mut self, level: usize) {
        while self.cleanup_level > level {
            let handler = self.take_cleanup_handler();
            self.schedule("$clean_up", &[handler]);
        }
        self.drop_choices(level);
    }

    pub(super) fn take_cleanup_handler(&mut self) -> Cell {
        let saved = &self.stack[self.choices[self.cleanup_level - 1].saved_range()];
        self.cleanup_level = saved[1].value() as usize;
        saved[0]
    }

    /// Runs the first register as a goal when the choice point that this makes is removed, in any way.
    pub(crate) fn push_cleanup(&mut self) -> Address {
        self.registers[1] = Cell::count(self.cleanup_level);
        self.push_choice(Address::CLEANUP, 2);
        self.cleanup_level = self.choices.len();
        self.continuation
    }

    /// Gives the variable in the third register each number from the small integer in the first register
    /// up to the one in the second, which is greater.
    pub(crate) fn count_up(&mut self) -> Outcome<Address> {
        self.push_choice(Address::NEXT_INTEGER, 3);
        match self.unify(self.registers[2], self.registers[0]) {
            true => self.proceed(),
            false => Ok(Address::FAIL),
        }
    }

    /// Removes the catch or cleanup point of the current clause, if its goal has left no choices.
    pub(crate) fn leave_guard(&mut self) {
        if let Some(choice) = self.choices.last()
            && choice.frame == self.frame
            && [Address::CATCH, Address::CLEANUP].contains(&choice.alternative)
        {
            self.cut(self.choices.len() - 1);
        }
    }

    /// Like [`Machine::leave_guard`] for a cleanup point, but the caller does the handler's work if
    /// this gives true. That spares an interrupt.
    pub(crate) fn take_over_cleanup(&mut self) -> bool {
        let is_own = |it: &Choice| it.frame == self.frame && it.alternative == Address::CLEANUP;
        let is_over = self.choices.last().is_some_and(is_own);
        if is_over {
            self.take_cleanup_handler();
            self.drop_choices(self.choices.len() - 1);
        }
        is_over
    }

    pub(crate) fn soft_cut(&mut self, level: usize) {
        if level + 1 == self.choices.len() {
            self.drop_choices(level);
        } else if let Some(choice) = self.choices.get_mut(level) {
            choice.alternative = Address::DISABLED;
        }
    }

    /// Undoes the trail down to this length. An entry is a variable that was bound, or an old value
    /// and then a header with its place.
    pub(super) fn undo(&mut self, trail_length: usize) {
        while self.trail.len() > trail_length
            && let Some(entry) = self.trail.pop()
        {
            let old = if entry.is(Tag::Header) {
                self.trail.pop()
            } else {
                None
            };
            self.heap.cells[entry.index()] = old.unwrap_or(entry);
        }
    }

    /// Gives each heap index that is a key of `values` the value that undoing all assignments would.
    pub(crate) fn recall_assigned(&self, values: &mut rustc_hash::FxHashMap<usize, Cell>) {
        let mut entries = self.trail.iter().rev();
        while let Some(entry) = entries.next() {
            if entry.is(Tag::Header)
                && let Some(&old) = entries.next()
            {
                values.entry(entry.index()).and_modify(|it| *it = old);
            }
        }
    }

    /// Whether backtracking could come back to a state that has this heap cell.
    #[inline]
    pub(crate) fn is_trailed(&self, index: usize) -> bool {
        Cell::variable(index).0 < self.trail_below
    }

    /// Overwrites a heap cell until backtracking.
    #[inline]
    pub(crate) fn assign(&mut self, index: usize, value: Cell) {
        let old = std::mem::replace(&mut self.heap.cells[index], value);
        if self.is_trailed(index) {
            append(&mut self.trail, &[old, Cell::pointer(Tag::Header, index)]);
        }
    }

    /// Protects all that is now on the heap from backtracking, though not from the collector.
    pub(crate) fn freeze_heap(&mut self) {
        self.frozen = Cell::variable(self.heap.len()).0;
        self.trail_below = self.frozen;
    }

    /// Gives a plain variable a place for attributes. The result is the variable from then on.
    pub(crate) fn make_attributed(&mut self, variable: Cell) -> Cell {
        self.has_used_attributes = true;
        let attributed = Cell::pointer(Tag::Attributed, self.heap.len());
        self.heap.cells.extend([attributed, Atom::NIL.into()]);
        self.bind(variable, attributed);
        attributed
    }
}
