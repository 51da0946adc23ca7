//! The instruction set and the store of compiled code: all that the compiler and the machine agree on.

mod code;
mod encoded;
mod fused;
mod instruction;
#[cfg(debug_assertions)]
mod verifier;

pub(crate) use code::{Address, Code, CodeStore, Ground, Liveness, SafePoint};
pub(crate) use encoded::{Encoded, ROUTINE_COUNT};
pub(crate) use fused::with_sequences;
#[cfg(target_family = "wasm")]
pub(crate) use instruction::ByOpcode;
pub(crate) use instruction::{
    Instruction, NO_KEY, Offset, Opcode, Orders, Part, Register, Slot, Transfer, Types, first_case,
    operands, slot_operand,
};
#[cfg(debug_assertions)]
pub(crate) use verifier::Verifier;

pub(crate) const MAX_PREDICATE_ARITY: usize = 1024;
pub(crate) const REGISTERS: usize = 4096;
/// The most heap cells that compiled code may take between two checks. This many are always
/// reserved.
pub(crate) const HEAP_MARGIN: usize = 1 << 14;
/// The words at the end of a frame that lead back to the caller: its frame and its continuation.
pub(crate) const FRAME_LINKS: usize = 2;

/// The number of a predicate in the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PredicateId(pub(crate) u32);

/// The number of a built-in in the machine's table of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BuiltinId(pub(crate) u16);
