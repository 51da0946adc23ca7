//! From files to programs: where texts come from, what loading each would bring, and which programs
//! load a file. Nothing is run.

mod conditions;
pub(crate) mod configuration;
mod definitions;
pub(crate) mod dependents;
mod directives;
mod effects;
pub(crate) mod file_system;
mod imports;
pub(crate) mod library_cache;
mod load_index;
pub(crate) mod loader;
pub(crate) mod memory_file_system;
mod missing_imports;
mod outline;
mod reading;
mod requests;
pub(crate) mod source;
pub(crate) mod sources;
pub(crate) mod store;
mod syntax_scopes;
