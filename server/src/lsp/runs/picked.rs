//! The latest picture, as far as hover needs it, and the node that the user has picked there.

use std::iter::successors;

use serde::Deserialize;

use super::RunId;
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
    clause: Option<usize>,
    #[serde(default)]
    variables: Bindings,
}

impl Picture {
    /// A search graph or a game tree knows no clauses, and gives none.
    pub fn new(run_id: RunId, drawing: &Drawing) -> Option<Self> {
        let picture = Self::deserialize(&drawing.picture).ok()?;
        (!picture.clauses.is_empty()).then_some(Self { run_id, ..picture })
    }

    /// The uses of clauses from the picked node up to the root, each with its distance.
    pub fn uses(&self) -> impl Iterator<Item = (usize, &Place, &Bindings)> {
        let picked = self.picked.and_then(|id| self.nodes.get(id));
        let path = successors(picked, |node| self.nodes.get(node.parent?));
        path.enumerate().filter_map(|(distance, node)| {
            let place = self.clauses.get(node.clause?)?.place.as_ref()?;
            Some((distance, place, &node.variables))
        })
    }
}
