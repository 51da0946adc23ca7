//! Directed graphs on the numbers from zero, and their strongly connected components.

pub(super) const NONE: usize = usize::MAX;

pub(super) struct Graph {
    /// Where the edges of each node begin in `targets`, and then where the last ones end.
    starts: Vec<usize>,
    targets: Vec<usize>,
}

impl Graph {
    pub(super) fn with_capacity(nodes: usize, edges: usize) -> Graph {
        let mut starts = Vec::with_capacity(nodes + 1);
        starts.push(0);
        let targets = Vec::with_capacity(edges);
        Graph { starts, targets }
    }

    /// Adds an edge from the node that [`Graph::end_node`] will add next.
    pub(super) fn add_edge(&mut self, target: usize) {
        self.targets.push(target);
    }

    pub(super) fn end_node(&mut self) {
        self.starts.push(self.targets.len());
    }

    pub(super) fn edge_count(&self) -> usize {
        self.targets.len()
    }

    pub(super) fn targets(&self, node: usize) -> &[usize] {
        &self.targets[self.starts[node]..self.starts[node + 1]]
    }

    /// For each node, a number that it shares with just those that it reaches and that reach it.
    /// This is Tarjan's algorithm.
    pub(super) fn components(&self) -> Vec<usize> {
        let nodes = self.starts.len() - 1;
        let (mut components, mut lowest) = (vec![NONE; nodes], vec![NONE; nodes]);
        let mut unplaced = Vec::with_capacity(nodes);
        // Each node on the way, with its position among the unplaced and its next edge.
        let mut path: Vec<(usize, usize, usize)> = Vec::with_capacity(nodes);
        for root in 0..nodes {
            let mut entered = (lowest[root] == NONE).then_some(root);
            loop {
                if let Some(node) = entered.take() {
                    lowest[node] = unplaced.len();
                    path.push((node, unplaced.len(), self.starts[node]));
                    unplaced.push(node);
                }
                let Some(&mut (node, position, ref mut edge)) = path.last_mut() else {
                    break;
                };
                if *edge == self.starts[node + 1] {
                    if lowest[node] == position {
                        unplaced
                            .drain(position..)
                            .for_each(|member| components[member] = node);
                    }
                    path.pop();
                    continue;
                }
                // An edge to a new node is looked at again on the way back.
                let target = self.targets[*edge];
                if lowest[target] == NONE {
                    entered = Some(target);
                    continue;
                }
                if components[target] == NONE {
                    lowest[node] = lowest[node].min(lowest[target]);
                }
                *edge += 1;
            }
        }
        components
    }
}
