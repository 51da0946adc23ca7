//! Terms kept off the heap, with variants treated as equal, as tables and the visited states of a
//! search need them.

mod pack;
mod set;
mod slots;

pub(crate) use pack::unifiable_prefixes;
pub(crate) use set::{VariantId, VariantSet};
