//! Choice points, as the inner loop makes them and returns to them. The invariants are those of [`super::cpu`].

use super::{Cpu, Hooks, Next};
use crate::bytecode::Address;
use crate::machine::choice::Choice;
use crate::term::{Cell, Tag};

/// A choice point's registers are copied in blocks of this many, so the stack must have that much to spare.
pub(in crate::machine) const COPIED_AT_ONCE: usize = 4;

impl<S: Hooks, N: Next> Cpu<'_, S, N> {
    #[inline(always)]
    pub(super) fn choice(&mut self) -> &mut Choice {
        debug_assert!(!self.machine.choices.is_empty());
        let choices = &mut self.machine.choices;
        // SAFETY: invariant 4.
        unsafe { &mut *choices.as_mut_ptr().add(choices.len()).sub(1) }
    }

    /// Makes a choice point that restores the `continuation`, or else the current one.
    #[inline(always)]
    pub(super) fn push_choice(
        &mut self,
        alternative: Address,
        continuation: Option<Address>,
        unsaved: u16,
    ) -> bool {
        let level = self.machine.choices.len();
        if level == self.machine.choices.capacity() {
            std::hint::cold_path();
            return false;
        }
        let machine = &mut *self.machine;
        // SAFETY: within the capacity, and invariant 4. Field by field, this needs few processor registers.
        unsafe {
            let new = machine.choices.as_mut_ptr().add(level);
            (&raw mut (*new).alternative).write(alternative);
            (&raw mut (*new).continuation).write(continuation.unwrap_or(machine.continuation));
            (&raw mut (*new).saved).write(0);
            (&raw mut (*new).unsaved).write(unsaved.into());
            machine.choices.set_len(level + 1);
            (&raw mut (*new).frame).write(machine.frame);
            (&raw mut (*new).stack).write(machine.frame.max((*new.sub(1)).stack));
            (&raw mut (*new).trail).write(machine.trail.len());
            (&raw mut (*new).heap).write(self.top);
        }
        self.machine.trail_below = self.top;
        true
    }

    #[inline(always)]
    pub(super) fn save_registers(&mut self) -> bool {
        let Choice {
            stack: start,
            unsaved,
            ..
        } = *self.choice();
        let end = start + unsaved as usize;
        if unsaved == 0 {
            return true;
        }
        if end + COPIED_AT_ONCE > self.machine.stack.len() {
            std::hint::cold_path();
            return false;
        }
        let choice = self.choice();
        (choice.stack, choice.saved, choice.unsaved) = (end, unsaved, 0);
        // SAFETY: the stack is long enough, and invariant 3.
        unsafe {
            copy_few(
                self.machine.registers.as_ptr(),
                self.machine.stack.as_mut_ptr().add(start),
                unsaved,
            )
        };
        true
    }

    /// Changes what the newest choice point will restore to the first register.
    #[inline(always)]
    pub(super) fn resave_first_register(&mut self, value: Cell) {
        let place = self.choice().saved_range().start;
        debug_assert!(self.choice().saved > 0 && place < self.machine.stack.len());
        // SAFETY: the choice point protects this word of the stack.
        unsafe { *self.machine.stack.get_unchecked_mut(place) = value }
    }

    /// Removes the choice points from `level` on, none of which may have a cleanup handler.
    #[inline(always)]
    pub(super) fn drop_choices(&mut self, level: usize) {
        debug_assert!((1..=self.machine.choices.len()).contains(&level));
        // SAFETY: there only come to be fewer, and invariant 4.
        unsafe { self.machine.choices.set_len(level) };
        self.machine.trail_below = self.choice().heap.max(self.machine.frozen);
    }

    #[inline(always)]
    pub(super) fn drop_choice(&mut self) {
        self.drop_choices(self.machine.choices.len() - 1)
    }

    /// Undoes the trail down to the newest choice point. Unless it is to undo `ALL` kinds of entry, it stops
    /// at the first that is no plain variable, and gives false.
    #[inline(always)]
    pub(super) fn undo<const ALL: bool>(&mut self) -> bool {
        let (kept, mut length) = (self.choice().trail, self.machine.trail.len());
        if length <= kept {
            return true;
        }
        let entries = self.machine.trail.as_ptr();
        // SAFETY: below the trail's length; a header is always pushed together with the old value.
        let last = |length: usize| unsafe { *entries.add(length - 1) };
        let is_done = loop {
            let entry = last(length);
            if ALL && entry.is(Tag::Header) {
                length -= 1;
                self.write(entry.0 & !7, last(length));
            } else if ALL {
                self.write(entry.0 & !7, entry);
            } else if entry.is(Tag::Variable) {
                self.write(entry.0, entry);
            } else {
                break false;
            }
            length -= 1;
            if length <= kept {
                break true;
            }
        };
        // SAFETY: the trail only gets shorter.
        unsafe { self.machine.trail.set_len(length) };
        is_done
    }

    /// Returns to the newest choice point, whose bindings have been undone.
    #[inline(always)]
    pub(super) fn restore_choice(&mut self) {
        let choice: *const Choice = self.choice();
        // SAFETY: nothing below changes the choice points.
        let choice = unsafe { &*choice };
        // The copy comes first, while there are processor registers to spare.
        if choice.saved > 0 {
            let saved = (self.machine.stack.as_ptr()).wrapping_add(choice.saved_range().start);
            debug_assert!(choice.stack + COPIED_AT_ONCE <= self.machine.stack.len());
            // SAFETY: the stack had room to spare when these words were saved, and invariant 3.
            unsafe { copy_few(saved, self.machine.registers.as_mut_ptr(), choice.saved) };
        }
        self.top = self.machine.trail_below;
        debug_assert_eq!(self.top, choice.heap.max(self.machine.frozen));
        self.machine.frame = choice.frame;
        (self.counter, self.machine.continuation) = (choice.alternative, choice.continuation);
    }
}

/// Copies whole blocks of words, which for a handful is quicker than `memcpy` or an exact loop. No register
/// or word of the stack that lies behind those to be copied is live.
///
/// # Safety
/// Both pointers must be valid for `count` cells, and for at least [`COPIED_AT_ONCE`].
#[inline(always)]
unsafe fn copy_few(from: *const Cell, to: *mut Cell, count: u32) {
    let copy_block = |start: usize| {
        for at in start..start + COPIED_AT_ONCE {
            // SAFETY: the caller's promise. The write is volatile so that it stays one word wide, as a
            // wider read would wait for the writes before it.
            unsafe { to.add(at).write_volatile(*from.add(at)) }
        }
    };
    let mut end = count as usize;
    while end > COPIED_AT_ONCE {
        end -= COPIED_AT_ONCE;
        copy_block(end);
    }
    copy_block(0);
}
