//! Help while writing: documentation, completion and signatures.

mod cards;
pub(super) mod comments;
mod completion;
mod cursor;
mod expressions;
mod functions;
pub(super) mod matching;
mod positions;
mod prose;
mod signatures;

pub use cards::{Card, Home};
pub use completion::Offer;
pub use prose::Block;
