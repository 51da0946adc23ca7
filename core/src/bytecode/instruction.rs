//! The instruction set.
//!
//! All work is done in registers. A frame only holds what must outlive a call, and is made no
//! sooner than it is needed. Jumps are relative and counted in instructions.
//!
//! An instruction with a [`SafePoint`] may be interrupted before it does anything, to collect garbage
//! or to run goals that a binding has woken. It then starts again.

use super::code::{Ground, SafePoint};
use super::{BuiltinId, FRAME_LINKS, PredicateId};
use crate::arithmetic::Function;
use crate::term::{Atom, Cell};

pub(crate) type Register = u16;
pub(crate) type Slot = u16;
pub(crate) type Offset = i32;

/// How instructions name a slot: as the bits of its offset from the end of the frame, which is negative.
/// That makes its address one addition.
pub(crate) fn slot_operand(slot: Slot) -> u16 {
    !(slot + FRAME_LINKS as u16)
}

/// One value on its way between registers, or between a register and a [`slot_operand`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Transfer {
    pub(crate) to: u16,
    pub(crate) from: u16,
}

/// A part of a call: an argument, perhaps an item of that list, and then perhaps an argument of that structure.
/// Items and arguments count from 1, and 0 leaves the step out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Part {
    pub(crate) register: u8,
    pub(crate) item: u8,
    pub(crate) argument: u8,
}

/// The outcomes of a comparison that count as true, as a set of bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Orders(pub(crate) u8);

impl Orders {
    pub(crate) const LESS: u8 = 1;
    pub(crate) const EQUAL: u8 = 2;
    pub(crate) const GREATER: u8 = 4;
    /// One side is NaN.
    pub(crate) const UNORDERED: u8 = 8;

    #[inline(always)]
    pub(crate) fn hold_for(self, order: Option<std::cmp::Ordering>) -> bool {
        self.0 & order.map_or(Orders::UNORDERED, |order| 1 << (order as i8 + 1)) != 0
    }

    pub(crate) fn negated(self) -> Orders {
        Orders(!self.0 & 15)
    }

    /// The same comparison with its sides swapped.
    pub(crate) fn mirrored(self) -> Orders {
        Orders(self.0 & 10 | (self.0 & 1) << 2 | (self.0 & 4) >> 2)
    }
}

/// The types that a test accepts: one bit for each tag of a cell, and then one for each kind of box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Types(pub(crate) u16);

impl Types {
    pub(crate) const VARIABLE: u16 = 1 << 0 | 1 << 4;
    pub(crate) const INTEGER: u16 = 1 << 1 | 1 << 9 | 1 << 10;
    pub(crate) const ATOM: u16 = 1 << 2;
    pub(crate) const COMPOUND: u16 = 1 << 3 | 1 << 5;
    pub(crate) const FLOAT: u16 = 1 << 8;
    pub(crate) const STRING: u16 = 1 << 11;
    pub(crate) const RATIONAL: u16 = Types::INTEGER | 1 << 12;
    pub(crate) const ATOMIC: u16 = Types::RATIONAL | Types::ATOM | Types::FLOAT | Types::STRING;
}

/// Work that is compiled once for each opcode.
#[cfg(target_family = "wasm")]
pub(crate) trait ByOpcode {
    type Output;

    fn run<const OPCODE: usize>(self) -> Self::Output;
}

