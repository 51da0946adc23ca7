//! How one instruction leads to the next on a real processor: its routine calls the next one's.

use super::{Cpu, Hooks, Machine, Next, Routine};
use crate::bytecode::ROUTINE_COUNT;
use crate::exception::Exception;

/// How a chain ends: the machine's counter says where to go on, unless there is an exception.
pub(super) type Exit = Option<Exception>;

/// The function of each routine, by its number. The machine holds this itself, which spares each
/// instruction finding it.
pub(in crate::machine) type Routines<S> = [Routine<S>; ROUTINE_COUNT];

pub(in crate::machine) fn routines<S: Hooks>() -> Routines<S> {
    Machine::<S>::ROUTINES
}

#[inline(always)]
pub(super) fn ended(exception: Option<Exception>) -> Exit {
    exception
}

impl<S: Hooks, N: Next> Cpu<'_, S, N> {
    #[inline(always)]
    pub(super) fn run_chain(self) -> Option<Exception> {
        self.dispatch()
    }

    #[inline(always)]
    pub(super) fn run_instruction(self) -> Exit {
        let number = self.instruction(0).routine();
        // SAFETY: the table has a routine for each number that an instruction is encoded with.
        let routine = unsafe { *self.machine.routines.get_unchecked(usize::from(number)) };
        self.go(routine)
    }

    #[inline(always)]
    pub(super) fn go(self, routine: Routine<S>) -> Exit {
        routine(self.machine, self.counter, self.heap, self.top)
    }
}
