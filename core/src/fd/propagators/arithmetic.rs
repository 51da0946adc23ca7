//! The propagator for `Z = X op Y`, where the operation is not linear.
//!
//! Most operations are split by the signs of their operands. Each case is a rule on magnitudes, and
//! the values that survive some case are kept.

use smallvec::SmallVec;

use super::magnitudes::{self, Intervals};
use crate::fd::domain::{Domain, Interval};
use crate::fd::int::{Int, ONE, ZERO};
use crate::fd::operation::Operation;
use crate::fd::propagator::Propagator;
use crate::fd::solver::{Solver, Step};
use crate::fd::variable::Var;
use crate::term::Heap;

/// The bitwise operations have no rules for bounds. They try all pairs of values, up to this many.
const MAX_PAIRS: i64 = 256;
/// A domain with more intervals is taken as a whole.
const MAX_INTERVALS: usize = 16;
/// Whether each of two operands is negative.
const SIGNS: [(bool, bool); 4] = [(false, false), (false, true), (true, false), (true, true)];

struct Cases {
    bounds: Intervals,
    have_zero: [bool; 3],
    survivors: [SmallVec<[Interval; 2]>; 3],
}

impl Cases {
    fn new(heap: &Heap, operands: [Var; 3]) -> Cases {
        Cases {
            bounds: operands.map(|operand| operand.bounds(heap)),
            have_zero: operands.map(|operand| operand.contains(heap, &ZERO)),
            survivors: Default::default(),
        }
    }

    /// Applies a rule to the case in which the operands have these signs. A zero goes with either
    /// sign of the result, with a positive `y`, and with an `x` of the sign of `y`.
    #[inline]
    fn consider(&mut self, negative: [bool; 3], rule: impl FnOnce(&mut Intervals)) {
        let takes_zero = [negative[0] == negative[1], !negative[1], true];
        let least = |at: usize| i64::from(!(takes_zero[at] && self.have_zero[at]));
        let is_possible = |at: usize| match &self.bounds[at] {
            bounds if negative[at] => bounds.low.saturated() <= -least(at),
            bounds => bounds.high.saturated() >= least(at),
        };
        if !(0..3).all(is_possible) {
            return;
        }
        let mut intervals: Intervals = std::array::from_fn(|at| {
            let mut interval = self.bounds[at].negated_if(negative[at]);
            interval.at_least(Int::Small(least(at)));
            interval
        });
        rule(&mut intervals);
        if !intervals.iter().any(Interval::is_empty) {
            for (at, interval) in intervals.iter().enumerate() {
                self.survivors[at].push(interval.negated_if(negative[at]));
            }
        }
    }

    fn consider_all(&mut self, operation: Operation) {
        if operation == Operation::Power {
            return self.consider_power();
        }
        for (x, y) in SIGNS {
            match operation {
                Operation::Times => self.consider([x, y, x != y], magnitudes::times),
                Operation::Floored if x != y => {
                    self.consider([x, y, true], |intervals| {
                        intervals[2].at_least(ONE);
                        magnitudes::ceiling_quotient(intervals);
                    });
                }
                Operation::Remainder => self.consider([x, y, x], magnitudes::modulo),
                Operation::Modulo => self.consider([x, y, y], |intervals| {
                    intervals[0] = intervals[0].negated_if(x != y);
                    magnitudes::modulo(intervals);
                    intervals[0] = intervals[0].negated_if(x != y);
                }),
                _ => self.consider([x, y, x != y], magnitudes::quotient),
            }
        }
    }

    fn consider_power(&mut self) {
        let exponent = &self.bounds[1];
        let is_odd = exponent
            .is_point()
            .then(|| exponent.low.modulo(&Int::Small(2)) == ONE);
        let one = Interval::point(ONE);
        for (x, z) in [(false, false), (true, false), (true, true)] {
            if x && is_odd == Some(!z) {
                continue;
            }
            self.consider([x, true, z], |[x, _, z]| {
                x.keep_within(&one);
                z.keep_within(&one);
            });
            if !z {
                self.consider([x, false, false], |[_, y, z]| {
                    y.at_most(ZERO);
                    z.keep_within(&one);
                });
            }
            self.consider([x, false, z], |intervals| {
                intervals[1].at_least(ONE);
                if !intervals[1].is_empty() {
                    magnitudes::power(intervals);
                }
            });
        }
    }
}