/// Defines [`Instruction`], [`Opcode`], and a struct in [`operands`] for each kind of instruction.
macro_rules! instructions {
    (
        $(
            $(#[$note:meta])*
            $name:ident $({ $($field:ident: $type:ty),* })? $(($item:ty))? $(as [$($special:ident),+])?,
        )*
    ) => {
        #[derive(Clone, Copy, Debug)]
        #[repr(u8)]
        #[allow(dead_code, reason = "the routines read the fields as `operands`")]
        pub(crate) enum Instruction { $($(#[$note])* $name $({ $($field: $type),* })? $(($item))?,)* }

        /// The kinds of instruction, in the same order, and then the special cases that have quicker routines.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[repr(u8)]
        pub(crate) enum Opcode { $($name,)* $($($($special,)+)?)* }

        /// The layout that `repr(u8)` gives each variant of [`Instruction`], but with any first byte.
        #[allow(dead_code, reason = "no routine reads a safe point")]
        pub(crate) mod operands {
            use super::*;
            $(#[repr(C)]
            pub(crate) struct $name {
                routine: u8,
                $($(pub(crate) $field: $type,)*)?
                $(pub(crate) item: $item,)?
            })*
        }

        impl Opcode {
            pub(crate) const COUNT: usize = Opcode::GENERAL.len();
            /// For each opcode, that of the instruction which it is a case of.
            pub(super) const GENERAL: &[Opcode] = &[
                $(Opcode::$name,)* $($($((Opcode::$name, Opcode::$special).0,)+)?)*
            ];

            /// Does the work for the opcode with this number, in an arm of its own.
            ///
            /// # Safety
            /// There must be such an opcode.
            #[cfg(target_family = "wasm")]
            #[inline(always)]
            #[allow(unsafe_code)]
            pub(crate) unsafe fn select<W: ByOpcode>(number: u8, work: W) -> W::Output {
                // SAFETY: the caller's promise.
                match unsafe { std::mem::transmute::<u8, Opcode>(number) } {
                    $(Opcode::$name => work.run::<{ Opcode::$name as usize }>(),
                    $($(Opcode::$special => work.run::<{ Opcode::$special as usize }>(),)+)?)*
                }
            }
        }
    };
}

instructions! {
    // Moving values. A numbered form, such as `Move2`, does that many moves in a row.
    Move(Transfer),
    Move2([Transfer; 2]),
    Move3([Transfer; 3]),
    /// Copies a slot to a register.
    Load(Transfer),
    Load2([Transfer; 2]),
    Load3([Transfer; 3]),
    /// Copies a register to a slot.
    Save(Transfer),
    Save2([Transfer; 2]),
    Save3([Transfer; 3]),

    // Building terms, innermost first.
    PutConstant { to: Register, value: Cell },
    PutFloat { to: Register, value: f64 },
    PutGround { to: Register, term: Ground },
    PutVariable { to: Register },
    PutSavedVariable { to: Register, slot: u16 },
    PutPair { to: Register, head: Register, tail: Register },
    /// Begins a list cell or a structure; a `Set` for each argument follows.
    PutList { to: Register },
    PutStructure { to: Register, functor: Cell },
    SetVariable { to: Register },
    SetConstant { value: Cell },
    SetValue(Register),
    SetValue2([Register; 2]),
    SetValue3([Register; 3]),
    /// Wraps a meta-argument in `module:`, unless it has a module already.
    Qualify { register: Register, module: Atom },

    // Unifying.
    GetConstant { register: Register, value: Cell },
    GetValue { left: Register, right: Register },
    /// Reads a compound term, or binds a variable to a new one; a `Unify` for each argument follows.
    GetList { register: Register },
    GetStructure { register: Register, functor: Cell },
    UnifyVariable(Register),
    UnifyVariable2([Register; 2]),
    UnifyVariable3([Register; 3]),
    UnifyVoid { count: u16 },
    UnifyValue { from: Register },
    /// These stand for the first of so many `UnifyValue`s. In write mode they do them all, and skip the others.
    UnifyValue2([Register; 2]),
    UnifyValue3([Register; 3]),
    UnifyConstant { value: Cell },
    /// These fuse a `GetList` or `GetStructure` with the two instructions that follow it.
    GetListVariables { register: Register, head: Register, tail: Register },
    GetListValue { register: Register, head: Register, tail: Register },
    GetListConstant { register: Register, tail: Register, head: Cell },
    GetPairVariables { register: Register, first: Register, second: Register, functor: Cell },

    // Arithmetic. An operand may be any expression; small integers are the fast case.
    Evaluate { to: Register, from: Register, safe: SafePoint },
    Add { to: Register, left: Register, right: Register, safe: SafePoint },
    Subtract { to: Register, left: Register, right: Register, safe: SafePoint },
    Multiply { to: Register, left: Register, right: Register, safe: SafePoint },
    Quotient { to: Register, left: Register, right: Register, safe: SafePoint },
    Modulo { to: Register, left: Register, right: Register, safe: SafePoint },
    AddConstant { to: Register, left: Register, right: i32, safe: SafePoint },
    MultiplyConstant { to: Register, left: Register, right: i32, safe: SafePoint },
    QuotientConstant { to: Register, left: Register, right: i32, safe: SafePoint },
    ModuloConstant { to: Register, left: Register, right: i32, safe: SafePoint },
    /// Applies any other function. For a unary one, `right` repeats `left`.
    Apply { function: Function, to: Register, left: Register, right: Register, safe: SafePoint }
        as [Absolute, Minimum, Maximum, BitAnd, ShiftRight],

    // Tests, which jump unless they hold.
    Compare { orders: Orders, left: Register, right: Register, otherwise: Offset, safe: SafePoint }
        as [Less, AtMost, Equal, Unequal, AtLeast, Greater],
    CompareConstant { orders: Orders, left: Register, right: i32, otherwise: Offset, safe: SafePoint }
        as [LessConstant, AtMostConstant, EqualConstant, UnequalConstant, AtLeastConstant, GreaterConstant],
    /// Compares by the standard order of terms.
    CompareTerms { orders: Orders, left: Register, right: Register, otherwise: Offset, safe: SafePoint }
        as [Identical, NotIdentical],
    /// Tests `==` or `\==` against an atom.
    TestAtom { is_same: bool, register: Register, atom: Atom, otherwise: Offset, safe: SafePoint }
        as [IsAtom, IsNotAtom],
    TestType { types: Types, register: Register, otherwise: Offset, safe: SafePoint }
        as [IsVariable, IsBound],
    /// Skips the next instruction if the terms unify. If only the hooks of attributed variables can
    /// tell, they are scheduled and bind `verdict` to an atom if they agree, and the next
    /// instruction tests that.
    TestUnifiable { verdict: Register, left: Register, right: Register, otherwise: Offset, safe: SafePoint },
    /// Tests that the record of the proof has no room for a use of the clause with this number.
    TestRecording { clause: u32, otherwise: Offset },
    Jump { to: Offset },

    // Calling.
    /// Makes a frame of `size` words.
    Allocate { size: u16 },
    AllocateSave { size: u16, saves: [Transfer; 3] }
        as [AllocateSave1, AllocateSave2],
    Deallocate,
    Call { predicate: PredicateId, safe: SafePoint },
    /// A last call.
    Execute { predicate: PredicateId },
    DeallocateExecute { predicate: PredicateId },
    /// Does `call/N`, with `extra` arguments added to the goal.
    CallGoal { extra: u16, module: Atom, safe: SafePoint },
    ExecuteGoal { extra: u16, module: Atom },
    Proceed,
    DeallocateProceed,
    /// Runs a built-in that needs no frame and leaves the registers alone.
    Builtin { builtin: BuiltinId, arguments: [Register; 4], safe: SafePoint }
        as [Builtin1, Builtin2, Builtin3],
    /// Stands before the `Builtin` for `arg/3`, and skips it if it can do the work itself.
    TryArg { position: Register, term: Register, argument: Register },
    /// Stands before the `Builtin` for `compare/3`, and skips it if it can do the work itself.
    TryCompare { order: Register, left: Register, right: Register },
    /// Stands before the `Builtin` for `functor/3`, and skips it if it can do the work itself.
    TryFunctor { term: Register, name: Register, arity: Register },
    /// These stand for the `PutVariable` before a `TryArg` or a `TryCompare` that would bind it. If they can
    /// do the work, they make no variable, and skip that instruction and its `Builtin`.
    PutArg { to: Register, position: Register, term: Register },
    PutOrder { to: Register, left: Register, right: Register },
    /// Notes the goal of a last call that leaves the user's code, in case it raises an error.
    MarkGoal,
    Poll { safe: SafePoint },

    // Choosing clauses.
    /// Goes on to the next instruction for a list cell.
    SwitchList { register: Register, on_variable: Offset, otherwise: Offset },
    /// A `SwitchList` that also does the `GetListVariables` after it, and skips that.
    SwitchListVariables { register: Register, head: Register, tail: Register, on_variable: Offset, otherwise: Offset },
    /// Switches on a term's key, and prepares to read its arguments. An even number of cases follows, of which
    /// the last is empty. The last two jumps are for a key that is not there.
    SwitchKey { register: Register, on_variable: Offset, on_atomic: Offset, on_compound: Offset },
    /// Like `SwitchKey`, with a hash table of `1 << bits` cases.
    SwitchHash { bits: u8, register: Register, on_variable: Offset, on_atomic: Offset, on_compound: Offset },
    Case { to: Offset, key: Cell },
    /// Switches on the order of two small integers. Three `Case`s follow: for less, equal and
    /// greater.
    SwitchOrder { left: Register, right: Register, otherwise: Offset },
    /// Fetches an argument of a term that a switch has found to be compound.
    Argument { to: Register, from: Register, position: u16 },
    /// Jumps past a clause whose head is sure to fail, because a part of the call differs from its constant.
    Filter { part: Part, otherwise: Offset, value: Cell }
        as [FilterWhole, FilterInside],
    /// Makes a choice point that resumes at the next instruction, and enters a clause. The arguments
    /// are not saved before the clause's `Neck`, which a clause that fails or cuts early never reaches.
    Try { arity: u16, clause: Offset },
    Retry { clause: Offset },
    Trust { clause: Offset },
    Neck,

    // Choices inside a clause.
    /// Makes a choice point, and gives the level that cuts it. The first `keep` registers are not
    /// saved: the code leaves them intact for the other branch.
    TryElse { framed: bool, level: Register, keep: u16, otherwise: Offset, safe: SafePoint },
    TrustElse,
    /// Gets the level that the clause's cut returns to.
    GetCutLevel { to: Register },
    GetChoiceLevel { to: Register },
    /// A cut with no call before it.
    NeckCut { safe: SafePoint },
    Cut { level: Register, safe: SafePoint },
    /// Disables one choice point and leaves those above it.
    SoftCut { level: Register, safe: SafePoint },
    Fail,
    /// This is never run. It stands before a continuation that does not follow a call, and says
    /// what is live.
    Live { safe: SafePoint },

    // The machine's internal instructions.
    /// Calls a predicate that has no code: a built-in, a dynamic, an undefined or a new one.
    Enter { predicate: PredicateId },
    /// Calls a built-in that has no wrapper and no box.
    EnterBuiltin { builtin: BuiltinId },
    /// Takes the next clause from the cursor that goes with the choice point.
    NextClause,
    /// Gives the next solution of `between/3`, whose choice point has the latest number, the last and the variable.
    NextInteger,
    /// Removes the newest choice point, and runs its cleanup handler if it has one.
    Discard,
    /// Resumes the code that was interrupted.
    Resume,
    Stop { succeeded: bool },
}

const _: () = assert!(size_of::<Instruction>() == 16);

impl Instruction {
    pub(crate) fn for_each_jump(&mut self, mut visit: impl FnMut(&mut Offset)) {
        use Instruction as I;
        match self {
            I::Compare { otherwise: to, .. }
            | I::CompareConstant { otherwise: to, .. }
            | I::CompareTerms { otherwise: to, .. }
            | I::TestAtom { otherwise: to, .. }
            | I::TestType { otherwise: to, .. }
            | I::TestUnifiable { otherwise: to, .. }
            | I::TestRecording { otherwise: to, .. }
            | I::SwitchOrder { otherwise: to, .. }
            | I::Filter { otherwise: to, .. }
            | I::TryElse { otherwise: to, .. }
            | I::Jump { to }
            | I::Case { to, .. }
            | I::Try { clause: to, .. }
            | I::Retry { clause: to }
            | I::Trust { clause: to } => visit(to),
            I::SwitchList {
                on_variable,
                otherwise,
                ..
            }
            | I::SwitchListVariables {
                on_variable,
                otherwise,
                ..
            } => [on_variable, otherwise].into_iter().for_each(visit),
            I::SwitchKey {
                on_variable,
                on_atomic: second,
                on_compound: third,
                ..
            }
            | I::SwitchHash {
                on_variable,
                on_atomic: second,
                on_compound: third,
                ..
            } => {
                [on_variable, second, third].into_iter().for_each(visit);
            }
            _ => {}
        }
    }

    pub(crate) fn safe_point(&self) -> Option<SafePoint> {
        use Instruction as I;
        match *self {
            I::Evaluate { safe, .. }
            | I::Add { safe, .. }
            | I::Subtract { safe, .. }
            | I::Multiply { safe, .. }
            | I::Quotient { safe, .. }
            | I::Modulo { safe, .. }
            | I::AddConstant { safe, .. }
            | I::MultiplyConstant { safe, .. }
            | I::QuotientConstant { safe, .. }
            | I::ModuloConstant { safe, .. }
            | I::TestAtom { safe, .. }
            | I::Apply { safe, .. }
            | I::Compare { safe, .. }
            | I::CompareConstant { safe, .. }
            | I::CompareTerms { safe, .. }
            | I::TestType { safe, .. }
            | I::TestUnifiable { safe, .. }
            | I::Call { safe, .. }
            | I::CallGoal { safe, .. }
            | I::Builtin { safe, .. }
            | I::Poll { safe }
            | I::TryElse { safe, .. }
            | I::NeckCut { safe }
            | I::Cut { safe, .. }
            | I::SoftCut { safe, .. }
            | I::Live { safe } => Some(safe),
            _ => None,
        }
    }

    /// The operand that may hold an atom.
    pub(super) fn constant(&self) -> Option<Cell> {
        use Instruction as I;
        match *self {
            I::PutConstant { value, .. }
            | I::SetConstant { value }
            | I::GetConstant { value, .. }
            | I::UnifyConstant { value }
            | I::Filter { value, .. }
            | I::GetListConstant { head: value, .. }
            | I::PutStructure { functor: value, .. }
            | I::GetStructure { functor: value, .. }
            | I::GetPairVariables { functor: value, .. }
            | I::Case { key: value, .. } => Some(value),
            I::TestAtom { atom, .. } => Some(atom.into()),
            I::Qualify { module, .. }
            | I::CallGoal { module, .. }
            | I::ExecuteGoal { module, .. } => Some(module.into()),
            _ => None,
        }
    }
}

/// The key of an empty `Case`. No term has it.
pub(crate) const NO_KEY: Cell = Cell(0);

/// Where the search for a key begins in the table of a `SwitchHash`.
#[inline(always)]
pub(crate) fn first_case(key: Cell, bits: u8) -> usize {
    ((key.0 ^ key.0 >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - bits)) as usize
}
