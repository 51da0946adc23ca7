//! The functions that an expression may use, beyond adding, subtracting and negating.

use super::int::{Int, ONE, ZERO};
use super::solver::{Solver, Step, Stop, require};
use crate::term::{Cell, Number};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operation {
    Times,
    Quotient,
    Floored,
    Exact,
    Modulo,
    Remainder,
    Power,
    Min,
    Max,
    Abs,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    HighestBit,
    LowestBit,
    BitCount,
}

use Operation::*;

/// Each operation with its name and arity, in the order of the variants.
const OPERATIONS: &[(Operation, &str, usize)] = &[
    (Times, "*", 2),
    (Quotient, "//", 2),
    (Floored, "div", 2),
    (Exact, "rdiv", 2),
    (Modulo, "mod", 2),
    (Remainder, "rem", 2),
    (Power, "^", 2),
    (Min, "min", 2),
    (Max, "max", 2),
    (Abs, "abs", 1),
    (And, "/\\", 2),
    (Or, "\\/", 2),
    (Xor, "xor", 2),
    (ShiftLeft, "<<", 2),
    (ShiftRight, ">>", 2),
    (HighestBit, "msb", 1),
    (LowestBit, "lsb", 1),
    (BitCount, "popcount", 1),
];

impl Operation {
    pub(super) fn named(name: &str, arity: usize) -> Option<Operation> {
        let row = OPERATIONS
            .iter()
            .find(|row| (row.1, row.2) == (name, arity));
        row.map(|row| row.0)
    }

    pub(super) fn read(cell: Cell) -> Operation {
        OPERATIONS[cell.value() as usize].0
    }

    pub(super) fn cell(self) -> Cell {
        Cell::count(self as usize)
    }

    pub(super) fn name(self) -> &'static str {
        OPERATIONS[self as usize].1
    }

    pub(super) fn arity(self) -> usize {
        OPERATIONS[self as usize].2
    }

    pub(super) fn divides(self) -> bool {
        matches!(self, Quotient | Floored | Exact | Modulo | Remainder)
    }

    pub(super) fn is_remainder(self) -> bool {
        matches!(self, Modulo | Remainder)
    }

    /// The least first operand for which the operation has a value.
    pub(super) fn least_operand(self) -> Int {
        match self {
            HighestBit | LowestBit => ONE,
            BitCount => ZERO,
            _ => Int::Inf,
        }
    }
}

impl Solver<'_> {
    /// Applies the operation to two values. Fails where the result is not an integer, as for a
    /// division by zero.
    pub(super) fn apply(&mut self, operation: Operation, left: &Int, right: &Int) -> Step<Int> {
        require(*left >= operation.least_operand() && !(operation.divides() && *right == ZERO))?;
        Ok(match operation {
            Times if left.small().is_some() || right.small().is_some() => left * right,
            Quotient if left.is_negative() != right.is_negative() => left.ceiling_div(right),
            Quotient | Floored => left.floor_div(right),
            Exact => left.exact_div(right).ok_or(Stop::Failed)?,
            Modulo => left.modulo(right),
            Remainder => left
                .abs()
                .modulo(&right.abs())
                .negated_if(left.is_negative()),
            Power if right.is_negative() => {
                require(left.abs() == ONE)?;
                self.evaluate(Power, [left, &-right])?
            }
            Min => left.min(right).clone(),
            Max => left.max(right).clone(),
            Abs => left.abs(),
            _ => self.evaluate(operation, [left, right])?,
        })
    }

    /// Applies the operation as `is/2` does, which refuses a result that would not fit in memory.
    fn evaluate(&mut self, operation: Operation, operands: [&Int; 2]) -> Step<Int> {
        let machine = &mut *self.machine;
        let functor = Cell::functor(machine.atoms.intern(operation.name()), operation.arity());
        let function = machine.evaluator.function(functor).ok_or(Stop::Failed)?;
        let operands: [Number; 2] = operands.map(Int::to_number);
        let result = function.apply(&mut machine.evaluator, &operands[..operation.arity()])?;
        Int::from_number(result).ok_or(Stop::Failed)
    }
}
