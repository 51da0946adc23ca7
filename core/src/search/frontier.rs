//! The search tree and the frontier of breadth-first and best-first search.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::term::{Number, VariantId as StateId};

pub(super) type NodeId = u32;

/// One way of reaching a state.
pub(super) struct Node {
    pub(super) state: StateId,
    /// The first node is its own parent.
    pub(super) parent: NodeId,
    pub(super) cost: Number,
}

#[derive(Default)]
pub(super) struct Frontier {
    pub(super) nodes: Vec<Node>,
    /// For each state, the node that reaches it most cheaply.
    cheapest: Vec<NodeId>,
    /// The node that is being expanded.
    pub(super) current: NodeId,
    /// Breadth-first search needs no queue: it takes the nodes in the order in which they were made.
    taken: usize,
    ranked: BinaryHeap<Ranked>,
}

struct Ranked {
    total: Number,
    estimate: Number,
    node: NodeId,
}

impl Frontier {
    /// Makes a child of the current node, unless its state has been reached as cheaply before.
    pub(super) fn reach(&mut self, state: StateId, cost: Number) -> bool {
        let node = self.nodes.len() as NodeId;
        match self.cheapest.get_mut(state as usize) {
            Some(known) if order(&self.nodes[*known as usize].cost, &cost).is_le() => return false,
            Some(known) => *known = node,
            None => self.cheapest.push(node),
        }
        self.nodes.push(Node {
            state,
            parent: self.current,
            cost,
        });
        true
    }

    /// Queues the newest node.
    pub(super) fn rank(&mut self, total: Number, estimate: Number) {
        self.ranked.push(Ranked {
            total,
            estimate,
            node: self.nodes.len() as NodeId - 1,
        });
    }

    pub(super) fn take_oldest(&mut self) -> Option<&Node> {
        let node = self.nodes.get(self.taken)?;
        self.current = self.taken as NodeId;
        self.taken += 1;
        Some(node)
    }

    /// Passes over nodes whose state has since been reached more cheaply.
    pub(super) fn take_best(&mut self) -> Option<&Node> {
        let is_cheapest =
            |&node: &NodeId| self.cheapest[self.nodes[node as usize].state as usize] == node;
        self.current = std::iter::from_fn(|| self.ranked.pop())
            .map(|ranked| ranked.node)
            .find(is_cheapest)?;
        Some(&self.nodes[self.current as usize])
    }

    /// The states before the current one, nearest first.
    pub(super) fn ancestors(&self) -> impl Iterator<Item = StateId> {
        let parent = |&node: &NodeId| (node > 0).then(|| self.nodes[node as usize].parent);
        std::iter::successors(Some(self.current), parent)
            .skip(1)
            .map(|node| self.nodes[node as usize].state)
    }

    pub(super) fn size(&self) -> usize {
        size_of_val(&self.nodes[..])
            + size_of_val(&self.cheapest[..])
            + size_of_val(self.ranked.as_slice())
    }
}

#[inline]
fn order(left: &Number, right: &Number) -> Ordering {
    match (left, right) {
        (Number::Integer(left), Number::Integer(right)) => left.cmp(right),
        _ => left.compare(right).unwrap_or(Ordering::Equal),
    }
}

/// The greatest is taken first: the smallest total, then the smallest estimate, then the oldest.
impl Ord for Ranked {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        order(&other.total, &self.total)
            .then_with(|| order(&other.estimate, &self.estimate))
            .then(other.node.cmp(&self.node))
    }
}

impl PartialOrd for Ranked {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ranked {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl Eq for Ranked {}
