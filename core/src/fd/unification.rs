//! What follows when Prolog binds a constrained variable.

use super::int::{Int, ZERO};
use super::propagator::{Kind, Propagator};
use super::solver::{Solver, Step, require, solve};
use super::sum::Relation;
use super::variable::{Event, Var};
use crate::exception::{Outcome, type_error};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

pub(super) fn unified(m: &mut Machine, [record, value]: [Cell; 2]) -> Outcome {
    let variable =
        Var::from_record(&m.heap, record).ok_or_else(|| type_error("clpfd_attribute", record))?;
    if !value.is_variable() {
        let value = Int::from_term(&m.heap, value).ok_or_else(|| {
            type_error("integer", value).because("the variable is constrained to be one")
        })?;
        return solve(m, |solver| solver.fix(variable, &value));
    }
    match m.known_record(value) {
        Some(other) if other == variable => {}
        Some(other) => return solve(m, |solver| solver.merge(variable, other)),
        None => _ = m.put_attribute(value, Atom::CLPFD, record),
    }
    Ok(true)
}

impl Solver<'_> {
    /// Hands all that is known of one record over to another.
    fn merge(&mut self, old: Var, new: Var) -> Step {
        let propagators = old.propagators(self.heap());
        for event in Event::ALL {
            let mut list = self.heap().cells[old.watchers(event)];
            while let Some(propagator) = self.next_watcher(&mut list) {
                let is_known = propagator
                    .operands(self.heap())
                    .any(|operand| operand == new);
                // A propagator watches all its operands alike, so one that has both variables
                // already watches the new one.
                if !propagator.is_entailed(self.heap()) && !is_known {
                    self.watch(new, event, propagator);
                }
            }
        }
        let mut doubled = Vec::new();
        for propagator in propagators {
            if propagator
                .operands(self.heap())
                .any(|operand| operand == new)
            {
                doubled.push(propagator);
            }
            for place in propagator.places(self.heap()) {
                if self.heap().cells[place] == old.record() {
                    self.machine.assign(place, new.record());
                }
            }
            self.enqueue(propagator);
        }
        self.machine.reset_unbounded_changes(new);
        self.restrict_to_image(new, old, false, &ZERO)?;
        let mut doubled = doubled.into_iter();
        doubled.try_for_each(|propagator| self.simplify(propagator))
    }

    /// Simplifies a propagator of which two operands have become one.
    fn simplify(&mut self, propagator: Propagator) -> Step {
        let kind = propagator.kind(self.heap());
        if let Some(relation) = Relation::of(kind) {
            let (comparison, truth) = self.comparison(propagator, relation);
            self.mark_entailed(propagator);
            return self.post_comparison(comparison, truth);
        }
        match kind {
            Kind::NotOffset | Kind::NotDistance => {
                let [_, _, offset] = propagator.leading(self.heap());
                self.mark_entailed(propagator);
                require(offset != Cell::integer(0))
            }
            Kind::AllDifferent | Kind::AllDistinct | Kind::Circuit => require(false),
            _ => Ok(()),
        }
    }
}
