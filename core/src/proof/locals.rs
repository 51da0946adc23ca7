//! Variables that are local to a goal, such as the template of `bagof/3` or the parameters of a lambda.
//!
//! The clause's own entry leaves them unbound, so the goal is rewritten to add an entry for each solution.

use super::{ABSENT, Entry};
use crate::builtins::builtins;
use crate::compile::{Use, called_argument};
use crate::exception::Outcome;
use crate::machine::Machine;
use crate::program::{Control, control, strip_module};
use crate::term::{Atom, Cell};

/// Goals that are nested more deeply stay as they are.
const MAX_DEPTH: usize = 200;

/// The meta-predicates that leave the variables of their goal unbound.
const COLLECTORS: [&str; 7] = [
    "findall",
    "findnsols",
    "forall",
    "bagof",
    "setof",
    "aggregate",
    "aggregate_all",
];

builtins! {
    "$record_locals(+Scope, :Body, -Recording)" => record_locals;
}

/// A clause whose uses are recorded.
#[derive(Clone, Copy)]
pub(crate) struct Recorded {
    pub(crate) number: usize,
    /// The tuple of its named variables.
    pub(crate) variables: Cell,
}

/// Rewrites the body of the clause that `'$rule'/3` has fetched since the scope began.
fn record_locals(m: &mut Machine, [scope, body, recording]: [Cell; 3]) -> Outcome {
    let (module, mut body) = strip_module(&m.heap, Atom::USER, body);
    let entries = m.mark_of(scope).map(|mark| m.entries_since(mark));
    if let Some(
        &[
            Entry::Use {
                clause, variables, ..
            },
            ..,
        ],
    ) = entries.as_deref()
    {
        let clause = Recorded {
            number: clause,
            variables,
        };
        body = m.recording_body(clause, body, module, 0);
    }
    let body = m.heap.qualified(module, body);
    Ok(m.unify(recording, body))
}

impl Machine {
    /// The arguments of `'$record_local'/2`, for those of the clause's variables that are `wanted`.
    pub(crate) fn local_entry(&mut self, clause: Recorded, wanted: &[Cell]) -> [Cell; 2] {
        let absent = self.atoms.intern_ours(ABSENT).into();
        let values = self.heap.arguments(clause.variables).iter();
        let values = values.map(|&value| self.heap.deref(value));
        let values: Vec<Cell> = values
            .map(|value| {
                if wanted.contains(&value) {
                    value
                } else {
                    absent
                }
            })
            .collect();
        let tuple = self.heap.compound(Atom::TUPLE, &values);
        [Cell::count(clause.number), tuple]
    }

    /// Makes the goal of `bagof/3` or its kin, or the lambda of `maplist/3` or its kin, record its variables.
    pub(crate) fn recording_call(&mut self, clause: Recorded, goal: Cell, module: Atom) -> Cell {
        let recording = self.try_recording_call(clause, goal, module);
        recording.unwrap_or(goal)
    }

    fn try_recording_call(&mut self, clause: Recorded, goal: Cell, module: Atom) -> Option<Cell> {
        let functor = self.heap.functor(goal)?;
        let name = self.atoms.text(functor.name());
        let is_collector = COLLECTORS.contains(&name);
        let (position, used_as) = match (name, functor.arity()) {
            ("findall", 3) | ("forall", 2) => (1, Use::Goal),
            (name, arity) => called_argument(name, arity)?,
        };
        let meant = self.resolve(module, functor);
        if !self.program[meant].is_defined() || self.is_users(meant) {
            return None;
        }
        let mut arguments = self.heap.arguments(goal).to_vec();
        let argument = self.heap.deref(arguments[position]);
        arguments[position] = match used_as {
            Use::Closure(extra) => self.recording_lambda(clause, argument, extra)?,
            Use::Quantified => self.recording_behind_quantifiers(clause, argument, 0)?,
            Use::Goal if is_collector => self.recording_goal(clause, argument, goal)?,
            Use::Goal => return None,
        };
        Some(self.heap.compound(functor.name(), &arguments))
    }

    fn recording_body(&mut self, clause: Recorded, body: Cell, module: Atom, depth: usize) -> Cell {
        let body = self.heap.deref(body);
        let (functor, module) = match (control(&self.heap, body), self.heap.functor(body)) {
            _ if depth == MAX_DEPTH => return body,
            (Some(Control::In(module, _)), Some(functor)) => (functor, module),
            (Some(_), Some(functor)) => (functor, module),
            _ => return self.recording_call(clause, body, module),
        };
        let mut parts = self.heap.arguments(body).to_vec();
        for part in &mut parts {
            *part = self.recording_body(clause, *part, module, depth + 1);
        }
        self.heap.compound(functor.name(), &parts)
    }

    fn recording_lambda(&mut self, clause: Recorded, lambda: Cell, extra: usize) -> Option<Cell> {
        let [head, body] = self.heap.matching(lambda, Atom::LAMBDA)?;
        let [_, parameters] = self.heap.matching(head, Atom::SLASH).unwrap_or([head; 2]);
        let end = self.heap.list_end(parameters);
        // Arguments that are left over would be added to the body.
        if end.tail != Cell::NIL || end.length != extra {
            return None;
        }
        let body = self.recording_goal(clause, body, lambda)?;
        Some(self.heap.compound(Atom::LAMBDA, &[head, body]))
    }

    fn recording_behind_quantifiers(
        &mut self,
        clause: Recorded,
        goal: Cell,
        depth: usize,
    ) -> Option<Cell> {
        match self.heap.matching(goal, Atom::CARET) {
            Some(_) if depth == MAX_DEPTH => None,
            Some([quantified, inner]) => {
                let inner = self.recording_behind_quantifiers(clause, inner, depth + 1)?;
                Some(self.heap.compound(Atom::CARET, &[quantified, inner]))
            }
            // A quantifier may stand behind the module.
            None if matches!(control(&self.heap, goal), Some(Control::In(..))) => None,
            None => self.recording_goal(clause, goal, goal),
        }
    }

    /// The goal, followed by one that records the variables of `whole`.
    fn recording_goal(&mut self, clause: Recorded, goal: Cell, whole: Cell) -> Option<Cell> {
        // What is no goal yet must raise its own error, or may turn out to hold a quantifier.
        self.heap.body(goal).ok().filter(|&body| body == goal)?;
        let variables = self.heap.variables(whole);
        let arguments = self.local_entry(clause, &variables);
        let record = self.term("$record_local", &arguments);
        Some(self.heap.compound(Atom::COMMA, &[goal, record]))
    }
}
