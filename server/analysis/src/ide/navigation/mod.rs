//! Finds the other places of a name, across the files of each program that has the name.

pub(super) mod closures;
mod data_occurrences;
mod definition;
pub(crate) mod hierarchy;
mod item_search;
mod mentions;
pub(crate) mod navigator;
mod quoted_variables;
mod references;
pub(crate) mod rename;
mod reserved_names;
pub(crate) mod symbols;
mod variables;
