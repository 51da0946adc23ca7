//! The machine's hottest state, held in processor registers while the inner loop runs.
//!
//! Nothing here checks bounds in a release build. That is sound as long as these invariants hold:
//!
//! 1. A pointer in a live register, slot or heap cell is below `top`. Terms are built that way, and the
//!    compiler tells the collector exactly what is live.
//! 2. The heap and the trail have room for [`HEAP_MARGIN`] more cells after each check of
//!    `must_interrupt` and each [`Cpu::outside`], and no clause takes more than that between them.
//!    For that, the heap's capacity always lies at least the margin beyond `interrupt_at`.
//! 3. The compiler names only registers below [`REGISTERS`], and slots of the frame that it has made.
//! 4. There is always a choice point.
//! 5. Code that may touch the heap or move the stack runs inside [`Cpu::outside`], or between `publish` and `take_back`.
//! 6. `trail_below` is the newest choice point's top of the heap, or `frozen` if that is higher.
//! 7. No register behind those that a choice point or a call passes on is live, so a copy may overrun them.
//!
//! A debug build checks 1 to 4 and 6 at each access, and verifies the compiler's share of them for each block.

use std::marker::PhantomData;

use super::{Dispatch, Exit, Next, ended};
use crate::bytecode::{
    Address, Encoded, HEAP_MARGIN, Offset, Opcode, REGISTERS, Register, Transfer,
};
use crate::exception::{Exception, Outcome};
use crate::machine::{Hooks, Machine};
use crate::term::{Cell, Tag};

/// Whether each instruction counts as a hop, because the build may not turn calls into jumps.
const COUNTS_STEPS: bool = cfg!(debug_assertions)
    || !cfg!(any(
        target_arch = "x86_64",
        target_arch = "aarch64",
        target_family = "wasm"
    ));
/// The most hops in one chain. Without optimisation each has a large native frame.
const HOPS: u32 = if cfg!(debug_assertions) { 128 } else { 512 };
const CELL_BYTES: u64 = size_of::<Cell>() as u64;

pub(super) struct Cpu<'m, S, N = Dispatch> {
    pub(super) machine: &'m mut Machine<S>,
    pub(super) counter: Address,
    pub(super) heap: *mut Cell,
    /// The length of the heap in bytes, which is also the cell of a variable made there.
    pub(super) top: u64,
    /// The instruction whose work this is. It is a constant there, and says how far a step goes.
    pub(super) running: Opcode,
    next: PhantomData<N>,
}

impl<'m, S: Hooks> Cpu<'m, S> {
    #[inline(always)]
    pub(super) fn new(machine: &'m mut Machine<S>) -> Self {
        machine.hops = HOPS;
        let counter = machine.counter;
        let mut cpu = Cpu::resume(machine, counter, std::ptr::null_mut(), 0);
        cpu.reload();
        cpu
    }
}

impl<'m, S: Hooks, N: Next> Cpu<'m, S, N> {
    /// Picks up the state that [`Cpu::go`] has passed on.
    #[inline(always)]
    pub(super) fn resume(
        machine: &'m mut Machine<S>,
        counter: Address,
        heap: *mut Cell,
        top: u64,
    ) -> Self {
        Cpu {
            machine,
            counter,
            heap,
            top,
            running: Opcode::Stop,
            next: PhantomData,
        }
    }

