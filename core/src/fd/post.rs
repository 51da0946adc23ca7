//! The built-ins that post constraints.

use super::domain::Interval;
use super::int::{Int, ONE, ZERO};
use super::notation;
use super::propagator::Kind;
use super::propagators::Connective;
use super::solver::{Solver, Step, Stop, require, solve};
use super::sum::Relation;
use super::variable::{Event, Var};
use crate::exception::{Outcome, domain_error, mismatch};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

pub(super) fn compare(m: &mut Machine, [name, left, right, truth]: [Cell; 4]) -> Outcome {
    let (relation, left, right, gap) = match m.name_of(name)? {
        "#=" => (Relation::Equal, left, right, ZERO),
        "#\\=" => (Relation::Unequal, left, right, ZERO),
        "#=<" => (Relation::AtMost, left, right, ZERO),
        "#<" => (Relation::AtMost, left, right, ONE),
        "#>=" => (Relation::AtMost, right, left, ZERO),
        "#>" => (Relation::AtMost, right, left, ONE),
        _ => return Err(domain_error("scalar_product_relation", name)),
    };
    solve(m, |solver| {
        let is_reified = truth != Cell::integer(1);
        let truth = is_reified.then(|| solver.truth(truth)).transpose()?;
        if relation == Relation::Unequal && !is_reified {
            for (side, other) in [(left, right), (right, left)] {
                if let Some([inner]) = solver.heap().matching(side, Atom::ABS)
                    && solver.heap().is_ground(other)
                {
                    return solver.forbid_magnitude(inner, other);
                }
            }
        }
        let difference = solver.read_difference(left, right)?;
        solver.post_sum(difference.plus(&gap), relation, truth)
    })
}

pub(super) fn within(m: &mut Machine, [variables, domain]: [Cell; 2]) -> Outcome {
    let variables = m.records(variables)?;
    let domain = notation::parse(&m.heap, domain)?;
    solve(m, |solver| {
        let mut variables = variables.into_iter();
        variables.try_for_each(|variable| solver.restrict(variable, &domain))
    })
}

pub(super) fn member(m: &mut Machine, [variable, domain, truth]: [Cell; 3]) -> Outcome {
    let variable = m.record(variable)?;
    let domain = notation::parse(&m.heap, domain)?.write(&mut m.heap);
    solve(m, |solver| {
        let arguments = [solver.truth(truth)?.record(), variable.record(), domain];
        solver.add(Kind::Member, &arguments, &[Event::Values]);
        Ok(())
    })
}

pub(super) fn connect(m: &mut Machine, [name, left, right, truth]: [Cell; 4]) -> Outcome {
    let connective =
        Connective::named(m.name_of(name)?).ok_or_else(|| domain_error("connective", name))?;
    solve(m, |solver| {
        let mut record = |term| solver.truth(term).map(Var::record);
        let arguments = [
            record(truth)?,
            record(left)?,
            record(right)?,
            connective.cell(),
        ];
        solver.add(Kind::Connective, &arguments, &[Event::Fixed]);
        Ok(())
    })
}

pub(super) fn order(m: &mut Machine, [order, left, right]: [Cell; 3]) -> Outcome {
    let arguments = [m.record(left)?.record(), m.record(right)?.record(), order];
    solve(m, |solver| {
        solver.add(Kind::Order, &arguments, &[Event::Bounds]);
        Ok(())
    })
}

/// Posts a global constraint. The operands are in the order of the propagator's arguments.
pub(super) fn global(m: &mut Machine, [name, operands]: [Cell; 2]) -> Outcome {
    let operands = m.records(operands)?;
    let (kind, events): (_, &[_]) = match (m.name_of(name)?, operands.len()) {
        ("all_different", _) => (Kind::AllDifferent, &[Event::Fixed]),
        ("all_distinct", _) => (Kind::AllDistinct, &[Event::Fixed, Event::Values]),
        ("circuit", _) => (Kind::Circuit, &[Event::Fixed, Event::Values]),
        ("element", 2..) => (Kind::Element, &[Event::Values]),
        ("cumulative", 1..) => (Kind::Cumulative, &[Event::Bounds]),
        _ => return Err(domain_error("global_constraint", name)),
    };
    solve(m, |solver| {
        let arguments: Vec<_> = operands.iter().copied().map(Var::record).collect();
        let positions = |count: usize| Interval::new(ONE, Int::Small(count as i64));
        let propagator = solver.add(kind, &arguments, events);
        match kind {
            Kind::Element => solver.clip(operands[0], &positions(operands.len() - 2)),
            Kind::Cumulative => Ok(()),
            _ => {
                solver.start_all_different(propagator)?;
                if kind == Kind::Circuit {
                    for &successor in &operands {
                        solver.clip(successor, &positions(operands.len()))?;
                    }
                }
                Ok(())
            }
        }
    })
}

pub(super) fn tuples(m: &mut Machine, [tuples, rows]: [Cell; 2]) -> Outcome {
    let mut packed = Vec::new();
    for row in m.list_items(rows)? {
        let values = m.list_items(row)?;
        if let Some(&other) = values
            .iter()
            .find(|&&value| Int::from_term(&m.heap, value).is_none())
        {
            return Err(mismatch("integer", other));
        }
        packed.push(m.heap.callable(Atom::TUPLE, &values));
    }
    let rows = m.heap.list(packed);
    solve(m, |solver| {
        for tuple in solver.machine.list_items(tuples)? {
            let operands = solver.machine.records(tuple)?.into_iter().map(Var::record);
            let arguments: Vec<_> = [rows].into_iter().chain(operands).collect();
            solver.add(Kind::Table, &arguments, &[Event::Values]);
        }
        Ok(())
    })
}

impl Solver<'_> {
    fn truth(&mut self, term: Cell) -> Step<Var> {
        let truth = self.machine.record(term)?;
        self.clip(truth, &Interval::TRUTH)?;
        Ok(truth)
    }

    /// Posts `abs(Inner) #\= Magnitude`, where `Magnitude` has no variables.
    fn forbid_magnitude(&mut self, inner: Cell, magnitude: Cell) -> Step {
        let magnitude = self.read_sum(magnitude)?;
        let magnitude = magnitude.value().ok_or(Stop::Failed)?;
        let inner = self.read_sum(inner)?;
        if magnitude.is_negative() {
            return self.post_sum(inner.scaled(&ZERO), Relation::Equal, None);
        }
        if let [(Int::Small(1), x), (Int::Small(-1), y)] = inner.terms[..]
            && inner.constant == ZERO
        {
            let (x, y) = (self.machine.record(x)?, self.machine.record(y)?);
            if x == y {
                return require(*magnitude != ZERO);
            }
            let arguments = [
                x.record(),
                y.record(),
                magnitude.write(&mut self.machine.heap),
            ];
            self.add(Kind::NotDistance, &arguments, &[Event::Fixed]);
            return Ok(());
        }
        self.post_sum(inner.clone().plus(magnitude), Relation::Unequal, None)?;
        self.post_sum(inner.plus(&-magnitude), Relation::Unequal, None)
    }
}
