//! The instructions that compute.

use super::prelude::*;
use crate::arithmetic::Function;
use crate::bytecode::{Instruction, Register};
use crate::machine::numeric::tagged;
use crate::term::BoxKind;

routines! { cpu:
    Evaluate { to, from, .. } => {
        let Some(value) = cpu.integer(from) else {
            return cpu.go(evaluate_in_general);
        };
        cpu.set(to, value);
        cpu.step()
    };
    Add { ref to, left, right, .. } => cpu.apply(to, [left, right], tagged::add, add_floats);
    Subtract { ref to, left, right, .. } => cpu.apply(to, [left, right], tagged::subtract, subtract_floats);
    Multiply { ref to, left, right, .. } => cpu.apply(to, [left, right], tagged::multiply, multiply_floats);
    Quotient { ref to, left, right, .. } => cpu.apply(to, [left, right], tagged::quotient, apply_in_general);
    Modulo { ref to, left, right, .. } => cpu.apply(to, [left, right], tagged::modulo, apply_in_general);
    AddConstant { ref to, left, right, .. } => cpu.apply_with(to, left, right, tagged::add);
    MultiplyConstant { ref to, left, right, .. } => cpu.apply_with(to, left, right, tagged::multiply);
    QuotientConstant { ref to, left, right, .. } => cpu.apply_with(to, left, right, tagged::quotient);
    ModuloConstant { ref to, left, right, .. } => cpu.apply_with(to, left, right, tagged::modulo);
    Apply { function, ref to, left, right, .. } => cpu.apply_function(function, to, [left, right]);
    Absolute @ Apply { ref to, left, .. } => cpu.apply_function(Function::ABS, to, [left, left]);
    Minimum @ Apply { ref to, left, right, .. } => cpu.apply_function(Function::MIN, to, [left, right]);
    Maximum @ Apply { ref to, left, right, .. } => cpu.apply_function(Function::MAX, to, [left, right]);
    BitAnd @ Apply { ref to, left, right, .. } => cpu.apply_function(Function::AND, to, [left, right]);
    ShiftRight @ Apply { ref to, left, right, .. } => cpu.apply_function(Function::SHIFT_RIGHT, to, [left, right]);
}

/// Declares the routine to which an instruction leaves floats. It leaves the rest to `apply_in_general`.
macro_rules! float_routine {
    ($name:ident, $instruction:ident, $function:expr) => {
        side_routine! {
            fn $name(cpu) {
                // SAFETY: only this instruction comes here.
                let operands::$instruction { ref to, left, right, .. } = *unsafe { cpu.operands(0) };
                let floats = cpu.floats(cpu.value(left), cpu.value(right), false);
                let Some(result) = floats.and_then(|[left, right]| $function.on_floats(left, right)) else {
                    return cpu.go(apply_in_general);
                };
                cpu.put_float(*to, result);
                cpu.step()
            }
        }
    };
}

float_routine!(add_floats, Add, Function::ADD);
float_routine!(subtract_floats, Subtract, Function::SUBTRACT);
float_routine!(multiply_floats, Multiply, Function::MULTIPLY);

side_routine! {
    fn evaluate_in_general(cpu) {
        let Instruction::Evaluate { to, from, .. } = cpu.instruction(0).in_bytes() else {
            unreachable!("only this instruction comes here")
        };
        let term = cpu.value(from);
        cpu.detour_after_poll(move |machine| machine.evaluate_and_step(to, term))
    }
}

