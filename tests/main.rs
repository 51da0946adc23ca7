//! Tests of the whole product. Each drives the real binary, as a user or an editor would.

mod check;
mod cli;
mod constraints;
mod differential;
mod failures;
mod fmt;
mod folders;
mod layers;
mod loaders;
mod loading;
mod lsp;
mod pictures;
mod programs;
mod random_programs;
mod recording;
mod repl;
mod sandbox;
mod shell;
mod silencing;
mod streams;
mod support;
mod swi_suite;
mod system;
mod terminal;
mod testing;
