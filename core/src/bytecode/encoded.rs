//! Instructions in the form in which the inner loop runs them.
//!
//! The first byte no longer says which instruction this is, but which routine runs it: the instruction's own, a
//! quicker one for a special case, or one for a whole [`FUSED`] sequence that begins here. Jumps count bytes.
//! The instructions of a sequence all stay in place, so a jump or an interrupt may land in the middle of it.
#![allow(unsafe_code)]

use super::fused::FUSED;
use super::instruction::{Instruction, Offset, Opcode, Orders, Types};
use crate::arithmetic::Function;

/// The routines are numbered as the opcodes are, and then as the sequences.
pub(crate) const ROUTINE_COUNT: usize = Opcode::COUNT + FUSED.len();
const _: () = assert!(ROUTINE_COUNT <= 1 << u8::BITS);

/// For each routine, the kind of instruction that it begins with.
static KINDS: [Opcode; ROUTINE_COUNT] = {
    let (mut kinds, mut routine) = ([Opcode::Stop; ROUTINE_COUNT], 0);
    while routine < ROUTINE_COUNT {
        kinds[routine] = Opcode::GENERAL[match routine.checked_sub(Opcode::COUNT) {
            Some(sequence) => FUSED[sequence][0] as usize,
            None => routine,
        }];
        routine += 1;
    }
    kinds
};

/// For each opcode, the range of the sequences that begin with it.
static SEQUENCES: [(u8, u8); Opcode::COUNT] = {
    let (mut ranges, mut at) = ([(0, 0); Opcode::COUNT], 0);
    while at < FUSED.len() {
        let (start, end) = &mut ranges[FUSED[at][0] as usize];
        if *end == 0 {
            (*start, *end) = (at as u8, at as u8);
        }
        assert!(*end == at as u8, "such sequences must stand together");
        (*end, at) = (*end + 1, at + 1);
    }
    ranges
};

#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) union Encoded {
    instruction: Instruction,
    routine: u8,
}

impl Encoded {
    pub(crate) const BYTES: Offset = size_of::<Encoded>() as Offset;

    /// Encodes an instruction that has no jump, for its own routine.
    pub(crate) const fn plain(instruction: Instruction) -> Encoded {
        Encoded { instruction }
    }

    pub(crate) fn block(instructions: &[Instruction]) -> Box<[Encoded]> {
        let opcodes = Vec::from_iter(instructions.iter().map(opcode_of));
        let encode = |(at, &(mut instruction)): (usize, &Instruction)| {
            instruction.for_each_jump(|to| *to *= Encoded::BYTES);
            let mut encoded = Encoded { instruction };
            encoded.routine = routine_for(&opcodes[at..]);
            encoded
        };
        instructions.iter().enumerate().map(encode).collect()
    }

    #[inline(always)]
    pub(crate) fn routine(&self) -> u8 {
        // SAFETY: both fields begin with this byte.
        unsafe { self.routine }
    }

    /// The opcode of the instruction itself, and never that of a special case.
    #[inline(always)]
    pub(crate) fn kind(&self) -> Opcode {
        KINDS[usize::from(self.routine())]
    }

    /// The instruction, with its jumps still in bytes.
    #[inline(always)]
    pub(crate) fn in_bytes(mut self) -> Instruction {
        self.routine = self.kind() as u8;
        // SAFETY: the first byte is the instruction's tag again.
        unsafe { self.instruction }
    }

    pub(crate) fn decode(self) -> Instruction {
        let mut instruction = self.in_bytes();
        instruction.for_each_jump(|to| *to /= Encoded::BYTES);
        instruction
    }
}

impl Opcode {
    /// How many instructions the routine does the work of when it goes straight on.
    #[inline(always)]
    pub(crate) const fn width(self) -> usize {
        use Opcode::*;
        match self {
            SwitchListVariables | UnifyValue2 | TryArg | TryCompare | TryFunctor => 2,
            UnifyValue3 | PutArg | PutOrder => 3,
            _ => 1,
        }
    }
}

/// The routine for the longest sequence that these opcodes begin with.
fn routine_for(opcodes: &[Opcode]) -> u8 {
    let (start, end) = SEQUENCES[opcodes[0] as usize];
    let fits = |sequence: &[Opcode]| {
        let mut at = 0;
        sequence.iter().all(|opcode| {
            at += opcode.width();
            opcodes.get(at - opcode.width()) == Some(opcode)
        })
    };
    let (mut routine, mut length) = (opcodes[0] as u8, 1);
    for number in start..end {
        let sequence = FUSED[usize::from(number)];
        if sequence.len() > length && fits(sequence) {
            (routine, length) = (Opcode::COUNT as u8 + number, sequence.len());
        }
    }
    routine
}

/// The most special opcode that suits an instruction.
fn opcode_of(instruction: &Instruction) -> Opcode {
    use Instruction as I;
    use Opcode::*;
    let general = Encoded::plain(*instruction).kind();
    // The sets of orders are numbered by their bits.
    let by_orders = |orders: Orders, opcodes: [Opcode; 6]| {
        let number = usize::from(orders.0 & !Orders::UNORDERED);
        *opcodes.get(number.wrapping_sub(1)).unwrap_or(&general)
    };
    match *instruction {
        I::Compare { orders, .. } => {
            by_orders(orders, [Less, Equal, AtMost, Greater, Unequal, AtLeast])
        }
        I::CompareConstant { orders, .. } => by_orders(
            orders,
            [
                LessConstant,
                EqualConstant,
                AtMostConstant,
                GreaterConstant,
                UnequalConstant,
                AtLeastConstant,
            ],
        ),
        I::CompareTerms { orders, .. } => by_orders(
            orders,
            [general, Identical, general, general, NotIdentical, general],
        ),
        I::Apply { function, .. } => match function {
            Function::ABS => Absolute,
            Function::MIN => Minimum,
            Function::MAX => Maximum,
            Function::AND => BitAnd,
            Function::SHIFT_RIGHT => ShiftRight,
            _ => general,
        },
        I::TestAtom { is_same: true, .. } => IsAtom,
        I::TestAtom { is_same: false, .. } => IsNotAtom,
        I::TestType { types, .. } if types.0 == Types::VARIABLE => IsVariable,
        I::TestType { types, .. } if types.0 == !Types::VARIABLE => IsBound,
        I::AllocateSave {
            saves: [a, b, c], ..
        } if a.to == b.to && b.to == c.to => AllocateSave1,
        I::AllocateSave {
            saves: [_, b, c], ..
        } if b.to == c.to => AllocateSave2,
        // The first argument stands in for those that a built-in lacks.
        I::Builtin { arguments, .. } => match arguments.map(|it| it == arguments[0]) {
            [_, true, true, true] => Builtin1,
            [_, _, true, true] => Builtin2,
            [_, _, _, true] => Builtin3,
            _ => general,
        },
        I::Filter { part, .. } if part.item == 0 && part.argument == 0 => FilterWhole,
        I::Filter { part, .. } if part.item == 0 => FilterInside,
        _ => general,
    }
}
