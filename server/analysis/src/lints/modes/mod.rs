//! The analysis of modes and types: an abstract interpretation of clauses.
//!
//! The [`interpreter`] runs a body once, in order, on a [`State`] that tells for each variable
//! whether it can have a value yet, and of which [`Type`]. What a goal needs and gives is its
//! predicate's [`Signature`]. That comes from a table for the engine's predicates, and from a
//! [`Summary`] of the clauses for the program's own. The analysis reports nothing itself: it shows
//! each [`Step`] to an observer, and the lints are such observers.
//!
//! There is no fixed point. A summary is made from the summaries of one level less, so it follows
//! calls to a fixed depth, costs linear time and does not depend on the order of questions.

mod interpreter;
mod matching;
mod signatures;
mod state;
mod step;
mod summaries;
mod summary;
mod types;

pub use interpreter::{Subject, interpret};
pub use matching::{may_match, may_match_all, may_unify};
pub use signatures::{Need, Parameter};
pub use state::Binding;
pub use step::{Callee, Step};
pub use summaries::Summaries;
pub use summary::{Definition, SourceClause, Summary};
pub use types::{Kinds, Type, is_function, is_one_character};
