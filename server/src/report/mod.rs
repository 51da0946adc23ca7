//! Events and diagnostics as people and programs read them.

pub mod diff;
pub mod excerpt;
mod json;
mod text;

pub use json::JsonReporter;
pub use text::{Style, TextReporter};
