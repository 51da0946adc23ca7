//! How one instruction leads to the next under WebAssembly, where an indirect call costs more than most
//! instructions do. Each routine returns the hot state, and all of them are inlined into one loop.

use std::marker::PhantomData;

use super::{Cpu, Hooks, Machine, Next, Routine};
use crate::bytecode::{Address, ByOpcode, Opcode};
use crate::exception::Exception;
use crate::term::Cell;

pub(super) enum Exit {
    /// The instruction at the counter is next. The other fields are those of [`Cpu`].
    Next(Address, *mut Cell, u64),
    /// The chain is over. The machine's counter says where to go on, unless there is an exception.
    Ended(Option<Exception>),
}

/// The loop needs no table.
pub(in crate::machine) type Routines<S> = PhantomData<S>;

pub(in crate::machine) fn routines<S: Hooks>() -> Routines<S> {
    PhantomData
}

#[inline(always)]
pub(super) fn ended(exception: Option<Exception>) -> Exit {
    Exit::Ended(exception)
}

impl<S: Hooks, N: Next> Cpu<'_, S, N> {
    /// A browser switches to its optimised code for this function only between two calls of it.
    #[inline(never)]
    pub(super) fn run_chain(self) -> Option<Exception> {
        let (machine, mut exit) = (self.machine, Exit::Next(self.counter, self.heap, self.top));
        loop {
            match exit {
                Exit::Next(counter, heap, top) => {
                    let cpu: Cpu<'_, S> = Cpu::resume(machine, counter, heap, top);
                    // SAFETY: without fused sequences, each routine has the number of an opcode.
                    exit = unsafe { Opcode::select(cpu.instruction(0).routine(), cpu) };
                }
                Exit::Ended(exception) => return exception,
            }
        }
    }

    #[inline(always)]
    pub(super) fn run_instruction(self) -> Exit {
        Exit::Next(self.counter, self.heap, self.top)
    }

    /// Calls a routine that is not inlined. Its result comes through memory, and is read field by field so
    /// that the compiler does not keep the loop's own state in that same place.
    #[inline(always)]
    pub(super) fn go(self, routine: Routine<S>) -> Exit {
        match routine(self.machine, self.counter, self.heap, self.top) {
            Exit::Next(ref counter, ref heap, ref top) => {
                Exit::Next(load(counter), load(heap), load(top))
            }
            Exit::Ended(exception) => Exit::Ended(exception),
        }
    }
}

/// A read that the compiler cannot merge with others into one copy.
#[inline(always)]
fn load<T: Copy>(place: &T) -> T {
    // SAFETY: a reference is valid for reads.
    unsafe { std::ptr::read_volatile(place) }
}

impl<S: Hooks> ByOpcode for Cpu<'_, S> {
    type Output = Exit;

    #[inline(always)]
    fn run<const OPCODE: usize>(self) -> Exit {
        let routine = const { Machine::<S>::ROUTINES[OPCODE] };
        routine(self.machine, self.counter, self.heap, self.top)
    }
}
