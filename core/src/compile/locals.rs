//! Variables that are local to a goal, such as the template of `bagof/3` or the parameters of a lambda.
//!
//! The proof record has an entry with the variables of each clause that is used. That entry leaves
//! local variables unbound, so the goal is rewritten to add an entry for each solution.

use super::Context;
use super::meta_arguments::{Use, called_argument};
use crate::program::{Control, control};
use crate::term::{Atom, Cell};

/// Stands for a variable that an entry for local variables says nothing about.
pub(crate) const ABSENT: &str = "$absent";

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

/// A clause whose uses are recorded.
#[derive(Clone, Copy)]
pub(crate) struct Recorded {
    pub(crate) number: usize,
    /// The tuple of the clause's named variables.
    pub(crate) variables: Cell,
}

/// Rewrites goals of one clause so that they record their local variables.
pub(crate) struct LocalRecorder<'a> {
    context: &'a mut dyn Context,
    clause: Recorded,
}

impl<'a> LocalRecorder<'a> {
    pub(crate) fn new(context: &'a mut dyn Context, clause: Recorded) -> Self {
        LocalRecorder { context, clause }
    }

    /// The body, with each of its goals rewritten.
    pub(crate) fn body(&mut self, body: Cell, module: Atom) -> Cell {
        self.recording_body(body, module, 0)
    }

    /// The arguments of `'$record_local'/2`, for those of the clause's variables that are `wanted`.
    pub(super) fn entry(&mut self, wanted: &[Cell]) -> [Cell; 2] {
        let absent = self.context.stores().atoms.intern_system(ABSENT).into();
        let values = self.context.heap().arguments(self.clause.variables).iter();
        let values = values.map(|&value| self.context.heap().deref(value));
        let values: Vec<Cell> = values
            .map(|value| {
                if wanted.contains(&value) {
                    value
                } else {
                    absent
                }
            })
            .collect();
        let tuple = self.context.heap_mut().compound(Atom::TUPLE, &values);
        [Cell::count(self.clause.number), tuple]
    }

    /// Makes the goal of `bagof/3` or a like predicate, or the lambda of `maplist/3` or a like one,
    /// record its variables.
    pub(super) fn recording_call(&mut self, goal: Cell, module: Atom) -> Cell {
        let recording = self.try_recording_call(goal, module);
        recording.unwrap_or(goal)
    }

    fn try_recording_call(&mut self, goal: Cell, module: Atom) -> Option<Cell> {
        let functor = self.context.heap().functor(goal)?;
        let name = self.context.atoms().text(functor.name());
        let is_collector = COLLECTORS.contains(&name);
        let (position, used_as) = match (name, functor.arity()) {
            ("findall", 3) | ("forall", 2) => (1, Use::Goal),
            (name, arity) => called_argument(name, arity)?,
        };
        let meant = self.context.resolve(module, functor);
        if !self.context.program()[meant].is_defined()
            || self.context.program().is_user_defined(meant)
        {
            return None;
        }
        let mut arguments = self.context.heap().arguments(goal).to_vec();
        let argument = self.context.heap().deref(arguments[position]);
        arguments[position] = match used_as {
            Use::Closure(extra) => self.recording_lambda(argument, extra)?,
            Use::Quantified => self.recording_behind_quantifiers(argument, 0)?,
            Use::Goal if is_collector => self.recording_goal(argument, goal)?,
            Use::Goal => return None,
        };
        Some(self.context.heap_mut().compound(functor.name(), &arguments))
    }

    fn recording_body(&mut self, body: Cell, module: Atom, depth: usize) -> Cell {
        let body = self.context.heap().deref(body);
        let (functor, module) = match (
            control(self.context.heap(), body),
            self.context.heap().functor(body),
        ) {
            _ if depth == MAX_DEPTH => return body,
            (Some(Control::In(module, _)), Some(functor)) => (functor, module),
            (Some(_), Some(functor)) => (functor, module),
            _ => return self.recording_call(body, module),
        };
        let mut parts = self.context.heap().arguments(body).to_vec();
        for part in &mut parts {
            *part = self.recording_body(*part, module, depth + 1);
        }
        self.context.heap_mut().compound(functor.name(), &parts)
    }

    fn recording_lambda(&mut self, lambda: Cell, extra: usize) -> Option<Cell> {
        let [head, body] = self.context.heap().matching(lambda, Atom::LAMBDA)?;
        let [_, parameters] = self
            .context
            .heap()
            .matching(head, Atom::SLASH)
            .unwrap_or([head; 2]);
        let end = self.context.heap().list_end(parameters);
        // Arguments that are left over would be added to the body.
        if end.tail != Cell::NIL || end.length != extra {
            return None;
        }
        let body = self.recording_goal(body, lambda)?;
        Some(
            self.context
                .heap_mut()
                .compound(Atom::LAMBDA, &[head, body]),
        )
    }

    fn recording_behind_quantifiers(&mut self, goal: Cell, depth: usize) -> Option<Cell> {
        match self.context.heap().matching(goal, Atom::CARET) {
            Some(_) if depth == MAX_DEPTH => None,
            Some([quantified, inner]) => {
                let inner = self.recording_behind_quantifiers(inner, depth + 1)?;
                Some(
                    self.context
                        .heap_mut()
                        .compound(Atom::CARET, &[quantified, inner]),
                )
            }
            // A quantifier may stand after the module.
            None if matches!(control(self.context.heap(), goal), Some(Control::In(..))) => None,
            None => self.recording_goal(goal, goal),
        }
    }

    /// The goal, followed by one that records the variables of `whole`.
    fn recording_goal(&mut self, goal: Cell, whole: Cell) -> Option<Cell> {
        // A term that is not yet a valid goal must raise its own error, or may turn out to hold a
        // quantifier.
        self.context
            .heap_mut()
            .body(goal)
            .ok()
            .filter(|&body| body == goal)?;
        let variables = self.context.heap().variables(whole);
        let arguments = self.entry(&variables);
        let name = self.context.stores().atoms.intern_system("$record_local");
        let record = self.context.heap_mut().callable(name, &arguments);
        Some(
            self.context
                .heap_mut()
                .compound(Atom::COMMA, &[goal, record]),
        )
    }
}