impl Solver<'_> {
    pub(super) fn operation(&mut self, propagator: Propagator) -> Step {
        let heap = self.heap();
        let [x, y, z, operation] = propagator.leading(heap);
        let (operands @ [x, y, z], operation) =
            ([x, y, z].map(Var::at), Operation::read(operation));
        let values = operands.map(|operand| operand.value(heap));
        match (operation, &values) {
            (_, [Some(left), Some(right), _]) => {
                let result = self.apply(operation, left, right)?;
                self.mark_entailed(propagator);
                self.fix(z, &result)
            }
            (Operation::Times, [Some(Int::Small(0)), ..] | [_, Some(Int::Small(0)), _]) => {
                self.mark_entailed(propagator);
                self.fix(z, &ZERO)
            }
            (Operation::Times, _) if x == y => self.square(propagator, x, z),
            (Operation::Times, _) if z == x || z == y => {
                self.product_equals_factor(propagator, z, if z == x { y } else { x })
            }
            _ if x == y && operation.divides() => {
                self.mark_entailed(propagator);
                self.fix(z, &Int::Small((!operation.is_remainder()).into()))
            }
            (Operation::Times, [Some(_), ..]) => self.by_cases(propagator, operation, [y, x, z]),
            (Operation::Min | Operation::Max, _) => {
                self.extreme(operands, operation == Operation::Min)
            }
            (Operation::Abs, _) => self.magnitude(propagator, x, z),
            (Operation::Times | Operation::Power, _) => {
                self.by_cases(propagator, operation, operands)
            }
            _ if operation.divides() => self.by_cases(propagator, operation, operands),
            _ => self.bitwise(operation, operands, &values),
        }
    }

    fn by_cases(
        &mut self,
        propagator: Propagator,
        operation: Operation,
        operands: [Var; 3],
    ) -> Step {
        let mut cases = Cases::new(self.heap(), operands);
        // With `y` and `z` known, exactly the right values of `x` survive, so one run is enough.
        if !operation.is_remainder() && cases.bounds[1..].iter().all(magnitudes::is_exact) {
            self.mark_entailed(propagator);
        }
        let has_holes = |&at: &usize| operands[at].has_holes(self.heap());
        let pieces = [0, 2]
            .into_iter()
            .filter(|_| cases.bounds[1].is_point())
            .filter(has_holes);
        let pieces: SmallVec<[usize; 2]> = pieces.collect();
        if pieces.is_empty() {
            cases.consider_all(operation);
            return self.keep_survivors(operands, cases);
        }
        // With `y` known, the holes of one side carry over to the other.
        for at in pieces {
            let mut cases = Cases::new(self.heap(), operands);
            match operands[at].domain(self.heap()).intervals() {
                intervals if intervals.len() > MAX_INTERVALS => cases.consider_all(operation),
                intervals => intervals.iter().for_each(|interval| {
                    cases.bounds[at] = interval.clone();
                    cases.consider_all(operation);
                }),
            }
            self.keep_survivors(operands, cases)?;
        }
        Ok(())
    }

    fn keep_survivors(&mut self, operands: [Var; 3], cases: Cases) -> Step {
        let mut pairs = operands.into_iter().zip(cases.survivors);
        pairs.try_for_each(|(operand, survivors)| self.keep_intervals(operand, survivors))
    }

    /// Propagates `x * y = x`.
    fn product_equals_factor(&mut self, propagator: Propagator, x: Var, y: Var) -> Step {
        if !x.contains(self.heap(), &ZERO) || y.value(self.heap()) == Some(ONE) {
            self.mark_entailed(propagator);
            self.fix(y, &ONE)
        } else if !y.contains(self.heap(), &ONE) {
            self.fix(x, &ZERO)
        } else {
            Ok(())
        }
    }

    fn keep_intervals(&mut self, operand: Var, intervals: SmallVec<[Interval; 2]>) -> Step {
        match &intervals[..] {
            [interval] => self.clip(operand, interval),
            _ => self.restrict(operand, &intervals.into_iter().collect()),
        }
    }

    fn square(&mut self, propagator: Propagator, x: Var, z: Var) -> Step {
        let mut cases = Cases::new(self.heap(), [x, x, z]);
        cases.bounds[1] = Interval::point(Int::Small(2));
        for negative in [false, true] {
            cases.consider([negative, false, false], magnitudes::power);
        }
        if z.is_fixed(self.heap()) {
            self.mark_entailed(propagator);
        }
        let [roots, _, squares] = cases.survivors;
        self.keep_intervals(x, roots)?;
        self.keep_intervals(z, squares)
    }

    fn magnitude(&mut self, propagator: Propagator, x: Var, z: Var) -> Step {
        if z.is_fixed(self.heap()) {
            self.mark_entailed(propagator);
        }
        let both_signs = |domain: Domain| domain.union(&domain.negated_if(true));
        self.at_least(z, ZERO)?;
        if x.least(self.heap()) >= ZERO {
            return self.equalize(x, z);
        }
        self.restrict(z, &both_signs(x.domain(self.heap())))?;
        self.restrict(x, &both_signs(z.domain(self.heap())))
    }

    /// Propagates `max/2`, or with `negate` `min/2`.
    fn extreme(&mut self, operands: [Var; 3], negate: bool) -> Step {
        let [x, y, mut z] = operands.map(|operand| operand.bounds(self.heap()).negated_if(negate));
        z.at_least((&x.low).max(&y.low).clone());
        z.at_most((&x.high).max(&y.high).clone());
        self.clip(operands[2], &z.negated_if(negate))?;
        let below = Interval::new(Int::Inf, z.high).negated_if(negate);
        for (own, other, other_bounds) in
            [(operands[0], operands[1], y), (operands[1], operands[0], x)]
        {
            self.clip(own, &below)?;
            if other_bounds.high < z.low || own == other {
                self.equalize(own, operands[2])?;
            }
        }
        Ok(())
    }

    fn bitwise(
        &mut self,
        operation: Operation,
        operands: [Var; 3],
        values: &[Option<Int>; 3],
    ) -> Step {
        let [x, y, z] = operands;
        match (operation, values) {
            (Operation::Xor, [Some(known), _, Some(result)]) => {
                let other = self.apply(operation, known, result)?;
                return self.fix(y, &other);
            }
            (Operation::Xor, [_, Some(known), Some(result)]) => {
                let other = self.apply(operation, known, result)?;
                return self.fix(x, &other);
            }
            (Operation::ShiftLeft, [Some(before), _, Some(after)]) if before.min(after) > &ZERO => {
                return self.fix(y, &Int::Small(after.bits() as i64 - before.bits() as i64));
            }
            _ => {}
        }
        let heap = self.heap();
        let is_shift = matches!(operation, Operation::ShiftLeft | Operation::ShiftRight);
        let pairs = x.size(heap) * if x == y { ONE } else { y.size(heap) };
        let reach = y.least(heap).abs().max(y.greatest(heap).abs());
        if pairs > Int::Small(MAX_PAIRS) || is_shift && reach > Int::Small(MAX_PAIRS) {
            return Ok(());
        }
        let (lefts, rights) = (x.domain(heap), y.domain(heap));
        let mut supported: [Vec<Interval>; 3] = Default::default();
        for left in lefts.values() {
            let own = Domain::from(Interval::point(left.clone()));
            for right in if x == y { &own } else { &rights }.values() {
                let result = self.apply(operation, &left, &right)?;
                if z.contains(self.heap(), &result) {
                    for (intervals, value) in
                        supported.iter_mut().zip([left.clone(), right, result])
                    {
                        intervals.push(Interval::point(value));
                    }
                }
            }
        }
        for (operand, intervals) in operands.into_iter().zip(supported) {
            self.restrict(operand, &intervals.into_iter().collect())?;
        }
        Ok(())
    }
}
