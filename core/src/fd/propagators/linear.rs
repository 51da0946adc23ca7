//! Comparing a weighted sum with a total, by the bounds of its terms.

use crate::fd::domain::Interval;
use crate::fd::int::{Int, ONE, ZERO};
use crate::fd::propagator::Propagator;
use crate::fd::solver::{Solver, Step, Stop, require};
use crate::fd::sum::{Comparison, Relation};
use crate::fd::variable::Var;
use crate::term::{Cell, Heap};

/// The truth and the total come before the terms.
const TERMS: usize = 2;
/// Up to this size, the products of a sum of any length add up within an `i64`.
const MAX_QUICK_PRODUCT: u64 = 1 << 34;

/// The least or the greatest that the open terms can add up to.
struct SumBound {
    /// The sum of the terms that are bounded in this direction.
    finite: Int,
    unbounded: usize,
}

impl SumBound {
    fn add(&mut self, bound: Int) {
        if bound.is_finite() {
            self.finite = &self.finite + bound;
        } else {
            self.unbounded += 1;
        }
    }
}

struct SumSummary {
    /// The total, less the terms that are fixed.
    rest: Int,
    low: SumBound,
    high: SumBound,
    open: usize,
    /// The heap indexes of the last two open terms, the last first.
    last: [usize; 2],
    /// The most that a term can vary, if all terms are small.
    widest: Option<i64>,
}

impl SumSummary {
    #[inline(always)]
    fn of(heap: &Heap, propagator: Propagator) -> SumSummary {
        let places = propagator.places(heap);
        let (terms, _) = heap.cells[places.start + TERMS..places.end].as_chunks::<2>();
        let (mut fixed, mut low, mut high, mut widest) = (0, 0, 0, 0);
        let (mut open, mut last, mut all_small) = (0, [0; 2], true);
        for (position, &[factor, variable]) in terms.iter().enumerate() {
            match small_range(heap, factor, variable) {
                Some((least, greatest)) if least == greatest => {
                    fixed += least;
                    continue;
                }
                Some((least, greatest)) => {
                    (low, high) = (low + least, high + greatest);
                    widest = widest.max(greatest - least);
                }
                None => {
                    all_small = false;
                    if Var::at(variable).is_fixed(heap) {
                        continue;
                    }
                }
            }
            open += 1;
            last = [places.start + TERMS + 2 * position, last[0]];
        }
        let sum_bound = |finite| SumBound {
            finite: Int::Small(finite),
            unbounded: 0,
        };
        let mut summary = SumSummary {
            rest: Int::read(heap, heap.cells[places.start + 1]) - Int::Small(fixed),
            low: sum_bound(low),
            high: sum_bound(high),
            open,
            last,
            widest: all_small.then_some(widest),
        };
        if !all_small {
            summary.add_large(heap, terms);
        }
        summary
    }

    fn add_large(&mut self, heap: &Heap, terms: &[[Cell; 2]]) {
        for &[factor, variable] in terms {
            if small_range(heap, factor, variable).is_none() {
                let range = range(heap, &Int::read(heap, factor), Var::at(variable));
                if range.is_point() {
                    self.rest = &self.rest - range.low;
                } else {
                    self.low.add(range.low);
                    self.high.add(range.high);
                }
            }
        }
    }

    #[inline]
    fn must_exceed(&self) -> bool {
        self.low.unbounded == 0 && self.low.finite > self.rest
    }

    #[inline]
    fn cannot_exceed(&self) -> bool {
        self.high.unbounded == 0 && self.high.finite <= self.rest
    }

    #[inline]
    fn falls_short(&self) -> bool {
        self.high.unbounded == 0 && self.high.finite < self.rest
    }
}

#[inline(always)]
fn small_range(heap: &Heap, factor: Cell, variable: Cell) -> Option<(i64, i64)> {
    let (factor, (least, greatest)) = (factor.as_integer()?, Var::at(variable).small_bounds(heap)?);
    let (first, second) = (factor.checked_mul(least)?, factor.checked_mul(greatest)?);
    (first.unsigned_abs() | second.unsigned_abs() < MAX_QUICK_PRODUCT)
        .then(|| (first.min(second), first.max(second)))
}

