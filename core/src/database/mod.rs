//! The clause database as programs see it: terms become clauses, and clauses are looked into.

mod define;
mod goals;
mod listeners;
mod references;
mod single_sided;
mod wrappers;
mod written;

pub(crate) use define::ClauseParts;
pub(crate) use goals::{BUILTINS as GOAL_BUILTINS, BodyCall, Nesting};
pub(crate) use listeners::BUILTINS as LISTENER_BUILTINS;
pub(crate) use references::BUILTINS as REFERENCE_BUILTINS;
pub(crate) use wrappers::BUILTINS as WRAPPER_BUILTINS;
pub(crate) use written::BUILTINS as WRITTEN_BUILTINS;
