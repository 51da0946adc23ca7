//! The machine's hottest state, held in processor registers while the inner loop runs.
//!
//! Nothing here checks bounds in a release build. That is sound as long as these hold:
//!
//! 1. A pointer in a live register, slot or heap cell is below `top`. Terms are built that way, and the
//!    compiler tells the collector exactly what is live.
//! 2. The heap has room for [`HEAP_MARGIN`] cells beyond `top` after each check of `must_interrupt` and
//!    each [`Cpu::outside`], and no clause takes more than that between them.
//! 3. The compiler names only registers below [`REGISTERS`], and slots of the frame that it has made.
//! 4. There is always a choice point.
//! 5. Code that may touch the heap or move the stack runs inside [`Cpu::outside`].
//!
//! A debug build checks 1 to 4 at each access.
#![allow(unsafe_code)]

use super::choice::Choice;
use super::{
    Address, FRAME_LINKS, HEAP_MARGIN, Instruction, Machine, Offset, REGISTERS, Register, Slot,
    Transfer,
};
use crate::term::{Cell, Tag};

const CELL_BYTES: u64 = size_of::<Cell>() as u64;

pub(super) struct Cpu<'m> {
    pub(super) machine: &'m mut Machine,
    pub(super) counter: Address,
    heap: *mut Cell,
    /// The length of the heap in bytes, which is also the cell of a variable made there.
    pub(super) top: u64,
    /// Just behind the current frame.
    frame: *mut Cell,
}

impl<'m> Cpu<'m> {
    #[inline(always)]
    pub(super) fn new(machine: &'m mut Machine) -> Self {
        let (heap, frame) = (std::ptr::null_mut(), std::ptr::null_mut());
        let mut cpu = Cpu {
            counter: machine.counter,
            machine,
            heap,
            top: 0,
            frame,
        };
        cpu.reload();
        cpu
    }

    /// Lets ordinary code work on the machine.
    #[inline(always)]
    pub(super) fn outside<T>(&mut self, work: impl FnOnce(&mut Machine) -> T) -> T {
        self.publish();
        self.machine.counter = self.counter;
        let result = work(self.machine);
        self.reload();
        result
    }

    /// Like [`Cpu::outside`], for work that makes neither the heap nor the stack longer.
    #[inline(always)]
    pub(super) fn beside<T>(&mut self, work: impl FnOnce(&mut Machine) -> T) -> T {
        self.publish();
        let result = work(self.machine);
        debug_assert_eq!(Cell::variable(self.machine.heap.len()).0, self.top);
        result
    }

    #[inline(always)]
    fn publish(&mut self) {
        debug_assert!(Cell(self.top).index() <= self.machine.heap.cells.capacity());
        // SAFETY: within the capacity by 2, and every cell below `top` has been written.
        unsafe { self.machine.heap.cells.set_len(Cell(self.top).index()) }
    }

    #[inline(always)]
    fn reload(&mut self) {
        let cells = &mut self.machine.heap.cells;
        cells.reserve(HEAP_MARGIN);
        (self.heap, self.top) = (cells.as_mut_ptr(), Cell::variable(cells.len()).0);
        self.set_frame(self.machine.frame);
    }

