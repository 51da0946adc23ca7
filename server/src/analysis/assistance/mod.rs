//! Help while writing: documentation, completion and signatures.

mod cards;
pub(super) mod comments;
mod completion;
mod cursor;
mod expressions;
mod functions;
pub(super) mod matching;
mod signatures;

pub use cards::{Card, Home};
pub use completion::Offer;
