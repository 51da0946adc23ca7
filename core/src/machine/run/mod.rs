//! The inner loop, as threaded code. What each instruction does is said in [`Instruction`].
//!
//! Each instruction has a function, which ends by calling that of the next. An optimising build makes
//! those calls jumps, so the hot state stays in processor registers and each instruction has a branch
//! of its own to be predicted. Under WebAssembly the same functions are the arms of one loop.
//!
//! A chain returns to [`Machine::run`] when the fuel runs out, and after a fixed number of returns and failures.
//! That bounds the native stack if some of the jumps are calls after all. In a build where all may be, every
//! instruction counts.
//!
//! A function that makes any other call must first save registers. So rare work is not called from
//! here: the chain exits to it with [`Cpu::divert`].
#![allow(unsafe_code)]

/// Declares a function of the threaded code. It uses the System V convention, under which it has more
/// registers to spare than under that of Windows.
#[cfg(target_arch = "x86_64")]
macro_rules! threaded {
    ($(#[$note:meta])* $visibility:vis fn $($rest:tt)*) => {
        $(#[$note])* #[allow(improper_ctypes_definitions)] $visibility extern "sysv64-unwind" fn $($rest)*
    };
    (type $($rest:tt)*) => { extern "sysv64-unwind" fn $($rest)* };
}
#[cfg(not(target_arch = "x86_64"))]
macro_rules! threaded {
    ($(#[$note:meta])* $visibility:vis fn $($rest:tt)*) => { $(#[$note])* $visibility fn $($rest)* };
    (type $($rest:tt)*) => { fn $($rest)* };
}

/// Declares a routine that others jump to for their rarer or longer work.
macro_rules! side_routine {
    ($(#[$note:meta])* fn $name:ident($cpu:ident) $work:block) => {
        threaded! {
            $(#[$note])*
            #[inline(never)]
            #[allow(unused_mut)]
            fn $name<S: Hooks>(machine: &mut Machine<S>, counter: Address, heap: *mut Cell, top: u64) -> Exit {
                let mut $cpu: Cpu<'_, S, Dispatch> = Cpu::resume(machine, counter, heap, top);
                $work
            }
        }
    };
}

/// Defines the [`Work`] of each `Pattern => work;`, and `add_routines` to enter them in a table by opcode.
/// A special case is written `Special @ Pattern`.
macro_rules! routines {
    ($cpu:ident: $($name:ident $(@ $general:ident)? $({ $($fields:tt)* })? $(( $($item:tt)* ))? => $work:expr;)*) => {
        $(impl Work for Op<{ Opcode::$name as u8 }> {
            #[cfg_attr(not(debug_assertions), inline(always))]
            #[allow(unused_variables, unused_assignments, reason = "some instructions are never run")]
            fn run<S: Hooks, N: Next>(mut $cpu: Cpu<'_, S, N>) -> Exit {
                $cpu.running = Opcode::$name;
                routines!(@read $cpu, [$($general)? $name] $({ $($fields)* })? $({ item: $($item)*, .. })?);
                $work
            }
        })*

        pub(super) const fn add_routines<S: Hooks>(table: &mut [Option<Routine<S>>]) {
            $(table[Opcode::$name as usize] = Some(routine::<S, Op<{ Opcode::$name as u8 }>, Dispatch>);)*
        }
    };
    (@read $cpu:ident, $names:tt) => {};
    (@read $cpu:ident, [$general:ident $($special:ident)?] { $($fields:tt)* }) => {
        debug_assert!($cpu.instruction(0).kind() == Opcode::$general);
        // SAFETY: a routine is chosen only for instructions of its own kinds.
        let operands::$general { $($fields)* } = *unsafe { $cpu.operands(0) };
    };
}

mod arithmetic;
mod builtins;
mod calls;
mod choices;
mod conditions;
mod control;
mod cpu;
mod frames;
#[cfg_attr(target_family = "wasm", path = "looping.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "threading.rs")]
mod sequencing;
mod switches;
mod terms;
mod unifying;

use std::marker::PhantomData;

use super::{Abort, Hooks, Machine};
use crate::bytecode::{Address, Instruction, Opcode, ROUTINE_COUNT, with_sequences};
use crate::term::Cell;
pub(super) use choices::COPIED_AT_ONCE;
use cpu::Cpu;
use sequencing::{Exit, ended};
pub(super) use sequencing::{Routines, routines};

/// What a file of routines needs.
mod prelude {
    pub(super) use super::{Cpu, Dispatch, Exit, Next, Op, Routine, Work, routine};
    pub(super) use crate::bytecode::{Address, Opcode, operands};
    pub(super) use crate::machine::{Hooks, Machine};
    pub(super) use crate::term::{Cell, Tag};
}

#[allow(improper_ctypes_definitions)]
type Routine<S> = threaded!(type (&mut Machine<S>, Address, *mut Cell, u64) -> Exit);

/// The opcode with this number, as a type.
struct Op<const OPCODE: u8>;

/// What an instruction does. If it goes straight on, it goes on as `N` says.
trait Work {
    fn run<S: Hooks, N: Next>(cpu: Cpu<'_, S, N>) -> Exit;
}

/// How a routine runs the instruction that it has stepped on to.
trait Next: Sized {
    fn run<S: Hooks>(cpu: Cpu<'_, S, Self>) -> Exit;
}

/// The next instruction has a routine of its own.
struct Dispatch;

impl Next for Dispatch {
    #[inline(always)]
    fn run<S: Hooks>(cpu: Cpu<'_, S, Self>) -> Exit {
        cpu.go_on()
    }
}

/// The next instruction is known to be `W`, and is part of this routine.
#[cfg_attr(target_family = "wasm", expect(dead_code))]
struct Then<W, N>(PhantomData<(W, N)>);

impl<W: Work, N: Next> Next for Then<W, N> {
    #[inline(always)]
    fn run<S: Hooks>(cpu: Cpu<'_, S, Self>) -> Exit {
        W::run::<S, N>(cpu.followed_by())
    }
}

threaded! {
    #[cfg_attr(target_family = "wasm", inline(always))]
    #[cfg_attr(not(target_family = "wasm"), inline(never))]
    fn routine<S: Hooks, W: Work, N: Next>(machine: &mut Machine<S>, counter: Address, heap: *mut Cell, top: u64) -> Exit {
        W::run::<S, N>(Cpu::resume(machine, counter, heap, top))
    }
}

macro_rules! fused_routines {
    (@next) => { Dispatch };
    (@next $first:ident $($rest:ident)*) => {
        Then<Op<{ Opcode::$first as u8 }>, fused_routines!(@next $($rest)*)>
    };
    ($([$first:ident $($rest:ident)+])*) => {
        [$(routine::<S, Op<{ Opcode::$first as u8 }>, fused_routines!(@next $($rest)+)>),*]
    };
}

impl<S: Hooks> Machine<S> {
    /// The function of each routine, by its number.
    const ROUTINES: [Routine<S>; ROUTINE_COUNT] = {
        let mut own = [None; Opcode::COUNT];
        arithmetic::add_routines::<S>(&mut own);
        builtins::add_routines::<S>(&mut own);
        calls::add_routines::<S>(&mut own);
        conditions::add_routines::<S>(&mut own);
        control::add_routines::<S>(&mut own);
        switches::add_routines::<S>(&mut own);
        terms::add_routines::<S>(&mut own);
        let fused: [Routine<S>; ROUTINE_COUNT - Opcode::COUNT] = with_sequences!(fused_routines);
        let (mut table, mut number) = ([own[0].unwrap(); ROUTINE_COUNT], 0);
        while number < ROUTINE_COUNT {
            table[number] = match number.checked_sub(Opcode::COUNT) {
                Some(sequence) => fused[sequence],
                None => own[number].expect("each opcode has a routine"),
            };
            number += 1;
        }
        table
    };

    /// Runs until the goal succeeds or has no more answers. Running again looks for the next answer.
    pub(crate) fn run(&mut self) -> Result<bool, Abort> {
        loop {
            let cpu = Cpu::new(self);
            if let Instruction::Stop { succeeded } = cpu.instruction(0).in_bytes() {
                self.counter = Address::FAIL;
                return Ok(succeeded);
            }
            if let Some(exception) = cpu.run_chain() {
                self.counter = self.throw(exception)?;
            }
        }
    }
}
