//! The SLD tree as it has been recorded.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::mismatch::Heads;
use super::untried::{Unlisted, Untried, WaitingClauses};
use crate::picture::{NodeOutcome, Pairs};
use crate::program::{Clause, PredicateId};
use crate::source::Site;
use crate::term::{Atom, AtomMarks};

/// The number of a node. A node's descendants have higher numbers.
pub(super) type NodeId = usize;
pub(super) type ClauseId = usize;

/// Iterative deepening goes over its nodes again and again. It may make this many visits for each
/// node that the limit allows.
const VISITS_PER_NODE: usize = 100;

#[derive(Default)]
pub(super) struct Derivation {
    pub(super) nodes: Vec<Node>,
    pub(super) clauses: Vec<(PredicateId, Rc<Clause>)>,
    clause_ids: FxHashMap<*const Clause, ClauseId>,
    /// Each atom that a predicate was called with, and the first such call.
    pub(super) arguments: FxHashMap<(PredicateId, Atom), NodeId>,
    /// Where the run was when it threw its latest exception, or when the record ended.
    pub(super) last: Option<NodeId>,
    pub(super) answers: usize,
    /// The round of iterative deepening, or 0 for any other strategy.
    pub(super) round: usize,
    visits: usize,
    pub(super) is_full: bool,
    /// Whether the record is to end before its next node, because it has taken long.
    pub(super) is_closed: bool,
    /// How many heads have been compared with failed goals.
    pub(super) comparisons: usize,
    pub(super) deepest_failure: usize,
    /// How many heads have been compared with goals, to count the clauses that a cut may remove.
    pub(super) heads_counted: usize,
}

/// How a node came from its parent.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Edge {
    #[default]
    Query,
    Clause(ClauseId),
    Builtin,
    Cut,
    Left,
    Right,
    Then,
    Else,
    Call,
    Negation,
    Condition,
    Subgoal,
}

impl Edge {
    /// Whether the edge leads to a subtree that proves a part of its parent's goal.
    pub(super) fn begins_subproof(self) -> bool {
        matches!(self, Edge::Negation | Edge::Condition | Edge::Subgoal)
    }
}

#[derive(Default)]
pub(super) struct Node {
    pub(super) parent: Option<NodeId>,
    pub(super) children: Vec<NodeId>,
    pub(super) edge: Edge,
    pub(super) depth: usize,
    /// The first goals of the resolvent, and the length of all of it.
    pub(super) goals: Vec<String>,
    pub(super) length: usize,
    pub(super) unifier: Pairs,
    pub(super) variables: Pairs,
    pub(super) selected: Option<Selected>,
    /// The default site for the goals of the body that this node begins, if it begins one.
    pub(super) body_site: Option<Site>,
    /// The siblings that a choice point has yet to try.
    pub(super) untried: Untried,
    /// The clauses that the selected goal has yet to try.
    pub(super) waiting: Option<Box<WaitingClauses>>,
    /// For a branch that was never tried: the further ones that it stands for, which have no node.
    pub(super) unlisted: Unlisted,
    /// The nodes that this step has pruned.
    pub(super) removed: Vec<NodeId>,
    pub(super) outcome: Option<NodeOutcome>,
    pub(super) note: Option<String>,
    pub(super) exception: Option<Box<Thrown>>,
    pub(super) answer: Option<usize>,
    /// Whether the selected goal had no solution at all.
    pub(super) has_failed: bool,
    pub(super) heads: Option<Box<Heads>>,
    /// The round in which a child was last asked for, and how many children that round has asked
    /// for.
    asked: (usize, usize),
}

/// An exception that a node's goal has thrown.
pub(super) struct Thrown {
    /// What was thrown, in words that do not say how it ended.
    pub(super) text: String,
    /// The node of the `catch/3` that caught it.
    pub(super) catcher: Option<NodeId>,
}

/// The first goal of a resolvent.
pub(super) struct Selected {
    pub(super) site: Option<Site>,
    /// The node at which the body that holds the goal began, and the goal's number in that body.
    pub(super) owner: NodeId,
    pub(super) ordinal: usize,
    /// The goal's predicate, or `None` for a cut, a disjunction or a conditional.
    pub(super) predicate: Option<PredicateId>,
    /// A hash that variants share, or `None` for a goal that is too large to hash.
    pub(super) variant_hash: Option<u64>,
}

impl Node {
    pub(super) fn goal(&self) -> &str {
        self.goals.first().map_or("true", String::as_str)
    }

    pub(super) fn site(&self) -> Option<Site> {
        self.selected.as_ref()?.site
    }

    pub(super) fn predicate(&self) -> Option<PredicateId> {
        self.selected.as_ref()?.predicate
    }

    pub(super) fn clause(&self) -> Option<ClauseId> {
        match self.edge {
            Edge::Clause(clause) => Some(clause),
            _ => None,
        }
    }
}

impl Index<NodeId> for Derivation {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl IndexMut<NodeId> for Derivation {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id]
    }
}

impl Derivation {
    /// The next child of a node, which an earlier round may have made. Gives `None` if the record
    /// is full.
    pub(super) fn child(&mut self, parent: NodeId, edge: Edge, limit: usize) -> Option<NodeId> {
        let (id, round) = (self.nodes.len(), self.round);
        let node = &mut self.nodes[parent];
        let asked = if node.asked.0 == round {
            node.asked.1
        } else {
            0
        };
        let known = node.children.get(asked).copied();
        self.visits += 1;
        if (known.is_none() && id >= limit)
            || self.is_closed
            || self.visits > limit.saturating_mul(VISITS_PER_NODE)
        {
            self.is_full = true;
            return None;
        }
        node.asked = (round, asked + 1);
        if known.is_none() {
            node.children.push(id);
            let depth = node.depth + 1;
            self.nodes.push(Node {
                parent: Some(parent),
                edge,
                depth,
                ..Node::default()
            });
        }
        known.or(Some(id))
    }

    /// Forgets all but the query.
    pub(super) fn clear(&mut self) {
        self.nodes.truncate(1);
        let root = &mut self[0];
        (root.children, root.asked, root.outcome) = Default::default();
        (root.has_failed, root.waiting) = (false, None);
        self.arguments.clear();
        (self.round, self.visits, self.deepest_failure, self.last) = Default::default();
    }

    pub(super) fn clause_id(&mut self, predicate: PredicateId, clause: &Rc<Clause>) -> ClauseId {
        let add = || {
            self.clauses.push((predicate, Rc::clone(clause)));
            self.clauses.len() - 1
        };
        *self
            .clause_ids
            .entry(Rc::as_ptr(clause))
            .or_insert_with(add)
    }

    /// The node and its ancestors, up to the root.
    pub(super) fn path_to_root(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self[node].parent)
    }

    /// The node whose selected goal is being proved by the body that holds this node's goal.
    pub(super) fn caller(&self, node: NodeId) -> Option<NodeId> {
        self[self[node].selected.as_ref()?.owner].parent
    }

    pub(super) fn mark_atoms(&self, marks: &mut AtomMarks) {
        for (_, clause) in &self.clauses {
            clause.mark_atoms(marks);
        }
        self.arguments
            .keys()
            .for_each(|&(_, atom)| marks.atom(atom));
    }
}
