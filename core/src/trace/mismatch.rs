//! Why the heads of a predicate's clauses do not match a goal that has failed.

use std::rc::Rc;

use resolvent_grammar::Sort;

use super::derivation::{ClauseId, NodeId};
use super::{ARGUMENT, Tracer};
use crate::machine::Unifiable;
use crate::program::{Clause, PredicateId};
use crate::subsystems::Machine;
use crate::term::Cell;

/// At most this many clauses of a predicate are compared with a goal.
const COMPARED: usize = 500;
/// The most mismatching heads that are kept for a goal. The closest ones are chosen.
const KEPT: usize = 4;
/// After this many comparisons, only a goal that has got further than all others is looked into.
const BUDGET: usize = 500_000;
/// Arguments are exchanged on trial up to this arity.
const MAX_SWAPPED_ARITY: usize = 6;
const MISMATCH_BYTES: usize = 48;
const MAX_MISMATCH_DEPTH: usize = 200;

pub(super) struct Heads {
    /// The number of the predicate's clauses.
    pub(super) count: usize,
    /// The clauses whose heads match, and the closest ones that do not, in the order of the
    /// program.
    pub(super) kept: Vec<(ClauseId, Option<HeadMismatch>)>,
}

pub(super) struct HeadMismatch {
    pub(super) text: String,
}

/// Looks at a fresh copy of a head, and takes back whatever that has bound and built.
fn with_head<T>(
    m: &mut Machine,
    id: PredicateId,
    clause: &Clause,
    look: impl FnOnce(&mut Machine, Cell, Cell) -> T,
) -> T {
    let length = m.heap.len();
    let copy = m.copy_clause(id, clause);
    let result = m.tentatively(|m| (look(m, copy.head, copy.variables), false));
    m.heap.cells.truncate(length);
    result
}

pub(super) fn matches(m: &mut Machine, goal: Cell, id: PredicateId, clause: &Clause) -> bool {
    with_head(m, id, clause, |m, head, _| m.unify(goal, head))
}

pub(super) fn compare_heads(m: &mut Machine, t: &mut Tracer, node: NodeId, goal: Cell) {
    let d = &mut t.derivation;
    let is_worth_it = d.comparisons < BUDGET || d[node].depth > d.deepest_failure;
    d.deepest_failure = d.deepest_failure.max(d[node].depth);
    let is_open = |&id: &PredicateId| {
        m.program.is_user_defined(id) && m.program[id].properties.worker.is_none()
    };
    let Some(id) = d[node].predicate().filter(is_open).filter(|_| is_worth_it) else {
        return;
    };
    let clauses = m.program[id].clauses.first(COMPARED);
    d.comparisons += clauses.len();

    let distance = |clause: &Rc<Clause>| {
        let mismatches = with_head(m, id, clause, |m, head, _| {
            let pairs = argument_pairs(m, goal, head).into_iter();
            pairs.filter(|&pair| !unify_if_possible(m, pair)).count()
        });
        let swap = (mismatches > 0)
            .then(|| swap(m, goal, id, clause))
            .flatten();
        (mismatches, swap)
    };
    let distances: Vec<_> = clauses.iter().map(distance).collect();
    let (mut kept, mut mismatching): (Vec<_>, Vec<_>) =
        (0..clauses.len()).partition(|&at| distances[at].0 == 0);
    mismatching.order_by_key(|&at| (distances[at].1.is_none(), distances[at].0));
    let shown = if mismatching.len() > KEPT {
        KEPT - 1
    } else {
        KEPT
    };
    kept.extend(mismatching.into_iter().take(shown));
    kept.order();

    let head = |at: usize| {
        let mismatch = (distances[at].0 > 0).then(|| HeadMismatch {
            text: describe(m, t, goal, id, &clauses[at]),
        });
        (t.derivation.clause_id(id, &clauses[at]), mismatch)
    };
    let kept = kept.into_iter().map(head).collect();
    let count = m.program[id].clauses.len();
    t.derivation[node].heads = Some(Box::new(Heads { count, kept }));
}

fn argument_pairs(m: &Machine, left: Cell, right: Cell) -> Vec<(Cell, Cell)> {
    let [left, right] = [left, right].map(|term| m.heap.arguments(m.heap.deref(term)));
    left.iter().copied().zip(right.iter().copied()).collect()
}

fn unify_if_possible(m: &mut Machine, (left, right): (Cell, Cell)) -> bool {
    m.unifiable(left, right) != Unifiable::No && m.unify(left, right)
}

fn swap(m: &mut Machine, goal: Cell, id: PredicateId, clause: &Clause) -> Option<(usize, usize)> {
    let arity = Some(m.program[id].functor.arity()).filter(|&arity| arity <= MAX_SWAPPED_ARITY)?;
    let mut places = (0..arity).flat_map(|second| (0..second).map(move |first| (first, second)));
    let helps = |&(first, second): &(usize, usize)| {
        let mut given = m.heap.arguments(goal).to_vec();
        given.swap(first, second);
        // A variable matches anything, so moving one proves nothing.
        let is_informative = [first, second].map(|at| !m.heap.deref(given[at]).is_variable());
        is_informative != [false; 2]
            && with_head(m, id, clause, |m, head, _| {
                let own = m.heap.arguments(head).to_vec();
                own.into_iter()
                    .zip(given)
                    .all(|(own, given)| m.unify(own, given))
            })
    };
    places
        .find(helps)
        .map(|(first, second)| (first + 1, second + 1))
}

/// The first argument that does not unify, and the innermost parts of it that differ.
fn describe(
    m: &mut Machine,
    t: &mut Tracer,
    goal: Cell,
    id: PredicateId,
    clause: &Clause,
) -> String {
    with_head(m, id, clause, |m, head, variables| {
        let names = &mut t.naming.names;
        let own_variables = m.heap.variables(head);
        for (name, &variable) in m
            .variable_names(clause)
            .iter()
            .zip(m.heap.arguments(variables))
        {
            names.suggest(m.heap.deref(variable), name);
        }
        let body_variables = m.heap.variables(variables);
        own_variables
            .iter()
            .for_each(|&variable| names.suggest(variable, "_"));

        let pairs = argument_pairs(m, goal, head);
        let written: Vec<_> = pairs.iter().map(|&(_, own)| m.heap.deref(own)).collect();
        let argument = pairs.iter().position(|&pair| !unify_if_possible(m, pair));
        let argument = argument.unwrap_or(0);
        let (mut given, mut own) = pairs[argument];
        for _ in 0..MAX_MISMATCH_DEPTH {
            let [left, right] = [given, own].map(|term| m.heap.key(m.heap.deref(term)));
            let inner = if left == right && !m.heap.differ_in_keys(given, own) {
                argument_pairs(m, given, own)
            } else {
                Vec::new()
            };
            match inner.into_iter().find(|&pair| !unify_if_possible(m, pair)) {
                Some(pair) => (given, own) = pair,
                None => break,
            }
        }
        let through = names
            .get(written[argument])
            .map(|name| format!(", as {name} is bound by then"));
        let [given, own] =
            [given, own].map(|term| m.abridged_text(term, &ARGUMENT, names, MISMATCH_BYTES));
        for variable in own_variables.into_iter().chain(body_variables) {
            names.forget(variable);
        }
        format!(
            "argument {}: {given} ≠ {own}{}",
            argument + 1,
            through.unwrap_or_default()
        )
    })
}