    #[inline(always)]
    pub(super) fn instruction(&self, ahead: usize) -> &'m Instruction {
        // SAFETY: the counter is a valid `Address`, and the compiler ends each block with a jump.
        unsafe { &*self.counter.0.add(ahead) }
    }

    #[inline(always)]
    pub(super) fn jump(&mut self, offset: Offset) {
        self.counter = self.counter.offset(offset as isize);
    }

    #[inline(always)]
    pub(super) fn must_interrupt(&self) -> bool {
        self.top >= self.machine.interrupt_at
    }

    #[inline(always)]
    pub(super) fn get(&self, register: Register) -> Cell {
        debug_assert!((register as usize) < REGISTERS);
        // SAFETY: 3.
        unsafe { *self.machine.registers.get_unchecked(register as usize) }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, register: Register, value: Cell) {
        debug_assert!((register as usize) < REGISTERS);
        // SAFETY: 3.
        unsafe { *self.machine.registers.get_unchecked_mut(register as usize) = value }
    }

    /// The dereferenced value of a register.
    #[inline(always)]
    pub(super) fn value(&self, register: Register) -> Cell {
        self.deref(self.get(register))
    }

    #[inline(always)]
    pub(super) fn read(&self, offset: u64) -> Cell {
        debug_assert!(offset < self.top && offset.is_multiple_of(CELL_BYTES));
        // SAFETY: 1.
        unsafe { *self.heap.byte_add(offset as usize) }
    }

    /// The word at `position` behind a pointer whose tag is known.
    #[inline(always)]
    pub(super) fn field(&self, pointer: Cell, tag: Tag, position: u64) -> Cell {
        self.read(pointer.0 - tag as u64 + position * CELL_BYTES)
    }

    #[inline(always)]
    fn write(&mut self, offset: u64, value: Cell) {
        debug_assert!(Cell(offset).index() < self.machine.heap.cells.capacity());
        // SAFETY: 1 and 2.
        unsafe { *self.heap.byte_add(offset as usize) = value }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, value: Cell) {
        self.write(self.top, value);
        self.top += CELL_BYTES;
    }

    #[inline(always)]
    pub(super) fn push_variable(&mut self) -> Cell {
        let variable = Cell(self.top);
        self.push(variable);
        variable
    }

    /// A pointer to what will be pushed next.
    #[inline(always)]
    pub(super) fn next(&self, tag: Tag) -> Cell {
        Cell(self.top + tag as u64)
    }

    #[inline(always)]
    pub(super) fn deref(&self, mut cell: Cell) -> Cell {
        while cell.is_variable() {
            let value = self.read(cell.0 & !7);
            if value == cell {
                break;
            }
            cell = value;
        }
        cell
    }

    #[inline(always)]
    pub(super) fn bind(&mut self, variable: Cell, value: Cell) {
        self.write(variable.0 & !7, value);
        self.machine.note_binding(variable);
    }

    /// Never checks for occurrence: code that must is compiled to call a built-in.
    #[inline(always)]
    pub(super) fn unify(&mut self, left: Cell, right: Cell) -> bool {
        let (left, right) = (self.deref(left), self.deref(right));
        if left == right {
            return true;
        }
        match (left.is_variable(), right.is_variable()) {
            (true, false) => self.bind(left, right),
            (false, true) => self.bind(right, left),
            (true, true) if (left.0 | right.0) & 7 == 0 => {
                self.bind(Cell(left.0.max(right.0)), Cell(left.0.min(right.0)))
            }
            _ if left.is_immediate() || right.is_immediate() => return false,
            _ => return self.beside(|machine| machine.unify_terms::<false>(left, right)),
        }
        true
    }

    #[inline(always)]
    pub(super) fn unify_constant(&mut self, term: Cell, constant: Cell) -> bool {
        let term = self.deref(term);
        if term.is_variable() {
            self.bind(term, constant);
            return true;
        }
        term == constant
    }

    #[inline(always)]
    fn set_frame(&mut self, frame: usize) {
        self.machine.frame = frame;
        self.frame = self.machine.stack.as_mut_ptr().wrapping_add(frame);
    }

    /// The word that lies `depth` before the end of the frame.
    #[inline(always)]
    fn frame_word(&mut self, depth: usize) -> &mut Cell {
        debug_assert!(depth < self.machine.frame && self.machine.frame <= self.machine.stack.len());
        // SAFETY: 3 and 5.
        unsafe { &mut *self.frame.sub(depth + 1) }
    }

    #[inline(always)]
    pub(super) fn slot(&mut self, slot: Slot) -> &mut Cell {
        self.frame_word(FRAME_LINKS + slot as usize)
    }

    #[inline(always)]
    pub(super) fn copy(&mut self, transfers: &[Transfer]) {
        for transfer in transfers {
            self.set(transfer.to, self.get(transfer.from));
        }
    }

    #[inline(always)]
    pub(super) fn load(&mut self, transfers: &[Transfer]) {
        for transfer in transfers {
            let value = *self.slot(transfer.from);
            self.set(transfer.to, value);
        }
    }

    #[inline(always)]
    pub(super) fn save(&mut self, transfers: &[Transfer]) {
        for transfer in transfers {
            *self.slot(transfer.to) = self.get(transfer.from);
        }
    }

    #[inline(always)]
    fn reserve_stack(&mut self, end: usize) {
        if end > self.machine.stack.len() {
            self.machine.grow_stack(end);
            self.set_frame(self.machine.frame);
        }
    }

    #[inline(always)]
    pub(super) fn allocate(&mut self, size: u16) {
        let caller = self.machine.frame;
        let end = caller.max(self.choice().stack) + size as usize;
        self.reserve_stack(end);
        self.set_frame(end);
        *self.frame_word(0) = Cell(caller as u64);
        *self.frame_word(1) = self.machine.continuation.to_cell();
    }

    #[inline(always)]
    pub(super) fn deallocate(&mut self) {
        self.machine.continuation = Address::from_cell(*self.frame_word(1));
        let caller = self.frame_word(0).0 as usize;
        self.set_frame(caller);
    }

    #[inline(always)]
    pub(super) fn choice(&mut self) -> &mut Choice {
        debug_assert!(!self.machine.choices.is_empty());
        // SAFETY: 4.
        unsafe { self.machine.choices.last_mut().unwrap_unchecked() }
    }

    #[inline(always)]
    pub(super) fn push_choice(
        &mut self,
        alternative: Address,
        continuation: Address,
        unsaved: u16,
    ) {
        let (frame, trail) = (self.machine.frame, self.machine.trail.len());
        let (stack, heap) = (frame.max(self.choice().stack), Cell(self.top).index());
        self.machine.choices.push(Choice {
            alternative,
            continuation,
            frame,
            stack,
            heap,
            trail,
            saved: 0,
            unsaved: unsaved.into(),
        });
        self.machine.trail_below = self.top;
    }

    #[inline(always)]
    pub(super) fn save_registers(&mut self) {
        let Choice {
            stack: start,
            unsaved,
            ..
        } = *self.choice();
        if unsaved == 0 {
            return;
        }
        let end = start + unsaved as usize;
        self.reserve_stack(end);
        // SAFETY: the stack has just been made long enough, and 3.
        unsafe {
            copy_few(
                self.machine.registers.as_ptr(),
                self.machine.stack.as_mut_ptr().add(start),
                unsaved,
            )
        };
        let choice = self.choice();
        (choice.stack, choice.saved, choice.unsaved) = (end, unsaved, 0);
    }

    /// Removes the choice points from `level` on, none of which may have a cleanup handler.
    #[inline(always)]
    pub(super) fn drop_choices(&mut self, level: usize) {
        self.machine.choices.truncate(level);
        self.machine.trail_below = Cell::variable(self.choice().heap.max(self.machine.frozen)).0;
    }

    #[inline(always)]
    pub(super) fn backtrack(&mut self) {
        let choice = *self.choice();
        let mut length = self.machine.trail.len();
        let entries = self.machine.trail.as_ptr();
        while length > choice.trail {
            // SAFETY: below the trail's length; a header is always pushed together with the old value.
            let mut pop = || unsafe {
                length -= 1;
                *entries.add(length)
            };
            let entry = pop();
            let old = if entry.is(Tag::Header) { pop() } else { entry };
            self.write(entry.0 & !7, old);
        }
        // SAFETY: it only gets shorter.
        unsafe { self.machine.trail.set_len(length) };
        self.top = self.machine.trail_below;
        debug_assert_eq!(Cell(self.top).index(), choice.heap.max(self.machine.frozen));
        let saved = self
            .machine
            .stack
            .as_ptr()
            .wrapping_add(choice.saved_range().start);
        // SAFETY: the choice point protects these words of the stack, and 3.
        unsafe { copy_few(saved, self.machine.registers.as_mut_ptr(), choice.saved) };
        self.set_frame(choice.frame);
        (self.counter, self.machine.continuation) = (choice.alternative, choice.continuation);
    }
}

/// Copies word by word, which for a handful is quicker than `memcpy` or a vectorised loop.
///
/// # Safety
/// Both pointers must be valid for `count` cells.
#[inline(always)]
unsafe fn copy_few(from: *const Cell, to: *mut Cell, count: u32) {
    for at in 0..count as usize {
        // SAFETY: the caller's promise. The write is volatile to keep the loop as it is.
        unsafe { to.add(at).write_volatile(*from.add(at)) }
    }
}
