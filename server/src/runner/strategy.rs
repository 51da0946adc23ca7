//! The orders of search, by the names that users give them.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Strategy {
    /// Depth first, as Prolog does
    #[default]
    Dfs,
    /// Breadth first: reaches every answer of a pure program, shortest proofs first
    Bfs,
    /// Iterative deepening: the same answers as bfs, in little memory
    Iddfs,
}

impl From<Strategy> for resolvent_core::Strategy {
    fn from(strategy: Strategy) -> Self {
        match strategy {
            Strategy::Dfs => Self::DepthFirst,
            Strategy::Bfs => Self::BreadthFirst,
            Strategy::Iddfs => Self::IterativeDeepening,
        }
    }
}
