//! The proof that a run never ends: a call that repeats one of the calls that it is part of.
//!
//! The inner call then does what the outer one did, and so comes to a third. That holds if nothing
//! between the two has changed any state, and nothing outside can end the search. A cut or an error
//! after a solution could, so the outer call must have had no solution yet, or the program must have
//! neither.

use resolvent_grammar::{TokenKind, tokens};
use rustc_hash::{FxHashMap, FxHashSet};

use super::effects::{Effect, effect_of};
use crate::database::Nesting;
use crate::picture::NodeOutcome;
use crate::program::PredicateId;
use crate::settings::Strategy;
use crate::subsystems::Machine;
use crate::trace::derivation::{Derivation, NodeId};

/// The most repeated calls that are examined.
const REPEATS_TRIED: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Repetition {
    pub(super) outer: NodeId,
    pub(super) inner: NodeId,
    /// Whether the outer call had solutions before it came to the inner one.
    pub(super) has_solutions: bool,
}

/// Whether the run is proved to go on for ever without another answer.
pub(in crate::trace) fn is_stuck(m: &mut Machine, d: &Derivation) -> bool {
    find(m, d).is_some_and(|repetition| !repetition.has_solutions)
}

pub(super) fn find(m: &mut Machine, d: &Derivation) -> Option<Repetition> {
    if m.settings.strategy != Strategy::DepthFirst
        || m.has_used_attributes
        || m.evaluator.repeatability.may_vary
        || m.loaded_library("alarms").is_some()
    {
        return None;
    }
    let calls: Vec<NodeId> = std::iter::successors(d.last, |&node| d.caller(node)).collect();
    let (mut earlier, mut tried) = (FxHashMap::default(), 0);
    for &inner in calls.iter().rev() {
        let goal = d[inner].selected.as_ref()?;
        if !is_stateless(m, d, inner) || tried == REPEATS_TRIED {
            return None;
        }
        let Some(id) = goal.predicate.filter(|&id| is_resolved(m, id)) else {
            continue;
        };
        let outer = (goal.variant_hash).and_then(|hash| earlier.insert((id, hash), inner));
        let Some(outer) = outer.filter(|&it| shape(d[it].goal()) == shape(d[inner].goal())) else {
            continue;
        };
        tried += 1;
        let has_solutions = (outer + 1..inner).any(|node| is_after(d, node, outer));
        if (outer..inner).all(|node| is_stateless(m, d, node))
            && (!has_solutions || is_logical(m, d.clauses.first()?.0))
        {
            return Some(Repetition {
                outer,
                inner,
                has_solutions,
            });
        }
    }
    None
}

/// The tokens of a goal but for its variables. They confirm what equal hashes suggest.
fn shape(goal: &str) -> Vec<&str> {
    let kept = tokens(goal).filter(|it| it.kind != TokenKind::Variable);
    let texts = kept.map(|token| &goal[token.span.range()]);
    texts
        .filter(|text| !text.starts_with(|c| ('₀'..='₉').contains(&c)))
        .collect()
}

fn is_resolved(m: &Machine, id: PredicateId) -> bool {
    m.program.is_user_defined(id) && m.program[id].properties.worker.is_none()
}

fn effect(m: &Machine, id: PredicateId) -> Effect {
    match m.program.is_user_defined(id) {
        true if is_resolved(m, id) => Effect::Logical,
        true => Effect::Unknown,
        false => effect_of(m.atoms.text(m.program[id].functor.name())),
    }
}

fn is_stateless(m: &Machine, d: &Derivation, node: NodeId) -> bool {
    d[node].predicate().is_none_or(|id| {
        is_resolved(m, id)
            || effect(m, id) <= Effect::Stateless && !d[node].goal().contains("random")
    })
}

/// Whether a node that is younger than `call` was reached by a solution of it.
pub(super) fn is_after(d: &Derivation, node: NodeId, call: NodeId) -> bool {
    match &d[node].selected {
        Some(goal) => goal.owner <= call,
        None if d[node].outcome != Some(NodeOutcome::Success) => false,
        // A subtree has been proved. It is the call's own if it began later than the call.
        None => !(d.path_to_root(node).take_while(|&step| step > call))
            .any(|step| d[step].edge.begins_subproof()),
    }
}

/// Whether nothing that a predicate may call can prune the search or raise an error.
fn is_logical(m: &mut Machine, start: PredicateId) -> bool {
    let (mut pending, mut seen) = (vec![start], FxHashSet::default());
    while let Some(id) = pending.pop() {
        for clause in m.program[id].clauses.to_vec() {
            for leaf in m.clause_leaves(id, &clause) {
                let callee = m.resolve(leaf.module, leaf.functor);
                let is_test = matches!(m.atoms.text(leaf.functor.name()), "\\=" | "==" | "\\==");
                if leaf.nesting == Nesting::Opaque
                    || !is_test && effect(m, callee) != Effect::Logical
                    || !is_test && !m.program[callee].is_defined()
                {
                    return false;
                }
                if is_resolved(m, callee) && seen.insert(callee) {
                    pending.push(callee);
                }
            }
        }
    }
    true
}
