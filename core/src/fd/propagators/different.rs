//! Disequalities, which can do nothing until an operand is fixed.

use crate::fd::int::Int;
use crate::fd::propagator::Propagator;
use crate::fd::solver::{Solver, Step, require};
use crate::fd::variable::Var;

impl Solver<'_> {
    /// Catches up with an operand that was fixed before the propagator watched it.
    pub(super) fn check_offset(&mut self, propagator: Propagator) -> Step {
        for operand in propagator.leading::<2>(self.heap()).map(Var::at) {
            if let Some(value) = operand.value(self.heap()) {
                return self.propagate_fixed(propagator, operand, &value);
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn avoid_offset(&mut self, propagator: Propagator, fixed: Var, value: &Int) -> Step {
        let [x, y, offset] = propagator.leading(self.heap());
        let offset = Int::read(self.heap(), offset);
        if x == fixed.record() {
            self.remove(Var::at(y), &(value - offset))
        } else {
            self.remove(Var::at(x), &(value + offset))
        }
    }

    #[inline]
    pub(super) fn avoid_distance(
        &mut self,
        propagator: Propagator,
        fixed: Var,
        value: &Int,
    ) -> Step {
        let [x, y, distance] = propagator.leading(self.heap());
        let distance = Int::read(self.heap(), distance);
        let other = Var::at(if x == fixed.record() { y } else { x });
        self.remove(other, &(value - &distance))?;
        self.remove(other, &(value + distance))
    }

    #[inline]
    pub(super) fn avoid_value(&mut self, propagator: Propagator, fixed: Var, value: &Int) -> Step {
        for place in propagator.places(self.heap()) {
            let other = Var::at(self.heap().cells[place]);
            if other != fixed {
                self.remove(other, value)?;
            }
        }
        Ok(())
    }

    /// Does the first propagation for a propagator whose operands must all differ.
    pub(in crate::fd) fn start_all_different(&mut self, propagator: Propagator) -> Step {
        let mut operands: Vec<_> = propagator.operands(self.heap()).collect();
        operands.sort_unstable();
        require(operands.windows(2).all(|pair| pair[0] != pair[1]))?;
        operands.retain(|operand| operand.is_fixed(self.heap()));
        for operand in operands {
            self.avoid_value(propagator, operand, &operand.least(self.heap()))?;
        }
        Ok(())
    }
}
