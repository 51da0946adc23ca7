//! Help while writing: documentation, completion and signatures.

pub(crate) mod card;
pub(crate) mod completion;
mod cursor;
mod expressions;
mod functions;
mod positions;
mod predicate_cards;
pub(crate) mod signatures;