fn range(heap: &Heap, factor: &Int, variable: Var) -> Interval {
    let Interval { low, high } = variable.bounds(heap);
    let size = factor.abs();
    Interval::new(low * &size, high * &size).negated_if(factor.is_negative())
}

#[inline]
fn term_at(heap: &Heap, place: usize) -> (Int, Var) {
    let term = &heap.cells[place..place + 2];
    (Int::read(heap, term[0]), Var::at(term[1]))
}

impl Solver<'_> {
    /// What the propagator of a sum stands for, and its truth if it is reified.
    pub(in crate::fd) fn comparison(
        &self,
        propagator: Propagator,
        relation: Relation,
    ) -> (Comparison, Option<Var>) {
        let heap = self.heap();
        let [truth, total] = propagator.leading(heap);
        let places = propagator.places(heap).skip(TERMS).step_by(2);
        let comparison = Comparison {
            terms: places.map(|place| term_at(heap, place)).collect(),
            relation,
            total: Int::read(heap, total),
        };
        (comparison, Var::from_record(heap, truth))
    }

    pub(super) fn linear(&mut self, propagator: Propagator, relation: Relation) -> Step {
        let mut summary = SumSummary::of(self.heap(), propagator);
        let [truth] = propagator.leading(self.heap());
        let holds = match Var::from_record(self.heap(), truth) {
            None => true,
            Some(truth) => match truth.truth(self.heap()) {
                Some(holds) => holds,
                None => return self.decide_truth(propagator, relation, &summary, truth),
            },
        };
        match (relation, holds) {
            (Relation::Equal, true) | (Relation::Unequal, false) => {
                self.equal(propagator, &summary)
            }
            (Relation::Equal, false) | (Relation::Unequal, true) => {
                self.unequal(propagator, &summary)
            }
            (Relation::AtMost, _) => {
                let (met, missed) = (summary.cannot_exceed(), summary.must_exceed());
                if met || missed {
                    self.mark_entailed(propagator);
                    return require(met == holds);
                }
                if !holds {
                    summary.rest = &summary.rest + ONE;
                }
                if summary.open == 1 {
                    self.mark_entailed(propagator);
                }
                self.tighten(propagator, &summary, [holds, !holds])
            }
        }
    }

    /// Fixes the truth of a reified sum as soon as the domains decide it.
    fn decide_truth(
        &mut self,
        propagator: Propagator,
        relation: Relation,
        summary: &SumSummary,
        truth: Var,
    ) -> Step {
        let verdict = match relation {
            Relation::AtMost if summary.cannot_exceed() => true,
            Relation::AtMost if summary.must_exceed() => false,
            Relation::AtMost => return Ok(()),
            _ if !self.can_be_equal(summary) => relation == Relation::Unequal,
            _ if summary.open == 0 => relation == Relation::Equal,
            _ => return Ok(()),
        };
        self.mark_entailed(propagator);
        self.decide(truth, verdict)
    }

    #[inline]
    fn can_be_equal(&self, summary: &SumSummary) -> bool {
        if summary.must_exceed() || summary.falls_short() {
            return false;
        }
        summary.open != 1
            || self
                .solution(summary)
                .is_some_and(|(variable, value)| variable.contains(self.heap(), &value))
    }

    /// The one open variable, and the value that makes the sum equal.
    #[inline]
    fn solution(&self, summary: &SumSummary) -> Option<(Var, Int)> {
        let (factor, variable) = term_at(self.heap(), summary.last[0]);
        let value = match factor {
            Int::Small(sign @ (1 | -1)) => summary.rest.negated_if(sign < 0),
            _ => summary.rest.exact_div(&factor)?,
        };
        Some((variable, value))
    }

    fn unequal(&mut self, propagator: Propagator, summary: &SumSummary) -> Step {
        if summary.open > 1 {
            return Ok(());
        }
        self.mark_entailed(propagator);
        if summary.open == 0 {
            return require(summary.rest != ZERO);
        }
        self.solution(summary)
            .map_or(Ok(()), |(variable, value)| self.remove(variable, &value))
    }

    #[inline]
    fn equal(&mut self, propagator: Propagator, summary: &SumSummary) -> Step {
        require(!summary.must_exceed() && !summary.falls_short())?;
        match summary.open {
            0 => return Ok(()),
            1 => {
                let (variable, value) = self.solution(summary).ok_or(Stop::Failed)?;
                self.mark_entailed(propagator);
                return self.fix(variable, &value);
            }
            2 => {
                let [(a, x), (b, y)] = summary.last.map(|place| term_at(self.heap(), place));
                if a.abs() == b.abs() {
                    let offset = summary.rest.exact_div(&a.abs()).ok_or(Stop::Failed)?;
                    let offset = offset.negated_if(a.is_negative());
                    return self.link(propagator, [x, y], a == b, &offset);
                }
                if summary.widest.is_none() {
                    require(summary.rest.modulo(&a.gcd(&b)) == ZERO)?;
                }
            }
            _ => {}
        }
        self.tighten(propagator, summary, [true, true])
    }

    /// Propagates `x = offset + y`, or with `negate` `x = offset - y`. Holes carry over too.
    fn link(
        &mut self,
        propagator: Propagator,
        [x, y]: [Var; 2],
        negate: bool,
        offset: &Int,
    ) -> Step {
        // Merging the variables costs too much in a search, where the domains are finite.
        if !negate && *offset == ZERO && !x.is_finite(self.heap()) {
            self.mark_entailed(propagator);
            return self.unify_owners(x, y);
        }
        self.restrict_to_image(x, y, negate, offset)?;
        self.restrict_to_image(y, x, negate, &offset.negated_if(!negate))
    }

    /// Keeps the sum from going above the total, below it, or both, as `above` and `below` say.
    #[inline]
    fn tighten(
        &mut self,
        propagator: Propagator,
        summary: &SumSummary,
        [above, below]: [bool; 2],
    ) -> Step {
        // How far one term may rise above its least value, and fall below its greatest.
        let rise = above.then(|| &summary.rest - &summary.low.finite);
        let fall = below.then(|| &summary.high.finite - &summary.rest);
        let places = propagator.places(self.heap());
        let places = (places.start + TERMS..places.end).step_by(2);
        let Some(widest) = summary.widest else {
            for place in places {
                self.tighten_large(place, summary, [rise.as_ref(), fall.as_ref()])?;
            }
            return Ok(());
        };
        let [rise, fall] =
            [rise, fall].map(|room| room.map_or(widest, |it| it.saturated().min(widest)));
        let room = rise.min(fall);
        if room == widest {
            return Ok(());
        }
        for place in places {
            let heap = self.heap();
            let (factor, variable) = (heap.cells[place].value(), Var::at(heap.cells[place + 1]));
            if let Some((least, greatest)) = variable.small_bounds(heap)
                && factor.abs() * (greatest - least) > room
            {
                let steps = |room| {
                    if factor.abs() == 1 {
                        room
                    } else {
                        room / factor.abs()
                    }
                };
                let (up, down) = if factor > 0 {
                    (rise, fall)
                } else {
                    (fall, rise)
                };
                self.clip_small(variable, greatest - steps(down), least + steps(up))?;
            }
        }
        Ok(())
    }

    fn tighten_large(
        &mut self,
        place: usize,
        summary: &SumSummary,
        [rise, fall]: [Option<&Int>; 2],
    ) -> Step {
        let (factor, variable) = term_at(self.heap(), place);
        if variable.is_fixed(self.heap()) {
            return Ok(());
        }
        // There is a limit only if the other terms are all bounded.
        let own = range(self.heap(), &factor, variable);
        let start =
            |bound: Int, sum_bound: &SumBound| match (bound.is_finite(), sum_bound.unbounded) {
                (true, 0) => Some(bound),
                (false, 1) => Some(ZERO),
                _ => None,
            };
        let mut allowed = Interval::ALL;
        if let (Some(rise), Some(least)) = (rise, start(own.low, &summary.low)) {
            allowed.high = (least + rise).floor_div(&factor.abs());
        }
        if let (Some(fall), Some(greatest)) = (fall, start(own.high, &summary.high)) {
            allowed.low = (greatest - fall).ceiling_div(&factor.abs());
        }
        self.clip(variable, &allowed.negated_if(factor.is_negative()))
    }
}
