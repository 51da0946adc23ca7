//! The slow paths of the arithmetic instructions, and the tagged operations that their fast paths
//! use.

use std::cmp::Ordering;

use super::{Hooks, Machine};
use crate::arithmetic::Function;
use crate::bytecode::{Address, Offset, Orders, Register};
use crate::exception::{Exception, Outcome};
use crate::term::{Cell, Number};

/// Arithmetic on the cells of small integers. Each function gives `None` if its result is not a
/// small integer.
pub(super) mod tagged {
    use std::num::NonZeroU32;

    use crate::arithmetic::floored_modulo;
    use crate::term::Cell;

    #[inline(always)]
    pub(crate) fn add(left: Cell, right: Cell) -> Option<Cell> {
        (left.0 as i64)
            .checked_add(right.0 as i64 - 1)
            .map(|sum| Cell(sum as u64))
    }

    #[inline(always)]
    pub(crate) fn subtract(left: Cell, right: Cell) -> Option<Cell> {
        (left.0 as i64)
            .checked_sub(right.0 as i64 - 1)
            .map(|difference| Cell(difference as u64))
    }

    #[inline(always)]
    pub(crate) fn multiply(left: Cell, right: Cell) -> Option<Cell> {
        // WebAssembly has no flag for overflow, so the check below is a call there.
        if cfg!(target_family = "wasm")
            && let (Ok(left), Ok(right)) = (
                i32::try_from(left.value()),
                i32::try_from(right.0 as i64 - 1),
            )
        {
            return Some(Cell((i64::from(left) * i64::from(right)) as u64 + 1));
        }
        left.value()
            .checked_mul(right.0 as i64 - 1)
            .map(|product| Cell(product as u64 + 1))
    }

    #[inline(always)]
    pub(crate) fn quotient(left: Cell, right: Cell) -> Option<Cell> {
        match narrow(left, right) {
            Some((left, right)) => Some(Cell::integer((left / right).into())),
            None => by(i64::checked_div)(left, right),
        }
    }

    #[inline(always)]
    pub(crate) fn modulo(left: Cell, right: Cell) -> Option<Cell> {
        match narrow(left, right) {
            Some((left, right)) => Some(Cell::integer((left % right).into())),
            None => by(floored_modulo)(left, right),
        }
    }

    /// The operands as unsigned 32-bit numbers, if they fit. Dividing those is quicker and has no
    /// signs to mind.
    #[inline(always)]
    fn narrow(left: Cell, right: Cell) -> Option<(u32, NonZeroU32)> {
        let divisor = NonZeroU32::new((right.0 >> 3) as u32)?;
        ((left.0 | right.0) >> 35 == 0).then_some(((left.0 >> 3) as u32, divisor))
    }

    #[inline(always)]
    pub(crate) fn by(
        operation: impl Fn(i64, i64) -> Option<i64>,
    ) -> impl Fn(Cell, Cell) -> Option<Cell> {
        move |left, right| operation(left.value(), right.value()).and_then(Cell::try_integer)
    }
}

impl<S: Hooks> Machine<S> {
    #[inline]
    pub(crate) fn evaluate(&mut self, term: Cell) -> Outcome<Number> {
        self.evaluator.evaluate(&self.heap, &self.atoms, term)
    }

    /// Names the `is/2` or the comparison that the current instruction belongs to.
    #[cold]
    fn within_arithmetic_goal(&mut self, error: Exception) -> Exception {
        match self.code.arithmetic_goal(self.counter) {
            Some(name) => error.within(Cell::functor(self.atoms.intern(name), 2)),
            None => error,
        }
    }

    #[inline(always)]
    fn evaluate_operand(&mut self, term: Cell) -> Outcome<Number> {
        self.evaluate(term)
            .map_err(|error| self.within_arithmetic_goal(error))
    }

    #[inline(never)]
    pub(super) fn evaluate_and_step(&mut self, to: Register, term: Cell) -> Outcome<Address> {
        self.registers[to as usize] = match self.evaluator.evaluate_in_place(&mut self.heap, term) {
            Some(value) => value,
            None => {
                let value = self.evaluate_operand(term)?;
                self.heap.number(&value)
            }
        };
        Ok(self.counter.offset(1))
    }

    #[inline(never)]
    pub(super) fn apply_and_step(
        &mut self,
        function: Function,
        to: Register,
        left: Cell,
        right: Cell,
    ) -> Outcome<Address> {
        if let Some(result) = self
            .evaluator
            .apply_in_place(&mut self.heap, function, left, right)
        {
            self.registers[to as usize] = result;
            return Ok(self.counter.offset(1));
        }
        let first = self.evaluate_operand(left)?;
        let second = if function.arity() == 2 {
            self.evaluate_operand(right)?
        } else {
            Number::Integer(0)
        };
        let result = function.apply(&mut self.evaluator, &[first, second][..function.arity()]);
        let result = result.map_err(|error| self.within_arithmetic_goal(error))?;
        self.registers[to as usize] = self.heap.number(&result);
        Ok(self.counter.offset(1))
    }

    #[inline(never)]
    pub(super) fn compare_and_branch(
        &mut self,
        orders: Orders,
        left: Cell,
        right: Cell,
        otherwise: Offset,
    ) -> Outcome<Address> {
        let holds = orders.hold_for(self.compare_values(left, right)?);
        Ok(match holds {
            true => self.counter.offset(1),
            false => self.counter.after_jump(otherwise),
        })
    }

    /// The order of the values of two dereferenced expressions; `None` if one of them is NaN.
    fn compare_values(&mut self, left: Cell, right: Cell) -> Outcome<Option<Ordering>> {
        if let Some(order) = self.heap.compare_fractions(left, right) {
            return Ok(Some(order));
        }
        let (left, right) = (self.evaluate_operand(left)?, self.evaluate_operand(right)?);
        // Beside a float, another number counts as the nearest float, if there is one.
        let floats =
            (left.is_float() != right.is_float()).then(|| (left.to_float(), right.to_float()));
        Ok(match floats {
            Some((left, right)) if left.is_finite() && right.is_finite() => {
                left.partial_cmp(&right)
            }
            _ => left.compare(&right),
        })
    }
}
