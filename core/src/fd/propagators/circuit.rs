//! `circuit/1`: the operands are the successors of the nodes 1, 2, ... on one round trip.

use super::graph::{Graph, NONE};
use crate::fd::int::Int;
use crate::fd::propagator::Propagator;
use crate::fd::solver::{Solver, Step, require};
use crate::fd::variable::Var;

impl Solver<'_> {
    pub(super) fn circuit(&mut self, propagator: Propagator) -> Step {
        let heap = self.heap();
        let successors: Vec<Var> = propagator.operands(heap).collect();
        let nodes = successors.len();
        let size = |successor: &Var| successor.size(heap).saturated() as usize;
        let edges = successors.iter().map(size).sum();
        self.check_room_for_edges(edges)?;
        let mut graph = Graph::with_capacity(nodes, edges);
        for successor in &successors {
            successor.for_each_value(heap, |value| graph.add_edge(value as usize - 1));
            graph.end_node();
        }
        let components = graph.components();
        require(components.windows(2).all(|pair| pair[0] == pair[1]))?;

        // A path of fixed successors must not be closed before it has every node.
        let next = |node| match *graph.targets(node) {
            [only] => only,
            _ => NONE,
        };
        let mut is_entered = vec![false; nodes];
        for target in (0..nodes).map(next).filter(|&target| target != NONE) {
            require(!std::mem::replace(&mut is_entered[target], true))?;
        }
        for start in (0..nodes).filter(|&node| !is_entered[node]) {
            let (mut end, mut length) = (start, 1);
            while next(end) != NONE {
                (end, length) = (next(end), length + 1);
            }
            if length < nodes {
                self.remove(successors[end], &Int::Small(start as i64 + 1))?;
            }
        }
        self.all_distinct(propagator)
    }
}
