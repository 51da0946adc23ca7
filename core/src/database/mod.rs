//! The clause database as programs see it: terms become clauses, and clauses are looked into.

mod define;
mod goals;
mod references;
mod single_sided;

pub(crate) use define::ClauseParts;
pub(crate) use goals::{BUILTINS as GOAL_BUILTINS, BodyCall, Nesting};
pub(crate) use references::BUILTINS as REFERENCE_BUILTINS;
