//! Choosing the propagator that compares a weighted sum with zero, or doing without one.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::int::{Int, ONE, ZERO};
use super::propagator::Kind;
use super::solver::{Solver, Step, Stop, require};
use super::variable::{Event, Var};
use crate::term::{Cell, Tag};

/// A weighted sum. Each term is a factor and a Prolog variable, which may have been bound to an
/// integer since.
#[derive(Clone)]
pub(super) struct Sum {
    pub(super) terms: SmallVec<[(Int, Cell); 4]>,
    pub(super) constant: Int,
}

impl Sum {
    pub(super) fn of(constant: Int) -> Sum {
        let terms = SmallVec::new();
        Sum { terms, constant }
    }

    pub(super) fn value(&self) -> Option<&Int> {
        self.terms.is_empty().then_some(&self.constant)
    }

    pub(super) fn scaled(mut self, scale: &Int) -> Sum {
        for (factor, _) in &mut self.terms {
            *factor = &*factor * scale;
        }
        self.constant = self.constant * scale;
        self
    }

    pub(super) fn plus(mut self, offset: &Int) -> Sum {
        self.constant = self.constant + offset;
        self
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Relation {
    Equal,
    Unequal,
    AtMost,
}

impl Relation {
    pub(super) fn of(kind: Kind) -> Option<Relation> {
        match kind {
            Kind::SumEqual => Some(Relation::Equal),
            Kind::SumUnequal => Some(Relation::Unequal),
            Kind::SumAtMost => Some(Relation::AtMost),
            _ => None,
        }
    }

    fn kind(self) -> Kind {
        match self {
            Relation::Equal => Kind::SumEqual,
            Relation::Unequal => Kind::SumUnequal,
            Relation::AtMost => Kind::SumAtMost,
        }
    }

    fn holds(self, left: &Int, right: &Int) -> bool {
        match self {
            Relation::Equal => left == right,
            Relation::Unequal => left != right,
            Relation::AtMost => left <= right,
        }
    }
}

pub(super) type Terms = SmallVec<[(Int, Var); 4]>;

/// The constraint that the sum of the terms stands in this relation to the total.
pub(super) struct Comparison {
    pub(super) terms: Terms,
    pub(super) relation: Relation,
    pub(super) total: Int,
}

impl Comparison {
    pub(super) fn negate(&mut self) {
        self.relation = match self.relation {
            Relation::Equal => Relation::Unequal,
            Relation::Unequal => Relation::Equal,
            Relation::AtMost => {
                for (factor, _) in &mut self.terms {
                    *factor = -&*factor;
                }
                self.total = -&self.total - ONE;
                Relation::AtMost
            }
        };
    }

    /// Divides by the greatest common divisor of the factors. Gives the truth of the comparison, if
    /// that decides it.
    fn reduce(&mut self) -> Option<bool> {
        if self.terms.iter().any(|(factor, _)| factor.abs() == ONE) {
            return None;
        }
        let factors = self.terms.iter().map(|(factor, _)| factor);
        let divisor = factors.fold(ZERO, |divisor, factor| divisor.gcd(factor));
        if divisor == ZERO {
            return Some(self.relation.holds(&ZERO, &self.total));
        }
        if self.relation != Relation::AtMost && self.total.modulo(&divisor) != ZERO {
            return Some(self.relation == Relation::Unequal);
        }
        for (factor, _) in &mut self.terms {
            *factor = factor.floor_div(&divisor);
        }
        self.total = self.total.floor_div(&divisor);
        None
    }
}

/// Up to this many terms, looking through them all is quicker than hashing.
const MAX_SCANNED_TERMS: usize = 16;

impl Solver<'_> {
    /// Posts that the sum stands in the relation to zero, or that `truth` says whether it does.
    pub(super) fn post_sum(&mut self, sum: Sum, relation: Relation, truth: Option<Var>) -> Step {
        let total = -sum.constant;
        // An equation in one plain variable binds it at once, without ever constraining it.
        if let ([(factor, variable)], Relation::Equal, None) = (&sum.terms[..], relation, truth)
            && *factor != ZERO
            && self.heap().deref(*variable).is(Tag::Variable)
        {
            let value = total.exact_div(factor).ok_or(Stop::Failed)?;
            let value = value.write(&mut self.machine.heap);
            return require(self.machine.unify(*variable, value));
        }
        if let ([(left_factor, left), (right_factor, right)], Relation::Equal, None) =
            (&sum.terms[..], relation, truth)
            && (total == ZERO && *left_factor != ZERO && *left_factor == -right_factor)
        {
            self.machine.record(*right)?;
            return require(self.machine.unify(*left, *right));
        }
        let mut terms = Terms::with_capacity(sum.terms.len());
        for (factor, variable) in sum.terms {
            terms.push((factor, self.machine.record(variable)?));
        }
        let comparison = Comparison {
            terms,
            relation,
            total,
        };
        self.post_comparison(comparison, truth)
    }

    pub(super) fn post_comparison(&mut self, mut sum: Comparison, truth: Option<Var>) -> Step {
        let known = truth.map_or(Some(true), |truth| truth.truth(self.heap()));
        if known == Some(false) {
            sum.negate();
        }
        self.combine_terms(&mut sum);
        match (sum.reduce(), truth.filter(|_| known.is_none())) {
            (Some(verdict), Some(truth)) => self.decide(truth, verdict),
            (Some(verdict), None) => require(verdict),
            (None, Some(truth)) => {
                self.post_reified(&sum, truth);
                Ok(())
            }
            (None, None) => self.post_required(&sum),
        }
    }

    /// Leaves one term for each variable that is not fixed and does not cancel out.
    pub(super) fn combine_terms(&self, sum: &mut Comparison) {
        let is_long = sum.terms.len() > MAX_SCANNED_TERMS;
        let mut positions = FxHashMap::default();
        for (factor, variable) in std::mem::take(&mut sum.terms) {
            if let Some(value) = variable.value(self.heap()) {
                sum.total = &sum.total - factor * value;
                continue;
            }
            let next = sum.terms.len();
            let position = if is_long {
                *positions.entry(variable).or_insert(next)
            } else {
                let earlier = sum.terms.iter().position(|term| term.1 == variable);
                earlier.unwrap_or(next)
            };
            match sum.terms.get_mut(position) {
                Some((earlier, _)) => *earlier = &*earlier + factor,
                None => sum.terms.push((factor, variable)),
            }
        }
        sum.terms.retain(|(factor, _)| *factor != ZERO);
    }

    fn post_required(&mut self, sum: &Comparison) -> Step {
        let total = &sum.total;
        match (sum.relation, &sum.terms[..]) {
            (Relation::Equal, [(sign, x)]) => return self.fix(*x, &(total * sign)),
            (Relation::Unequal, [(sign, x)]) => return self.remove(*x, &(total * sign)),
            (Relation::AtMost, [(Int::Small(1), x)]) => return self.at_most(*x, total.clone()),
            (Relation::AtMost, [(_, x)]) => return self.at_least(*x, -total),
            (Relation::Equal, [(left, x), (right, y)]) if *left == -right && *total == ZERO => {
                return self.unify_owners(*x, *y);
            }
            (Relation::Unequal, [(left, x), (right, y)]) if *left == -right => {
                let offset = (total * left).write(&mut self.machine.heap);
                let arguments = [x.record(), y.record(), offset];
                self.add(Kind::NotOffset, &arguments, &[Event::Fixed]);
            }
            (Relation::Unequal, _) => self.add_sum(sum, Cell::integer(1), Event::Fixed),
            (Relation::Equal, [_, _] | [_, _, _]) => {
                self.add_sum(sum, Cell::integer(1), Event::Values)
            }
            _ => self.add_sum(sum, Cell::integer(1), Event::Bounds),
        }
        Ok(())
    }

    fn post_reified(&mut self, sum: &Comparison, truth: Var) {
        match (sum.relation, &sum.terms[..]) {
            (Relation::AtMost, _) => self.add_sum(sum, truth.record(), Event::Bounds),
            (relation, [(sign, x)]) => {
                let value = (&sum.total * sign).write(&mut self.machine.heap);
                let sense = Cell::boolean(relation == Relation::Equal);
                let arguments = [truth.record(), x.record(), value, sense];
                self.add(Kind::IsValue, &arguments, &[Event::Values]);
            }
            _ => self.add_sum(sum, truth.record(), Event::Values),
        }
    }

    /// Adds the propagator of a sum. For a sum that must hold, `truth` is the bare integer 1.
    fn add_sum(&mut self, sum: &Comparison, truth: Cell, event: Event) {
        let heap = &mut self.machine.heap;
        let mut arguments = SmallVec::<[Cell; 12]>::from_slice(&[truth, sum.total.write(heap)]);
        for (factor, variable) in &sum.terms {
            arguments.extend([factor.write(heap), variable.record()]);
        }
        self.add(sum.relation.kind(), &arguments, &[event]);
    }

    /// Unifies the variables of two records, which are then merged like those of any unification.
    pub(super) fn unify_owners(&mut self, left: Var, right: Var) -> Step {
        let (left, right) = (left.owner(self.heap()), right.owner(self.heap()));
        require(self.machine.unify(left, right))
    }
}
