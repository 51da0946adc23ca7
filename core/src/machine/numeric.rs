//! The arithmetic instructions beyond the inner loop.

use super::{Address, Machine, Offset, Orders, Register};
use crate::arithmetic::Function;
use crate::exception::Outcome;
use crate::term::{Cell, Number, Shape};

/// Arithmetic on the cells of small integers; `None` if the result is not one.
pub(super) mod tagged {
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
        left.value()
            .checked_mul(right.0 as i64 - 1)
            .map(|product| Cell(product as u64 + 1))
    }

    #[inline(always)]
    pub(crate) fn by(
        operation: impl Fn(i64, i64) -> Option<i64>,
    ) -> impl Fn(Cell, Cell) -> Option<Cell> {
        move |left, right| operation(left.value(), right.value()).and_then(Cell::try_integer)
    }
}

impl Machine {
    #[inline]
    pub(crate) fn evaluate(&mut self, term: Cell) -> Outcome<Number> {
        self.evaluator.evaluate(&self.heap, &self.atoms, term)
    }

    #[inline(never)]
    pub(super) fn evaluate_and_step(&mut self, to: Register, term: Cell) -> Outcome<Address> {
        let value = self.evaluate(term)?;
        self.registers[to as usize] = self.heap.number(&value);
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
        let quick = self
            .floats(left, right)
            .and_then(|(left, right)| function.on_floats(left, right));
        self.registers[to as usize] = match quick {
            Some(result) => self.heap.float(result),
            None => {
                let first = self.evaluate(left)?;
                let second = if function.arity() == 2 {
                    self.evaluate(right)?
                } else {
                    Number::Integer(0)
                };
                let result =
                    function.apply(&mut self.evaluator, &[first, second][..function.arity()]);
                let result = result.map_err(|error| {
                    error.within(Cell::functor(
                        self.atoms.intern(function.name()),
                        function.arity(),
                    ))
                })?;
                self.heap.number(&result)
            }
        };
        Ok(self.counter.offset(1))
    }

    /// Both operands as floats, if one is a float and the other converts without fuss.
    #[inline]
    fn floats(&self, left: Cell, right: Cell) -> Option<(f64, f64)> {
        match (self.heap.shape(left), self.heap.shape(right)) {
            (Shape::Float(left), Shape::Float(right)) => Some((left, right)),
            (Shape::Float(left), Shape::Integer(right)) => Some((left, right as f64)),
            (Shape::Integer(left), Shape::Float(right)) => Some((left as f64, right)),
            _ => None,
        }
    }

    #[inline(never)]
    pub(super) fn compare_and_branch(
        &mut self,
        orders: Orders,
        left: Cell,
        right: Cell,
        otherwise: Offset,
    ) -> Outcome<Address> {
        let (left, right) = (self.evaluate(left)?, self.evaluate(right)?);
        // Beside a float, another number counts as the nearest float, if there is one.
        let order = match (left.is_float() != right.is_float())
            .then(|| (left.to_float(), right.to_float()))
        {
            Some((left, right)) if left.is_finite() && right.is_finite() => {
                left.partial_cmp(&right)
            }
            _ => left.compare(&right),
        };
        Ok(self.counter.offset(if orders.hold_for(order) {
            1
        } else {
            otherwise as isize
        }))
    }
}
