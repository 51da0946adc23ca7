//! The latest picture, as far as hover needs it, and the node that the user has picked there.

use std::collections::HashMap;
use std::iter::successors;

use serde::Deserialize;

use super::{RunId, Runs};
use crate::runner::event::{Bindings, Place};
use crate::worker::Drawing;

#[derive(Deserialize)]
pub struct Picture {
    #[serde(skip)]
    pub run_id: RunId,
    #[serde(skip)]
    pub picked: Option<usize>,
    clauses: Vec<Clause>,
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Clause {
    place: Option<Place>,
}

#[derive(Deserialize)]
struct Node {
    parent: Option<usize>,
    via: Option<String>,
    clause: Option<usize>,
    variables: Option<Bindings>,
}

/// A use of a clause that has a bearing on the picked node.
pub struct Use<'p> {
    pub place: &'p Place,
    pub values: &'p Bindings,
    /// The steps up to the picked node's ancestor, or `None` for a use in the subtree of a condition,
    /// a negation or a meta-call.
    pub distance: Option<usize>,
}

impl Runs {
    /// A search graph or a game tree knows no clauses, and a picture that a newer run has overtaken is not kept.
    pub fn keep_picture(&mut self, run_id: RunId, drawing: &Drawing) {
        if self.latest == Some(run_id) {
            let picture = Picture::deserialize(&drawing.picture).ok();
            let picture = picture.filter(|it| !it.clauses.is_empty());
            self.picture = picture.map(|it| Picture { run_id, ..it });
        }
    }
}

impl Picture {
    pub fn has_pick(&self) -> bool {
        self.picked.is_some_and(|id| id < self.nodes.len())
    }

    /// Those from the picked node up to the root, and then those in the subtrees that were solved on the way.
    pub fn uses(&self) -> impl Iterator<Item = Use<'_>> {
        let parent = |&id: &usize| self.nodes.get(id)?.parent;
        let path: Vec<usize> = successors(self.picked, parent).collect();
        // A subtree belongs to the step that was made next from its parent. Nodes are in the order of time.
        let mut is_beside = vec![false; self.nodes.len()];
        let next_steps: HashMap<usize, usize> = path.windows(2).map(|it| (it[1], it[0])).collect();
        for (id, node) in self.nodes.iter().enumerate().take(self.picked.unwrap_or(0)) {
            let Some(parent) = node.parent else { continue };
            let is_subtree = matches!(
                node.via.as_deref(),
                Some("condition" | "negation" | "subgoal")
            );
            is_beside[id] = is_beside[parent]
                || is_subtree && next_steps.get(&parent).is_some_and(|&step| id < step);
        }
        let above = path.into_iter().zip((0..).map(Some));
        let beside = (0..self.nodes.len()).filter(move |&id| is_beside[id]);
        let nodes = above.chain(beside.map(|id| (id, None)));
        nodes.filter_map(|(id, distance)| {
            let node = self.nodes.get(id)?;
            Some(Use {
                place: self.clauses.get(node.clause?)?.place.as_ref()?,
                values: node.variables.as_ref().filter(|it| !it.is_empty())?,
                distance,
            })
        })
    }
}