side_routine! {
    /// Runs an arithmetic instruction whose operands or result are not small integers.
    fn apply_in_general(cpu) {
        use Instruction as I;
        let (function, to, left, right) = match cpu.instruction(0).in_bytes() {
            I::Add { to, left, right, .. } => (Function::ADD, to, left, cpu.value(right)),
            I::Subtract { to, left, right, .. } => (Function::SUBTRACT, to, left, cpu.value(right)),
            I::Multiply { to, left, right, .. } => (Function::MULTIPLY, to, left, cpu.value(right)),
            I::Quotient { to, left, right, .. } => (Function::QUOTIENT, to, left, cpu.value(right)),
            I::Modulo { to, left, right, .. } => (Function::MODULO, to, left, cpu.value(right)),
            I::AddConstant { to, left, right, .. } => (Function::ADD, to, left, Cell::integer(right.into())),
            I::MultiplyConstant { to, left, right, .. } => (Function::MULTIPLY, to, left, Cell::integer(right.into())),
            I::QuotientConstant { to, left, right, .. } => (Function::QUOTIENT, to, left, Cell::integer(right.into())),
            I::ModuloConstant { to, left, right, .. } => (Function::MODULO, to, left, Cell::integer(right.into())),
            I::Apply { function, to, left, right, .. } => (function, to, left, cpu.value(right)),
            _ => unreachable!("only these instructions come here"),
        };
        let left = cpu.value(left);
        let floats = cpu.floats(left, right, function.is_real());
        match floats.and_then(|[left, right]| function.on_floats(left, right)) {
            Some(result) => {
                cpu.put_float(to, result);
                cpu.step()
            }
            None => cpu.detour_after_poll(move |machine| machine.apply_and_step(function, to, left, right)),
        }
    }
}

impl<S: Hooks, N: Next> Cpu<'_, S, N> {
    #[inline(always)]
    pub(super) fn integers(&self, left: Register, right: Register) -> Option<(Cell, Cell)> {
        Some((self.integer(left)?, self.integer(right)?))
    }

    /// Computes with two small integers, or else goes to the routine `otherwise`.
    #[inline(always)]
    fn apply(
        self,
        to: &Register,
        [left, right]: [Register; 2],
        on_small_integers: impl Fn(Cell, Cell) -> Option<Cell>,
        otherwise: Routine<S>,
    ) -> Exit {
        let operands = self.integers(left, right);
        let result = operands.and_then(|(left, right)| on_small_integers(left, right));
        self.put_integer(to, result, otherwise)
    }

    #[inline(always)]
    fn apply_function(
        self,
        function: Function,
        to: &Register,
        [left, right]: [Register; 2],
    ) -> Exit {
        let result = match self.integers(left, right) {
            Some((left, right)) => function.on_small_integers(left.value(), right.value()),
            None => None,
        };
        self.put_integer(to, result.and_then(Cell::try_integer), apply_in_general)
    }

    #[inline(always)]
    fn apply_with(
        self,
        to: &Register,
        left: Register,
        right: i32,
        on_small_integers: impl Fn(Cell, Cell) -> Option<Cell>,
    ) -> Exit {
        let result = (self.integer(left))
            .and_then(|left| on_small_integers(left, Cell::integer(right.into())));
        self.put_integer(to, result, apply_in_general)
    }

    #[inline(always)]
    fn put_integer(mut self, to: &Register, result: Option<Cell>, otherwise: Routine<S>) -> Exit {
        let Some(result) = result else {
            std::hint::cold_path();
            return self.go(otherwise);
        };
        self.set(*to, result);
        self.step()
    }

    /// Both operands as floats, if each is a float or a small integer and there is room for a
    /// result. Two integers count only if `is_real`.
    #[inline(always)]
    pub(super) fn floats(&self, left: Cell, right: Cell, is_real: bool) -> Option<[f64; 2]> {
        let is_float = is_real || left.is(Tag::Boxed) || right.is(Tag::Boxed);
        (is_float && !self.must_interrupt()).then_some([self.float(left)?, self.float(right)?])
    }

    #[inline(always)]
    fn float(&self, term: Cell) -> Option<f64> {
        if term.is(Tag::Boxed)
            && self.field(term, Tag::Boxed, 0) == Cell::box_header(BoxKind::Float, 1)
        {
            return Some(f64::from_bits(self.field(term, Tag::Boxed, 1).0));
        }
        term.as_integer().map(|value| value as f64)
    }
}
