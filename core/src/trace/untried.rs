//! The alternatives that a choice point still holds, which are drawn and counted if a cut removes them.
//!
//! Which clauses match a goal can only be told before its variables are bound. So the heads are
//! compared when the call tries its first clause, and each later clause is struck off that list.

use std::rc::Rc;

use super::derivation::{Derivation, Edge, NodeId};
use super::mismatch;
use crate::program::{Clause, PredicateId};
use crate::subsystems::Machine;
use crate::term::Cell;

/// The most untried clauses of one call that get a node. The last node stands for the rest too.
const LISTED: usize = 12;
/// The most heads to compare in a run. After that a call looks only a little ahead, and its count
/// is a lower bound.
const BUDGET: usize = 2_000_000;
const LOOK_AHEAD: usize = 50;

#[derive(Default)]
pub(super) struct Untried {
    pub(super) edges: Vec<Edge>,
    pub(super) unlisted: Unlisted,
}

/// The untried clauses that get no node of their own.
#[derive(Clone, Copy, Default)]
pub(super) struct Unlisted {
    pub(super) count: usize,
    pub(super) may_be_more: bool,
}

/// The clauses whose heads match a call, and that it has not tried.
pub(super) struct WaitingClauses {
    /// The next one is last.
    clauses: Vec<Rc<Clause>>,
    is_whole: bool,
    /// The round of iterative deepening in which the call was made.
    round: usize,
}

impl Untried {
    pub(super) fn one(edge: Edge) -> Self {
        Untried {
            edges: vec![edge],
            unlisted: Unlisted::default(),
        }
    }
}

/// The clauses that are left to the goal of the node `call` once it has tried `current`. The call's
/// choice point must be the newest.
pub(super) fn clauses(
    m: &mut Machine,
    d: &mut Derivation,
    call: NodeId,
    goal: Cell,
    id: PredicateId,
    current: &Rc<Clause>,
) -> Untried {
    let mut known = d[call].waiting.take();
    if let Some(known) = &mut known {
        known.clauses.pop_if(|next| Rc::ptr_eq(next, current));
    }
    let known = known.filter(|it| it.round == d.round && (it.is_whole || !it.clauses.is_empty()));
    let waiting = known.unwrap_or_else(|| Box::new(compare(m, d, goal, id)));
    let mut edges = Vec::new();
    for clause in waiting.clauses.iter().rev().take(LISTED) {
        edges.push(Edge::Clause(d.clause_id(id, clause)));
    }
    let unlisted = Unlisted {
        count: waiting.clauses.len() - edges.len(),
        may_be_more: !waiting.is_whole,
    };
    d[call].waiting = Some(waiting);
    Untried { edges, unlisted }
}

fn compare(m: &mut Machine, d: &mut Derivation, goal: Cell, id: PredicateId) -> WaitingClauses {
    let most = BUDGET.saturating_sub(d.heads_counted).max(LOOK_AHEAD);
    let (mut clauses, is_whole) = m.waiting_clauses(most);
    d.heads_counted += clauses.len();
    clauses.retain(|clause| {
        !m.program[id].is_no_match_clause(clause) && mismatch::matches(m, goal, id, clause)
    });
    clauses.reverse();
    clauses.shrink_to_fit();
    WaitingClauses {
        clauses,
        is_whole,
        round: d.round,
    }
}
