//! The search tree and the frontier of breadth-first and best-first search.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::{LoopCheck, SearchOptions};
use crate::term::Number;
use crate::variants::VariantId as StateId;

pub(super) type NodeId = u32;

/// A node of the search tree: one path to a state.
pub(super) struct Node {
    pub(super) state: StateId,
    /// The node that this one was reached from. The first node is its own parent.
    pub(super) parent: NodeId,
    pub(super) depth: u32,
    pub(super) cost: Number,
}

#[derive(Default)]
pub(super) struct Frontier {
    pub(super) nodes: Vec<Node>,
    /// For each state, the newest node for it.
    newest: Vec<NodeId>,
    /// The node that is being expanded.
    pub(super) current: NodeId,
    /// The number of nodes that breadth-first search has taken. It needs no queue, since it takes
    /// them in the order in which they were made.
    taken: usize,
    ranked: BinaryHeap<Ranked>,
}

struct Ranked {
    /// The total and the estimate as the nearest floats, which decide most comparisons.
    rounded: [f64; 2],
    /// The two numbers themselves, unless the floats are exact.
    exact: Option<Box<[Number; 2]>>,
    node: NodeId,
}

impl Ranked {
    #[cold]
    fn exact_order(&self, other: &Ranked) -> Ordering {
        let numbers = |it: &Ranked| {
            it.exact
                .as_deref()
                .cloned()
                .unwrap_or(it.rounded.map(Number::Float))
        };
        let ([total, estimate], [other_total, other_estimate]) = (numbers(self), numbers(other));
        order(&total, &other_total).then_with(|| order(&estimate, &other_estimate))
    }
}

impl Node {
    /// Whether this node makes another one for the same state needless. Under a limit on depth, a
    /// node that costs more but is shallower is still needed.
    pub(super) fn dominates(&self, other: &Node, options: &SearchOptions) -> bool {
        order(&self.cost, &other.cost).is_le()
            && (options.max_depth.is_none() || self.depth <= other.depth)
    }
}

impl Frontier {
    /// The node that is being expanded, or `None` before the first has been made.
    pub(super) fn current_node(&self) -> Option<&Node> {
        self.nodes.get(self.current as usize)
    }

    /// Makes a child of the current node, unless the loop check refuses it.
    #[inline]
    pub(super) fn reach(&mut self, state: StateId, cost: &Number, options: &SearchOptions) -> bool {
        let is_new = state as usize == self.newest.len();
        // In breadth-first search, the earlier path is never the worse one.
        if !is_new && options.loop_check == LoopCheck::Global && self.taken > 0 {
            return false;
        }
        let depth = self.current_node().map_or(0, |parent| parent.depth + 1);
        let (node, id) = (
            Node {
                state,
                parent: self.current,
                depth,
                cost: cost.clone(),
            },
            self.nodes.len() as NodeId,
        );
        if is_new {
            self.newest.push(id);
            self.nodes.push(node);
            return true;
        }
        let is_refused = match options.loop_check {
            LoopCheck::Global => {
                self.nodes[self.newest[state as usize] as usize].dominates(&node, options)
            }
            LoopCheck::Path => self.path_backwards().any(|ancestor| ancestor == state),
            LoopCheck::None => false,
        };
        if !is_refused {
            self.newest[state as usize] = id;
            self.nodes.push(node);
        }
        !is_refused
    }

    /// Queues the newest node.
    pub(super) fn rank(&mut self, total: &Number, estimate: &Number) {
        let is_exact = |number: &Number| match *number {
            Number::Integer(value) => value.unsigned_abs() >> f64::MANTISSA_DIGITS == 0,
            _ => number.is_float(),
        };
        self.ranked.push(Ranked {
            rounded: [total.to_float(), estimate.to_float()],
            exact: (!is_exact(total) || !is_exact(estimate))
                .then(|| Box::new([total.clone(), estimate.clone()])),
            node: self.nodes.len() as NodeId - 1,
        });
    }

    pub(super) fn take_oldest(&mut self) -> Option<&Node> {
        let node = self.nodes.get(self.taken)?;
        self.current = self.taken as NodeId;
        self.taken += 1;
        Some(node)
    }

    /// Takes the node with the best priority, skipping those whose state has since been reached by
    /// a better path.
    pub(super) fn take_best(&mut self, options: &SearchOptions) -> Option<&Node> {
        let still_counts = |&id: &NodeId| {
            let node = &self.nodes[id as usize];
            let newest = self.newest[node.state as usize];
            newest == id
                || options.loop_check != LoopCheck::Global
                || !self.nodes[newest as usize].dominates(node, options)
        };
        self.current = std::iter::from_fn(|| self.ranked.pop())
            .map(|ranked| ranked.node)
            .find(still_counts)?;
        Some(&self.nodes[self.current as usize])
    }

    /// The states from the current one back to the first.
    pub(super) fn path_backwards(&self) -> impl Iterator<Item = StateId> {
        let parent = |&node: &NodeId| (node > 0).then(|| self.nodes[node as usize].parent);
        std::iter::successors(Some(self.current), parent)
            .map(|node| self.nodes[node as usize].state)
    }

    pub(super) fn size(&self) -> usize {
        size_of_val(&self.nodes[..])
            + size_of_val(&self.newest[..])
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

/// The greatest entry, which is taken first, has the smallest total, then the smallest estimate,
/// then the oldest.
impl Ord for Ranked {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let by = |at: usize| {
            other.rounded[at]
                .partial_cmp(&self.rounded[at])
                .unwrap_or(Ordering::Equal)
        };
        let by_rest = || match (&self.exact, &other.exact) {
            (None, None) => by(1),
            _ => other.exact_order(self),
        };
        by(0).then_with(by_rest).then(other.node.cmp(&self.node))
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
