//! Rules that the engine, the runner and the analysis share. They touch no file and run nothing.

mod paths;

pub use paths::{folder_of, is_prolog_file, subjects_of};
