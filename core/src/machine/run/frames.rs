//! Frames, as the inner loop makes and reads them. The invariants are those of [`super::cpu`].

use super::{Cpu, Hooks, Next};
use crate::bytecode::{Address, FRAME_LINKS, REGISTERS, Transfer};
use crate::term::Cell;

/// More words than any frame has, or any choice point saves.
pub(super) const STACK_MARGIN: usize = 2 * REGISTERS;

impl<S: Hooks, N: Next> Cpu<'_, S, N> {
    /// The address just after the frame.
    #[inline(always)]
    fn frame_end(&mut self) -> *mut Cell {
        debug_assert!(self.machine.frame <= self.machine.stack.len());
        self.machine
            .stack
            .as_mut_ptr()
            .wrapping_add(self.machine.frame)
    }

    /// The address of the word that lies at a negative offset from the `end` of the frame.
    #[inline(always)]
    fn frame_word(&self, end: *mut Cell, offset: i16) -> *mut Cell {
        debug_assert!(offset < 0 && usize::from(offset.unsigned_abs()) <= self.machine.frame);
        end.wrapping_offset(offset.into())
    }

    #[inline(always)]
    pub(super) fn set_slot(&mut self, operand: u16, value: Cell) {
        let end = self.frame_end();
        // SAFETY: invariants 3 and 5.
        unsafe { *self.frame_word(end, operand as i16) = value }
    }

    #[inline(always)]
    pub(super) fn load(&mut self, transfers: &[Transfer]) {
        let end = self.frame_end();
        for transfer in transfers {
            // SAFETY: invariants 3 and 5.
            self.set(transfer.to, unsafe {
                *self.frame_word(end, transfer.from as i16)
            });
        }
    }

    #[inline(always)]
    pub(super) fn save(&mut self, transfers: &[Transfer]) {
        let end = self.frame_end();
        for transfer in transfers {
            // SAFETY: invariants 3 and 5.
            unsafe { *self.frame_word(end, transfer.to as i16) = self.get(transfer.from) };
        }
    }

    /// Makes a frame. Like `push_choice` and `save_registers`, it changes nothing and gives false if
    /// there is no room.
    #[inline(always)]
    pub(super) fn allocate(&mut self, size: u16) -> bool {
        let (caller, continuation) = (self.machine.frame, self.machine.continuation);
        let end = caller.max(self.choice().stack) + size as usize;
        if end > self.machine.stack.len() {
            std::hint::cold_path();
            return false;
        }
        self.machine.frame = end;
        let links: *mut Cell = self
            .machine
            .stack
            .as_mut_ptr()
            .wrapping_add(end - FRAME_LINKS);
        // SAFETY: the last words of the new frame.
        unsafe {
            links
                .cast::<[Cell; FRAME_LINKS]>()
                .write([continuation.to_cell(), Cell(caller as u64)])
        };
        true
    }

    #[inline(always)]
    pub(super) fn deallocate(&mut self) {
        let end = self.frame_end();
        // SAFETY: invariants 3 and 5.
        let [continuation, caller] = [-2, -1].map(|at| unsafe { *self.frame_word(end, at) });
        self.machine.continuation = Address::from_cell(continuation);
        self.machine.frame = caller.0 as usize;
    }
}