    #[inline(always)]
    pub(super) fn followed_by<M: Next>(self) -> Cpu<'m, S, M> {
        Cpu::resume(self.machine, self.counter, self.heap, self.top)
    }

    /// Counts a hop, and says whether the chain may go on.
    #[inline(always)]
    pub(super) fn hop(&mut self) -> bool {
        self.machine.hops -= 1;
        self.machine.hops != 0
    }

    #[inline(always)]
    pub(super) fn end_chain(mut self) -> Exit {
        std::hint::cold_path();
        self.publish();
        ended(None)
    }

    /// Runs the instruction at the counter, and the rest of the chain after it.
    #[inline(always)]
    pub(super) fn dispatch(mut self) -> Exit {
        if !self.hop() {
            return self.end_chain();
        }
        self.run_instruction()
    }

    /// Like [`Cpu::dispatch`], where no loop can form or the fuel bounds it.
    #[inline(always)]
    pub(super) fn go_on(self) -> Exit {
        if COUNTS_STEPS {
            self.dispatch()
        } else {
            self.run_instruction()
        }
    }

    /// Jumps within a block, which has no loops.
    #[inline(always)]
    pub(super) fn jump(mut self, bytes: Offset) -> Exit {
        self.counter = self.counter.after_jump(bytes);
        self.go_on()
    }

    /// Goes on behind all the instructions that this one does the work of.
    #[inline(always)]
    pub(super) fn step(mut self) -> Exit {
        self.counter = self.counter.offset(self.running.width() as isize);
        N::run(self)
    }

    /// Goes on at the very next instruction, whose work this one has not done.
    #[inline(always)]
    pub(super) fn step_one(mut self) -> Exit {
        self.counter = self.counter.offset(1);
        self.go_on()
    }

    /// Runs ordinary code, and goes on at the address that it gives.
    #[inline(always)]
    pub(super) fn detour(mut self, work: impl FnOnce(&mut Machine<S>) -> Outcome<Address>) -> Exit {
        match self.outside(work) {
            Ok(address) => self.counter = address,
            Err(exception) => return ended(Some(exception)),
        }
        self.dispatch()
    }

    /// Like [`Cpu::detour`], but ends the chain, so that the instruction need save no registers.
    #[inline(always)]
    pub(super) fn divert(mut self, work: impl FnOnce(&mut Machine<S>) -> Outcome<Address>) -> Exit {
        #[cold]
        #[inline(never)]
        fn finish<S>(
            machine: &mut Machine<S>,
            work: impl FnOnce(&mut Machine<S>) -> Outcome<Address>,
        ) -> Option<Exception> {
            work(machine).map(|address| machine.counter = address).err()
        }
        self.publish();
        ended(finish(self.machine, work))
    }

    /// Handles the pending interrupt, and restarts the instruction.
    #[inline(always)]
    pub(super) fn interrupt(self) -> Exit {
        self.divert(Machine::interrupt_and_repeat)
    }

    #[inline(always)]
    pub(super) fn divert_after_poll(
        self,
        work: impl FnOnce(&mut Machine<S>) -> Outcome<Address>,
    ) -> Exit {
        self.divert(|machine| {
            if machine.must_interrupt() {
                machine.interrupt_and_repeat()
            } else {
                work(machine)
            }
        })
    }

    #[inline(always)]
    pub(super) fn detour_after_poll(
        self,
        work: impl FnOnce(&mut Machine<S>) -> Outcome<Address>,
    ) -> Exit {
        if self.must_interrupt() {
            self.interrupt()
        } else {
            self.detour(work)
        }
    }

    /// Lets ordinary code work on the machine.
    #[inline(always)]
    pub(super) fn outside<T>(&mut self, work: impl FnOnce(&mut Machine<S>) -> T) -> T {
        self.publish();
        let result = work(self.machine);
        self.reload();
        result
    }

    #[inline(always)]
    pub(super) fn publish(&mut self) {
        self.machine.counter = self.counter;
        debug_assert!(Cell(self.top).index() <= self.machine.heap.cells.capacity());
        // SAFETY: within the capacity by invariant 2, and every cell below `top` has been written.
        unsafe { self.machine.heap.cells.set_len(Cell(self.top).index()) }
    }

    #[inline(always)]
    fn reload(&mut self) {
        self.machine.heap.cells.reserve(HEAP_MARGIN);
        self.machine.trail.reserve(2 * HEAP_MARGIN);
        self.machine.trail_limit = self.machine.trail.capacity() - HEAP_MARGIN;
        self.take_back();
    }

    /// Takes the heap back from code that has only added to it and to the trail. Says whether both still
    /// have their margins. If not, the chain must end.
    #[inline(always)]
    pub(super) fn take_back(&mut self) -> bool {
        let cells = &mut self.machine.heap.cells;
        (self.heap, self.top) = (cells.as_mut_ptr(), Cell::variable(cells.len()).0);
        !self.must_interrupt() && self.machine.trail.len() < self.machine.trail_limit
    }

    #[inline(always)]
    pub(super) fn instruction(&self, ahead: usize) -> &'m Encoded {
        // SAFETY: the counter is a valid `Address`, and the compiler ends each block with a jump.
        unsafe { &*self.counter.0.add(ahead) }
    }

    /// # Safety
    /// `T` must be the operands of the instruction that lies so far ahead.
    #[inline(always)]
    pub(super) unsafe fn operands<T>(&self, ahead: usize) -> &'m T {
        // SAFETY: as for `instruction`, and the caller's promise.
        unsafe { &*self.counter.0.add(ahead).cast() }
    }

    #[inline(always)]
    pub(super) fn must_interrupt(&self) -> bool {
        self.top >= self.machine.interrupt_at
    }

    #[inline(always)]
    pub(super) fn get(&self, register: Register) -> Cell {
        debug_assert!((register as usize) < REGISTERS);
        // SAFETY: invariant 3.
        unsafe { *self.machine.registers.get_unchecked(register as usize) }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, register: Register, value: Cell) {
        debug_assert!((register as usize) < REGISTERS);
        // SAFETY: invariant 3.
        unsafe { *self.machine.registers.get_unchecked_mut(register as usize) = value }
    }

    /// Like [`Cpu::set`], for a short loop, which is slower as a call to `memmove` or with wide writes.
    #[inline(always)]
    pub(super) fn set_alone(&mut self, register: Register, value: Cell) {
        debug_assert!((register as usize) < REGISTERS);
        // SAFETY: invariant 3.
        unsafe {
            self.machine
                .registers
                .as_mut_ptr()
                .add(register as usize)
                .write_volatile(value)
        }
    }

    /// The dereferenced value of a register.
    #[inline(always)]
    pub(super) fn value(&self, register: Register) -> Cell {
        self.deref(self.get(register))
    }

    /// The value of a register, if that is a small integer.
    #[inline(always)]
    pub(super) fn integer(&self, register: Register) -> Option<Cell> {
        let mut cell = self.get(register);
        if !cell.is(Tag::Integer) {
            std::hint::cold_path();
            // The result of a call is one plain variable away.
            if cell.is(Tag::Variable) {
                cell = self.read(cell.0);
            }
            if !cell.is(Tag::Integer) {
                std::hint::cold_path();
                return Some(self.deref(cell)).filter(|it| it.is(Tag::Integer));
            }
        }
        Some(cell)
    }

    #[inline(always)]
    pub(super) fn read(&self, offset: u64) -> Cell {
        debug_assert!(offset < self.top && offset.is_multiple_of(CELL_BYTES));
        // SAFETY: invariant 1.
        unsafe { *self.heap.byte_add(offset as usize) }
    }

    /// The word at `position` in the term that a pointer of a known tag points at.
    #[inline(always)]
    pub(super) fn field(&self, pointer: Cell, tag: Tag, position: u64) -> Cell {
        self.read(pointer.0 - tag as u64 + position * CELL_BYTES)
    }

    #[inline(always)]
    pub(super) fn write(&mut self, offset: u64, value: Cell) {
        debug_assert!(Cell(offset).index() < self.machine.heap.cells.capacity());
        // SAFETY: invariants 1 and 2.
        unsafe { *self.heap.byte_add(offset as usize) = value }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, value: Cell) {
        self.write(self.top, value);
        self.top += CELL_BYTES;
    }

    /// A pointer to what will be pushed next.
    #[inline(always)]
    pub(super) fn next(&self, tag: Tag) -> Cell {
        Cell(self.top + tag as u64)
    }

    #[inline(always)]
    pub(super) fn deref(&self, mut cell: Cell) -> Cell {
        if !cell.is_variable() {
            return cell;
        }
        loop {
            let value = self.read(cell.0 & !7);
            if !value.is_variable() || value == cell {
                return value;
            }
            cell = value;
        }
    }

    /// Binds any unbound variable.
    #[inline(always)]
    pub(super) fn bind(&mut self, variable: Cell, value: Cell) {
        self.write(variable.0 & !7, value);
        if variable.0 & Tag::Attributed as u64 != 0 {
            self.trail_attributed(variable)
        } else {
            self.trail_plain(variable)
        }
    }

    /// Lets backtracking undo the binding of a plain variable.
    #[inline(always)]
    pub(super) fn trail_plain(&mut self, variable: Cell) {
        if variable.0 < self.machine.trail_below {
            self.push_trail(variable)
        }
    }

    #[inline(always)]
    pub(super) fn trail_attributed(&mut self, variable: Cell) {
        std::hint::cold_path();
        self.machine.wake_from_here();
        self.push_trail(variable)
    }

    #[inline(always)]
    fn push_trail(&mut self, variable: Cell) {
        let machine = &mut *self.machine;
        let length = machine.trail.len();
        debug_assert!(length < machine.trail.capacity());
        // SAFETY: invariant 2.
        unsafe {
            machine.trail.as_mut_ptr().add(length).write(variable);
            machine.trail.set_len(length + 1);
        }
        if length + 1 >= machine.trail_limit {
            std::hint::cold_path();
            machine.interrupt_at = 0;
        }
    }

    #[inline(always)]
    pub(super) fn copy(&mut self, transfers: &[Transfer]) {
        for transfer in transfers {
            self.set(transfer.to, self.get(transfer.from));
        }
    }
}
